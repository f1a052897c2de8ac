package lower

import (
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/groovy/internal/template"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// templateTexts is the parameter through which a template's code gets its texts.
const templateTexts = "__texts__"

// maxTemplates bounds those that are compiled. The library treats any later one as if it came from outside.
const maxTemplates = 1000

// noteTemplate compiles a string that may be a template, in a script that names their engine.
func (l *lowerer) noteTemplate(e *syntax.String) {
	if !l.survey.hasTemplates || !strings.Contains(e.Value, "<%") && !strings.Contains(e.Value, "${") {
		return
	}
	t, err := template.Split(e.Value)
	if err != nil || len(l.templates) == 2*maxTemplates || l.templateTokens > syntax.MaxTokens {
		return
	}
	var code tree.Expr
	if code, err = l.lowerTemplate(t, e.Pos); err != nil {
		code = l.text(strings.TrimSuffix(err.Error(), " is not supported")) // to refuse with, if it is a template after all
	}
	l.templates = append(l.templates, l.text(t.Key()), code)
}

// lowerTemplate gives a function of a binding and the texts. Like Groovy's, it is a script of its own.
func (l *lowerer) lowerTemplate(t template.Template, pos tree.Pos) (top *tree.Function, err error) {
	script, err := syntax.ParseAt(t.Script(templateTexts), pos)
	if err != nil {
		return nil, err
	}
	defer syntax.Recover(&err)
	if l.templateTokens += script.Tokens; l.templateTokens > syntax.MaxTokens {
		syntax.Refuse(pos, "More than %d tokens in a script's templates", syntax.MaxTokens)
	}
	inner := newLowerer(script, l.library, l.budget)
	inner.survey.hasTemplates, inner.survey.delegates = false, true // closures pass between it and the script
	if len(script.Classes) > 0 {
		syntax.Refuse(pos, "A class in a template")
	}
	return inner.lowerScript(script, templateTexts), nil
}
