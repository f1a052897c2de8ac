package spec

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/yosida95/uritemplate/v3"
)

// A Template is literal text and placeholders. Whoever expands it escapes each
// value for where it stands, and never scans the result again.
type Template []Part

// A Part is literal text, or else a placeholder.
type Part struct {
	Text string
	// Variables is empty for literal text. Only an RFC 6570 expression in a URL has
	// more than one, or an Operator: one of + # . / ; ? and &.
	Variables []Variable
	Operator  string
}

// A Variable names a value to put in a template.
type Variable struct {
	Name       string // as in ?name=value
	Credential bool   // the tool's secret, rather than an input
	Input      Path
	Explode    bool  // RFC 6570's *
	MaxLength  int   // RFC 6570's :n, in characters; zero for all
	Style      Style // empty for the usual one of its place
}

// A Path leads to a value in a tool's input by member names and array indexes.
// The empty Path is the whole input.
type Path []string

const stepPattern = `[\pL\pN_$@][\pL\pN_$@-]*`

var (
	pathSyntax   = regexp.MustCompile(`^` + stepPattern + `(?:\.` + stepPattern + `|\[\d+\])*$`)
	indexToStep  = strings.NewReplacer("[", ".", "]", "")
	singleBraces = regexp.MustCompile(`^\{([\pL_][\pL\pN_$@.-]*)\}`)
	quotedText   = regexp.MustCompile(`^\{\{ *'([^']*)' *\}\}`)
)

// SplitPath reads a path such as a.b, input.a.b or a[0].
func SplitPath(text string) Path {
	path := strings.Split(indexToStep.Replace(text), ".")
	if path[0] == "input" {
		return path[1:]
	}
	return path
}

func parsePath(text string) (Path, bool) {
	path := SplitPath(text)
	return path, len(path) <= maxPathLength && pathSyntax.MatchString(text)
}

// A site is the field that holds a template.
type site struct {
	field  Field
	within []string
	braces braces
	secret bool // {{credential}} may stand here
	styled bool // and so may a Style
}

// braces says what {a} means at a site.
type braces uint8

const (
	bracesName       braces = iota // a declared property
	bracesExpression               // an RFC 6570 expression
	bracesAmbiguous                // text, unless it could be taken for a declared property
)

func (c *checker) problemAt(at site, message, fix string) {
	c.problem(at.field, message, fix, at.within...)
}

func (c *checker) input() *shape {
	if c.shape == nil {
		c.shape = c.inputShape()
	}
	return c.shape
}

func (c *checker) declared(at site, path Path) {
	if step, in := c.input().undeclared(path); in != nil && !c.full() && !in.incomplete() {
		c.problemAt(at, fmt.Sprintf("the input schema has no property %.64q", step), choose(step, in.names))
	}
}

// scan is the one scanner of every template.
func (c *checker) scan(at site, text string) Template {
	var template Template
	var literal strings.Builder
	flush := func() {
		if literal.Len() > 0 {
			template = append(template, Part{Text: literal.String()})
			literal.Reset()
		}
	}
	for text != "" {
		part, size := c.scanPart(at, text)
		if text = text[size:]; part.Variables == nil {
			literal.WriteString(part.Text)
			continue
		}
		flush()
		template = append(template, part)
	}
	flush()
	return template
}

// scanPart reads the placeholder or the run of text that text begins with.
func (c *checker) scanPart(at site, text string) (Part, int) {
	enclosed := func(open, shut string) (inside string, size int, ok bool) {
		inside, _, ok = strings.Cut(text[len(open):], shut)
		if !ok {
			c.problemAt(at, fmt.Sprintf("%.32q is never closed", text), fmt.Sprintf("add %s, or write {{'%s'}} for the text itself", shut, open))
			return "", len(text), false
		}
		return inside, len(open) + len(inside) + len(shut), true
	}
	placeholder := func(open, shut string) (Part, int) {
		inside, size, ok := enclosed(open, shut)
		if !ok {
			return Part{}, size
		}
		return Part{Variables: []Variable{c.styledVariable(at, strings.TrimSpace(inside))}}, size
	}
	switch {
	case strings.HasPrefix(text, "{{{") && at.braces != bracesExpression:
	case strings.HasPrefix(text, "{{"):
		if quoted := quotedText.FindStringSubmatch(text); quoted != nil {
			return Part{Text: quoted[1]}, len(quoted[0])
		}
		return placeholder("{{", "}}")
	case strings.HasPrefix(text, "${") && !strings.HasPrefix(text, "${{"):
		return placeholder("${", "}")
	case text[0] == '{' && at.braces == bracesExpression:
		inside, size, ok := enclosed("{", "}")
		if !ok {
			return Part{}, size
		}
		return c.expression(at, inside), size
	case text[0] == '{':
		if name := singleBraces.FindStringSubmatch(text); name != nil {
			return c.inSingleBraces(at, name[1]), len(name[0])
		}
	}
	size := len(text)
	if next := strings.IndexAny(text[1:], "{$"); next >= 0 {
		size = 1 + next
	}
	return Part{Text: text[:size]}, size
}

