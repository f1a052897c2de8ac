package lower

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
)

// forward gives a class the methods and properties of a field's class, which must be List, or the script's and inherit none.
func (l *lowerer) forward(c *syntax.Class, field *syntax.Param) {
	name := boundName(syntax.TypeParam{Bound: field.Type})
	target := l.topClasses[name]
	annotations := len(c.Annotations) - flag(isAnnotated(c, "TupleConstructor"), 1)
	isPlain := c.Keyword == "class" && c.Extends == nil && len(c.Implements)+annotations == 0 && !l.survey.extended[c.Name]
	if target == nil && isAmong(name, "List java.util.List") && field.Type.Dimensions == 0 && isPlain && l.listFields[c] == "" {
		l.listFields[c] = field.Name
		return
	}
	if target == nil || target == c || l.listFields[c] != "" || target.Extends != nil || len(target.Implements)+len(target.TypeParams)+len(target.Annotations) > 0 || c.Extends != nil || target.Keyword != "class" && target.Keyword != "interface" {
		syntax.Refuse(field.Pos, "@Delegate to this class")
	}
	if target.Keyword == "interface" {
		c.Implements = append(c.Implements, field.Type)
	}
	pos := field.Pos
	l.forwarded += 1 + len(target.Methods)
	for _, d := range target.Fields {
		l.forwarded += len(d.Variables)
	}
	if l.forwarded > maxForwarded {
		syntax.Refuse(pos, "@Delegate to more than %d members", maxForwarded)
	}
	add := func(name string, returns *syntax.Type, params []*syntax.Param) {
		if slices.ContainsFunc(c.Methods, func(m *syntax.Method) bool { return m.Name == name && len(m.Params) == len(params) }) {
			return
		}
		call := &syntax.Call{Pos: pos, Callee: &syntax.Member{Pos: pos, Op: ".", Object: &syntax.Member{
			Pos: pos, Op: ".", Object: &syntax.Keyword{Pos: pos, Word: "this"}, Name: &syntax.String{Pos: pos, Value: field.Name},
		}, Name: &syntax.String{Pos: pos, Value: name}}}
		for _, p := range params {
			call.Args = append(call.Args, &syntax.Name{Pos: pos, Name: p.Name})
		}
		c.Methods = append(c.Methods, &syntax.Method{Pos: pos, Name: name, Returns: returns, Params: params, Body: &syntax.Block{Pos: pos, Body: []syntax.Stmt{call}}})
		l.survey.methods[name] = true
	}
	for _, m := range target.Methods {
		if !m.Static && (m.Access == "" || m.Access == "public") && !isAmong(m.Name, "toString equals hashCode") {
			isOverloaded := slices.ContainsFunc(c.Methods, func(own *syntax.Method) bool { return own.Name == m.Name })
			hasOddDefault := func(p *syntax.Param) bool { return p.Default != nil && (isOverloaded || !isConstant(p.Default, false)) }
			if slices.ContainsFunc(m.Params, hasOddDefault) || strings.Contains(m.Name, "$") {
				syntax.Refuse(pos, "@Delegate to the method %.100s", m.Name)
			}
			add(m.Name, m.Returns, m.Params)
		}
	}
	for _, d := range target.Fields {
		for _, p := range d.Variables {
			if d.Static || d.Access != "" || target.Keyword == "interface" {
				continue
			}
			isBoolean := p.Type != nil && p.Type.Name == "boolean"
			if declaresField(c, p.Name) {
				if isBoolean {
					syntax.Refuse(pos, "@Delegate to the boolean %.100s, for which the class has a field too,", p.Name)
				}
				continue
			}
			if isBoolean {
				add("is"+capitalized(p.Name), p.Type, nil)
			}
			if add("get"+capitalized(p.Name), p.Type, nil); !d.Final {
				add("set"+capitalized(p.Name), &syntax.Type{Pos: pos, Name: "void"}, []*syntax.Param{{Pos: pos, Type: p.Type, Name: "value"}})
			}
		}
	}
}

// maxForwarded bounds the members that @Delegate adds to a script.
const maxForwarded = 1000

func declaresField(c *syntax.Class, name string) bool {
	return slices.ContainsFunc(c.Fields, func(d *syntax.Declaration) bool {
		return slices.ContainsFunc(d.Variables, func(p *syntax.Param) bool { return p.Name == name })
	})
}
