package lower

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
)

// verify rejects a class whose declaration does not fit its ancestors, as Groovy's compiler does.
func (l *lowerer) verify(c *class) {
	self := ancestor{Class: c.Class, name: c.name, own: c}
	l.at(c).checkDeclaredTypes(c)
	l.checkParents(self)
	all := l.ancestry(self)
	var inherited []heirloom
	for _, a := range all[1:] {
		if a.own != nil && strings.HasPrefix(a.name, c.name+"$") {
			syntax.Fail(c.Pos, "The class %.100s inherits from a class within it", c.name)
		}
		inherited = append(inherited, l.heirlooms(a)...)
	}
	own := l.heirlooms(self)
	l.checkOverloads(self, own)
	if !self.isInterface() {
		l.checkOverrides(self, own, inherited)
	}
	bare := slices.IndexFunc(c.Constants, func(constant *syntax.Constant) bool { return constant.Body == nil })
	switch {
	case len(c.Components) == 1 && l.erasure(self, &syntax.Method{}, c.Components[0].Type) == "java.util.Map":
		syntax.Fail(c.Pos, "A record cannot have a Map for its only component")
	case c.outer != nil && c.outer.Keyword == "trait" && c.Keyword == "class" && !c.Static:
		syntax.Fail(c.Pos, "A class within a trait must be static")
	case c.outer != nil && c.Static && (c.declares("methodMissing") || c.declares("propertyMissing")):
		syntax.Refuse(c.Pos, "methodMissing or propertyMissing in a static class")
	case c.fields["metaClass"] != nil:
		syntax.Refuse(c.fields["metaClass"].Pos, "A field called metaClass")
	case !isAbstract(self) && !c.isScript():
		l.checkImplemented(c, append(own, inherited...))
	case bare >= 0:
		syntax.Fail(c.Constants[bare].Pos, "This constant needs a body, since its enum has abstract methods")
	}
}

func isAbstract(a ancestor) bool {
	return a.Abstract || a.isInterface() || a.Keyword == "enum" && slices.ContainsFunc(a.Methods, func(m *syntax.Method) bool { return m.Abstract })
}

func (l *lowerer) checkParents(self ancestor) {
	c, parents, seen := self.own, l.parents(self), map[string]bool{}
	for i, parent := range parents {
		isExtended, isAnonymous := !self.isInterface() && i == len(parents)-1, c.Name == ""
		switch {
		case seen[parent.name]:
			syntax.Fail(c.Pos, "%.100s names %.100s twice", c.name, parent.name)
		case isExtended && parent.isInterface():
			syntax.Fail(c.Pos, "%.100s is not a class: use implements", parent.name)
		case !isExtended && !parent.isInterface() && isAnonymous && !isFinal(parent):
			syntax.Refuse(c.Pos, "Extending %s", parent.name)
		case isFinal(parent) && (parent.Keyword != "enum" || !isAnonymous || c.Base != nil):
			syntax.Fail(c.Pos, "The class %.100s is final", parent.name)
		case !isExtended && !parent.isInterface():
			syntax.Fail(c.Pos, "%.100s is not an interface", parent.name)
		case c.Keyword == "trait" && i == 0 && c.Base != nil && parent.Keyword != "trait":
			syntax.Refuse(c.Pos, "A trait that extends %.100s, which is no trait (use implements),", parent.name)
		case parent.Permits != nil && !slices.ContainsFunc(parent.Permits, func(t *syntax.Type) bool { return l.erasure(parent, &syntax.Method{}, t) == c.name }):
			syntax.Fail(c.Pos, "The sealed class %.100s does not permit %.100s", parent.name, c.name)
		case isExtended && !isAnonymous && l.needsArguments(parent) && !isAnnotated(c.Class, "InheritConstructors") && (c.Constructors == nil || slices.ContainsFunc(c.Constructors, callsSuperImplicitly)):
			if c.isInner { // Groovy finds it only as it runs
				syntax.Refuse(c.Pos, "An inner class that does not pass its parent the arguments that it needs")
			}
			syntax.Fail(c.Pos, "Each constructor of %.100s must call super with the arguments that %.100s needs", c.name, parent.name)
		}
		if seen[parent.name] = true; parent.own != nil {
			parent.own.hasHeirs = true
		}
	}
	l.atEnd = append(l.atEnd, func() {
		if c.Has("sealed") && !c.hasHeirs {
			syntax.Refuse(c.Pos, "A sealed class that nothing extends")
		}
	})
}

func isFinal(a ancestor) bool {
	return a.Final && !a.isInterface() || a.Keyword == "enum" || a.Keyword == "record" || isAnnotated(a.Class, "Immutable")
}

// needsArguments holds for a class that has no constructor without them.
func (l *lowerer) needsArguments(a ancestor) bool {
	if a.Constructors == nil {
		return isAnnotated(a.Class, "MapConstructor") && !isAnnotated(a.Class, "TupleConstructor Canonical InheritConstructors")
	}
	return !isAnnotated(a.Class, "InheritConstructors") && !slices.ContainsFunc(a.Constructors, func(m *syntax.Method) bool {
		l.charge(len(m.Params))
		return !slices.ContainsFunc(m.Params, func(p *syntax.Param) bool { return p.Default == nil })
	})
}

func callsSuperImplicitly(m *syntax.Method) bool { return chainedCall(m) == nil }

