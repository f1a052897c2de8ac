package ecmascript

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

const mainName = "main"

// returnResult gives a result to a script that has no return statement.
func (p *parser) returnResult(body []tree.Stmt) []tree.Stmt {
	if returnLast(body) {
		return body
	}
	if call := p.callOfMain(body); call != nil {
		return append(body, &tree.Return{Pos: call.Position(), Value: call})
	}
	// Function declarations are hoisted, so helpers may follow the final expression.
	end := len(body)
	for end > 0 && is[*tree.FunctionDecl](body[end-1]) {
		end--
	}
	returnLast(body[:end])
	return body
}

// returnLast turns a final expression statement into a return.
func returnLast(body []tree.Stmt) bool {
	if len(body) == 0 {
		return false
	}
	last, ok := body[len(body)-1].(*tree.ExprStmt)
	if ok {
		body[len(body)-1] = &tree.Return{Pos: last.Pos, Value: last.Value}
	}
	return ok
}

// callOfMain returns main(input), or nil unless the script declares main and
// leaves it uncalled. Calls that main makes to itself do not count.
func (p *parser) callOfMain(body []tree.Stmt) tree.Expr {
	name, value := findMain(body)
	if name == nil {
		return nil
	}
	fn, isFunction := value.(*tree.Function)
	if calls := p.mainCalls; calls.End != 0 && (!isFunction || calls.Start < fn.Source.Start || calls.End > fn.Source.End) {
		return nil
	}
	pos := name.Pos
	call := &tree.Call{Pos: pos, Callee: p.newName(pos, mainName), Args: []tree.Expr{p.newName(pos, inputName)}}
	if isFunction {
		return call
	}
	// Only running the script tells whether this main is a function.
	typeOfMain := &tree.Unary{Pos: pos, Op: tree.TypeOf, Value: p.newName(pos, mainName)}
	test := &tree.Binary{Pos: pos, Op: tree.StrictEqual, Left: typeOfMain, Right: p.newString(pos, "function")}
	return &tree.Conditional{Pos: pos, Test: test, Then: call, Else: &tree.Undefined{Pos: pos}}
}

// findMain returns the last top-level declaration of main, and its initial value.
func findMain(body []tree.Stmt) (name *tree.Name, value tree.Expr) {
	for _, stmt := range body {
		switch stmt := stmt.(type) {
		case *tree.FunctionDecl:
			if stmt.Function.Name.Name == mainName {
				name, value = stmt.Function.Name, stmt.Function
			}
		case *tree.VarDecl:
			for _, binding := range stmt.Bindings {
				if n, ok := binding.Target.(*tree.Name); ok && n.Name == mainName {
					name, value = n, binding.Value
				}
			}
		}
	}
	return name, value
}

// noteCall widens mainCalls if callee is main, main.call or main.apply.
func (p *parser) noteCall(callee tree.Expr) {
	if member, ok := callee.(*tree.Member); ok && (member.Name == "call" || member.Name == "apply") {
		callee = member.Object
	}
	if name, ok := callee.(*tree.Name); ok && name.Name == mainName {
		if p.mainCalls.End == 0 {
			p.mainCalls.Start = name.Pos
		}
		p.mainCalls.End = name.Pos + tree.Pos(len(mainName))
	}
}
