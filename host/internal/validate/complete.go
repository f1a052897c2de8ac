package validate

import (
	"slices"
	"strconv"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// An applied is a schema that has a say in a value. One that is not certain is
// a branch that may turn out not to apply: it declares properties, but gives no defaults.
type applied struct {
	*node
	certain bool
}

// A completer copies a value with the defaults filled in, and finds undeclared properties.
type completer struct {
	*run
	splicer
	undeclared []fault
	filling    []*property // the defaults being completed, which may not nest in themselves
}

func (r *run) complete(data []byte) ([]byte, []fault) {
	if !r.opts.Defaults && !r.opts.Closed {
		return data, nil
	}
	c := completer{run: r, splicer: splicer{data: data}}
	r.rechecked = 0
	c.value([]applied{{r.root, true}}, rawjson.Read(data), make([]string, 0, 8))
	return c.result(), c.undeclared
}

func (c *completer) value(schemas []applied, v rawjson.Value, path []string) {
	if len(schemas) == 0 || v.Kind()&containers == 0 {
		return
	}
	if len(schemas) == 1 && len(path) > 0 && c.surely(schemas[0].node, v, c.opts, len(c.data)) {
		return
	}
	var all []applied
	for _, s := range schemas {
		all = c.expand(all, s, v)
	}
	if v.Kind() == rawjson.Object {
		c.object(slices.DeleteFunc(all, func(s applied) bool { return s.object == nil }), v, path)
		return
	}
	all = slices.DeleteFunc(all, func(s applied) bool { return s.array == nil })
	var inner []applied
	for i, item := range v.Items() {
		if item.Kind()&containers == 0 {
			continue
		}
		inner = inner[:0]
		for _, s := range all {
			inner = append(inner, applied{s.array.item(i), s.certain})
		}
		c.value(inner, item, append(path, strconv.Itoa(i)))
	}
}

// expand adds a schema and those that it applies to the same value.
func (c *completer) expand(all []applied, s applied, v rawjson.Value) []applied {
	c.spend(1, stepCost+len(all))
	if s.admits&v.Kind() == 0 || slices.Contains(all, s) {
		return all
	}
	all = append(all, s)
	for _, sub := range s.all {
		all = c.expand(all, applied{sub, s.certain}, v)
	}
	for _, choice := range s.choices {
		only := choice.only(v.Kind())
		if v.Kind() == rawjson.Object && choice.byTag != nil {
			only = choice.byTag[jsonText(v.Get(choice.tag).Text())]
		}
		for _, branch := range choice.branches {
			if only == nil || only == branch {
				all = c.expand(all, applied{branch, s.certain && only != nil}, v)
			}
		}
	}
	if k := s.conditions; k != nil && k.test != nil {
		all = c.expand(c.expand(all, applied{k.then, false}, v), applied{k.otherwise, false}, v)
	}
	if v.Kind() == rawjson.Object {
		for _, sub := range s.dependents {
			all = c.expand(all, applied{sub, false}, v)
		}
	}
	return all
}

func (c *completer) object(schemas []applied, v rawjson.Value, path []string) {
	closed := c.opts.Closed && slices.ContainsFunc(schemas, func(s applied) bool { return s.object.listed }) &&
		!slices.ContainsFunc(schemas, func(s applied) bool { return s.object.open })
	present, empty := map[string]bool{}, true
	var allowed string
	for name, value := range v.Members() {
		name := name.Text()
		inner, declared := c.member(schemas, name)
		if empty = false; declared {
			present[name] = true
		} else if closed {
			if allowed == "" {
				allowed = notAllowed(declaredNames(schemas))
			}
			c.spend(1+len(path)/32, libraryCost)
			c.undeclared = append(c.undeclared, fault{path: slices.Concat(path, []string{name}), message: allowed})
		}
		c.value(inner, value, append(path, name))
	}
	for _, s := range schemas {
		if !c.opts.Defaults || !s.certain || s.object.defaults == 0 {
			continue
		}
		c.spend(len(s.object.properties), stepCost)
		for i := range s.object.properties {
			p := &s.object.properties[i]
			if p.fallback == nil || present[p.name] || slices.Contains(c.filling, p) {
				continue
			}
			c.addMember(v.End-1, empty, p.name, c.fallback(p), &c.meter)
			present[p.name], empty = true, false
		}
	}
}

// member gives the schemas for one member's value.
func (c *completer) member(schemas []applied, name string) (inner []applied, declared bool) {
	c.spend(len(schemas), stepCost)
	for _, s := range schemas {
		before := len(inner)
		if p := s.object.property([]byte(name)); p != nil {
			inner = append(inner, applied{p.node, s.certain})
		}
		for _, p := range s.object.patterns {
			if p.pattern.match([]byte(name), &c.meter) {
				inner = append(inner, applied{p.node, s.certain})
			}
		}
		if len(inner) > before {
			declared = true
		} else if s.object.others != nil {
			inner = append(inner, applied{s.object.others, s.certain})
		}
	}
	return inner, declared
}

// fallback gives a default, with the defaults inside it filled in too.
func (c *completer) fallback(p *property) []byte {
	inner := completer{run: c.run, splicer: splicer{data: p.fallback}, filling: append(c.filling, p)}
	inner.value([]applied{{p.node, true}}, rawjson.Read(p.fallback), nil)
	return inner.result()
}

func declaredNames(schemas []applied) (names []string) {
	for _, s := range schemas {
		for _, p := range s.object.properties {
			names = append(names, p.name)
		}
	}
	return names
}