func (l *lowerer) checkOverloads(self ancestor, own []heirloom) {
	seen, isPrivate := map[string]bool{}, map[string]bool{}
	note := func(m *syntax.Method, signature string) {
		if seen[signature] {
			syntax.Fail(m.Pos, "%.200s is declared twice", signature)
		}
		seen[signature] = true
	}
	for _, h := range own {
		if self.Keyword == "interface" { // whose methods may differ by their results alone
			h.signature = h.result + " " + h.signature
		}
		if note(h.Method, h.signature); self.Keyword == "enum" && isAmong(h.signature, "values() valueOf(java.lang.String)") ||
			self.own.isScript() && h.signature == "main(java.lang.String[])" && !h.Has("static") {
			syntax.Refuse(h.Pos, "Declaring %s, which Groovy adds,", h.signature)
		}
		if was, ok := isPrivate[h.Name]; ok && was != (h.Access == "private") {
			syntax.Fail(h.Pos, "The methods called %.100s must all be private, or none", h.Name)
		}
		isPrivate[h.Name] = h.Access == "private"
	}
	for _, m := range self.Constructors {
		note(m, "The constructor "+l.signatureOf(self, m, m.Params))
	}
}

func (l *lowerer) checkOverrides(self ancestor, own, inherited []heirloom) {
	bySignature, overrides := map[string]heirloom{}, map[*syntax.Method]bool{}
	for _, h := range inherited { // Groovy copies the methods of its own traits into a class
		if !h.owner.isInterface() {
			break
		}
		if _, isTaken := bySignature[h.signature]; !isTaken && h.owner.own != nil && !h.isAbstract && h.Access != "private" {
			bySignature[h.signature] = h
		}
	}
	for _, h := range own {
		bySignature[h.signature] = h
	}
	for _, old := range inherited {
		h, ok := bySignature[old.boundSignature]
		if overrides[h.Method] = true; !ok {
			if h, ok = bySignature[old.signature]; !ok {
				continue
			}
		}
		switch isAdded := !self.own.declares(h.Name); {
		case old.Access == "private", old.Final && isAdded:
		case old.Final && old.owner.Keyword != "trait":
			syntax.Fail(h.Pos, "%.200s is final in %.100s", old.signature, old.owner.name)
		case h.Access == "private" && h.signature != old.signature:
			syntax.Refuse(h.Pos, "A private method in place of a generic one of %.100s", old.owner.name)
		case h.Access == "private", h.Access == "protected" && old.Access != "protected":
			syntax.Fail(h.Pos, "%.200s cannot be %s, since it is not in %.100s", h.signature, h.Access, old.owner.name)
		case h.Static && old.isAbstract:
			syntax.Fail(h.Pos, "%.200s cannot be static, since it is not in %.100s", h.signature, old.owner.name)
		case !h.Static && !l.fitsResult(h, old):
			syntax.Fail(h.Pos, "%.200s must return %.100s, as it does in %.100s", h.signature, old.boundResult, old.owner.name)
		}
	}
	for _, m := range self.Methods {
		if !overrides[m] && slices.ContainsFunc(m.Annotations, func(a syntax.Annotation) bool { return l.annotationName(a) == "Override" }) {
			syntax.Fail(m.Pos, "The method %.100s has @Override but overrides nothing", m.Name)
		}
	}
}

func (l *lowerer) fitsResult(h, old heirloom) bool {
	return l.isSubtype(h.boundResult, old.boundResult) && (!old.Static || h.result == old.result)
}

// checkImplemented takes all of a class's methods, nearest first. One of a class is implemented only by a nearer one.
func (l *lowerer) checkImplemented(c *class, all []heirloom) {
	nearest := map[string]int{}
	for i, h := range slices.Backward(all) {
		if !h.isAbstract && !h.Static && h.Access != "private" {
			nearest[h.signature], nearest[h.boundSignature] = i+1, i+1
		}
	}
	for i, h := range all {
		isImplementedAt := func(at int) bool {
			return at > 0 && (at <= i || h.owner.isInterface()) && (all[at-1].owner.isInterface() || l.fitsResult(all[at-1], h))
		}
		isSupplied := isAmong(h.owner.name, "java.lang.Record "+groovyObject) // by Groovy
		if h.isAbstract && !isSupplied && !isImplementedAt(nearest[h.signature]) && !isImplementedAt(nearest[h.boundSignature]) {
			if h.owner.args == nil && slices.ContainsFunc(h.owner.TypeParams, func(p syntax.TypeParam) bool { return p.Bound != nil }) {
				syntax.Refuse(c.Pos, "Implementing %.200s with other types, where %.100s is given no type arguments,", h.signature, h.owner.name)
			}
			syntax.Fail(c.Pos, "The class %.100s must implement %.200s of %.100s", c.name, h.boundSignature, h.owner.name)
		}
	}
}

// checkCreation rejects new for a class that can have no objects of its own.
func (l *lowerer) checkCreation(e *syntax.New, typ string) {
	switch a := l.ancestorNamed(typ); {
	case e.Body != nil, a.Class == nil:
	case a.Keyword == "trait", a.own != nil && a.isInterface() && slices.ContainsFunc(a.Methods, func(m *syntax.Method) bool { return m.Body != nil }):
		syntax.Refuse(e.Pos, "Making an object of the %s %.100s", a.Keyword, typ)
	case a.Abstract, a.isInterface():
		syntax.Fail(e.Pos, "An object cannot be made of %.100s, which is abstract", typ)
	}
}