func (c *checker) inSingleBraces(at site, name string) Part {
	path, ok := parsePath(name)
	declared := ok && (c.input().declares(name) || len(path) > 0 && c.input().declares(path[0]))
	fix := fmt.Sprintf("write {{%.64s}} for the input, or {{'{'}}%.64s} for the text itself", name, name)
	switch {
	case !declared && (!ok || at.braces == bracesAmbiguous):
		return Part{Text: "{" + name + "}"}
	case at.braces == bracesAmbiguous:
		c.problemAt(at, fmt.Sprintf("{%.64s} is ambiguous in a body", name), fix)
	case !declared && !c.input().listed:
		c.problemAt(at, fmt.Sprintf("{%.64s} names no declared property", name), fix)
	}
	return Part{Variables: []Variable{c.variable(at, name, false)}}
}

// variable resolves a name. Only {{ }} and ${ } can name the secret.
func (c *checker) variable(at site, name string, doubled bool) Variable {
	if name == "credential" && doubled {
		if !at.secret {
			c.problemAt(at, "{{credential}} has no secret to stand for here",
				"it needs credentialRef and a request; an input of that name is {{input.credential}}")
		}
		return Variable{Name: name, Credential: true}
	}
	if c.input().declares(name) { // whatever it looks like: "input", "page.size", "filter[id]"
		return Variable{Name: name, Input: Path{name}}
	}
	path, ok := parsePath(name)
	if !ok {
		c.problemAt(at, fmt.Sprintf("%.64q is not the name of an input", name), "a placeholder holds a path such as order.id, and no expression")
	} else {
		c.declared(at, path)
	}
	return Variable{Name: strings.TrimPrefix(name, "input."), Input: path}
}

func (c *checker) expression(at site, text string) Part {
	var part Part
	list := text
	if text != "" && strings.Contains("+#./;?&", text[:1]) {
		part.Operator, list = text[:1], text[1:]
	}
	for spec := range strings.SplitSeq(list, ",") {
		name, modifier := spec, ""
		if i := strings.IndexAny(spec, ":*"); i >= 0 {
			name, modifier = spec[:i], spec[i:]
		}
		// The name is checked against the schema, which allows more than the RFC does: user-id.
		if _, err := uritemplate.New("{" + part.Operator + "v" + modifier + "}"); err != nil || name == "" {
			c.problemAt(at, fmt.Sprintf("{%.64s} is not an RFC 6570 expression", text), "write one such as {id}, {+path} or {?q,page}")
			return Part{}
		}
		v := c.variable(at, name, false)
		v.Explode = modifier == "*"
		v.MaxLength, _ = strconv.Atoi(strings.TrimPrefix(modifier, ":"))
		part.Variables = append(part.Variables, v)
	}
	return part
}

// CacheKey gives the inputs that the cache's keyTemplate names, in order. They
// are nil when the whole input is the key. The error is an [*Error].
func (t *Tool) CacheKey() ([]Path, error) {
	c := &checker{Tool: t}
	return c.cacheKey(), c.err()
}

func (c *checker) cacheKey() []Path {
	if c.Cache.KeyTemplate == "" {
		return nil
	}
	paths := []Path{}
	for _, part := range c.scan(site{field: "spec.cache.keyTemplate"}, c.Cache.KeyTemplate) {
		for _, v := range part.Variables {
			paths = append(paths, v.Input)
		}
	}
	if len(paths) == 0 && len(c.input().names) > 0 {
		c.problem("spec.cache.keyTemplate", "names no input, so every call would get the first one's result", "write a placeholder such as {{"+c.input().names[0]+"}}")
	}
	return paths
}
