package compile

import (
	"slices"

	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// Groovy's library is JavaScript, but some of its $names compile to constants and to
// Groovy's instructions, since nearly every method uses them.

var kindNames = [...]string{
	bc.GroovyInteger: "$INTEGER", bc.GroovyLong: "$LONG", bc.GroovyBigInteger: "$BIG_INTEGER", bc.GroovyBigDecimal: "$BIG_DECIMAL",
	bc.GroovyDouble: "$DOUBLE", bc.GroovyFloat: "$FLOAT", bc.GroovyShort: "$SHORT", bc.GroovyByte: "$BYTE",
	bc.GroovyCharacter: "$CHARACTER", bc.GroovyBoolean: "$BOOLEAN", bc.GroovyNull: "$NULL", bc.GroovyString: "$STRING",
	bc.GroovyGString: "$GSTRING", bc.GroovyArrayList: "$ARRAY_LIST", bc.GroovyRecord: "$RECORD", bc.GroovyClosure: "$CLOSURE",
}

var conversionNames = [...]string{
	bc.ByAssignment: "$BY_ASSIGNMENT", bc.ByAs: "$BY_AS", bc.ByCall: "$BY_CALL", bc.ByConstruction: "$BY_CONSTRUCTION", bc.ByBridge: "$BY_BRIDGE",
}

func groovyConstant(name string) (wire.Value, bool) {
	if i := max(slices.Index(kindNames[:], name), slices.Index(conversionNames[:], name)); i >= 0 {
		return wire.Number(i), true
	}
	return nil, false
}

// groovyInstruction gives the node that does what a call does, or nil.
func (g *generator) groovyInstruction(e *tree.Call) tree.GroovyExpr {
	name, ok := e.Callee.(*tree.Name)
	if !ok || !g.Groovy || slices.ContainsFunc(e.Args, isSpread) {
		return nil
	}
	if op := operatorOf(name.Name); op != 0 && len(e.Args) == 2 {
		return &tree.GroovyOperation{Pos: e.Pos, Op: op, Left: e.Args[0], Right: e.Args[1]}
	}
	switch kind := kindPassedBy(name.Name); {
	case len(e.Args) != 1:
	case name.Name == "$kind":
		return &tree.GroovyOperation{Pos: e.Pos, Op: bc.GroovyKindOf, Left: e.Args[0]}
	case name.Name == "$truth":
		return &tree.GroovyTruth{Pos: e.Pos, Value: e.Args[0]}
	case kind != bc.GroovyNoKind:
		return &tree.GroovyCast{Pos: e.Pos, Conversion: bc.ByLibrary, Type: name.Name[1:], Kind: kind, Value: e.Args[0]}
	}
	return nil
}

func operatorOf(function string) bc.Op {
	switch function {
	case "$plus":
		return bc.GroovyAdd
	case "$minus":
		return bc.GroovySub
	case "$multiply":
		return bc.GroovyMul
	case "$div":
		return bc.GroovyDiv
	case "$getAt":
		return bc.GroovyGetAt
	}
	return 0
}

// kindPassedBy is the usual kind of argument of a check, which gives all such back
// unchanged and so need not be called for them. Each is in a file that runs at boot.
func kindPassedBy(function string) bc.GroovyKind {
	switch function {
	case "$intArgument":
		return bc.GroovyInteger
	case "$booleanArgument":
		return bc.GroovyBoolean
	case "$textArgument", "$stringArgument":
		return bc.GroovyString
	case "$closureArgument":
		return bc.GroovyClosure
	}
	return bc.GroovyNoKind
}
