package httptool

import (
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/host/internal/egress"
	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/spec"
)

var delimiters = map[spec.Style]string{spec.StyleSpace: " ", spec.StylePipe: "|"}

// styled adds the pairs of a query or a form for a variable. The name is escaped.
func (e *expansion) styled(list *pairList, name string, v spec.Variable) {
	value := e.value(v)
	switch {
	case isAbsent(value):
	case v.Style == spec.StyleJSON:
		list.add(name + "=" + egress.Escape(jsonText(value), false))
	case v.Style == "" || value.Kind()&(rawjson.Array|rawjson.Object) == 0,
		v.Style == spec.StylePairs && value.Kind() == rawjson.Array:
		e.repeat(list, name+"=", value)
	case v.Style == spec.StylePairs:
		for key, member := range value.Members() {
			e.repeat(list, egress.Escape(key.Text(), false)+"=", member)
		}
	case v.Style == spec.StyleBrackets:
		e.brackets(list, name, v, value)
	default:
		e.delimited(list, name, v, texts(value))
	}
}

// delimited joins items. Only a comma can be told from its own escape.
func (e *expansion) delimited(list *pairList, name string, v spec.Variable, items []string) {
	separator := ","
	delimiter, ambiguous := delimiters[v.Style]
	if ambiguous {
		separator = egress.Escape(delimiter, false)
	}
	for i, item := range items {
		if ambiguous && strings.Contains(item, delimiter) {
			e.refuse("an item of %s holds %q, which separates its items", v.Name, delimiter)
		}
		items[i] = egress.Escape(item, false)
	}
	if items != nil {
		list.add(name + "=" + strings.Join(items, separator))
	}
}

func (e *expansion) brackets(list *pairList, name string, v spec.Variable, value rawjson.Value) {
	if !e.spend(len(name)) {
		return
	}
	if value.Kind()&(rawjson.Array|rawjson.Object) == 0 {
		e.repeat(list, name+"=", value)
	}
	for i, item := range value.Items() {
		e.brackets(list, name+"%5B"+strconv.Itoa(i)+"%5D", v, item)
	}
	for key, member := range value.Members() {
		if key.Text() == "" || strings.ContainsAny(key.Text(), "[]") {
			e.refuse("a name in %s is empty or holds a square bracket, which would change its structure", v.Name)
		}
		e.brackets(list, name+"%5B"+egress.Escape(key.Text(), false)+"%5D", v, member)
	}
}

// headerText writes an array as a list with commas, and an object as its style says.
func headerText(style spec.Style, value rawjson.Value) string {
	switch kind := value.Kind(); {
	case style == spec.StyleJSON:
		return jsonText(value)
	case kind == rawjson.Array, kind == rawjson.Object && style == spec.StyleComma:
		return strings.Join(texts(value), ",")
	case kind == rawjson.Object && style == spec.StylePairs:
		var pairs []string
		for items := texts(value); len(items) > 0; items = items[2:] {
			pairs = append(pairs, items[0]+"="+items[1])
		}
		return strings.Join(pairs, ",")
	}
	return compact(value)
}

// jsonText is like compact, but leaves a string in its quotes.
func jsonText(v rawjson.Value) string {
	if v.Kind() == rawjson.String {
		return string(v.Raw())
	}
	return compact(v)
}
