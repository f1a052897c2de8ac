package wasmtest

import (
	"fmt"
	"math/rand/v2"

	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
)

// Steps is a global that a random module exports. It counts down at each function
// entry and loop header, and the module traps when it has gone below zero.
const Steps = "steps"

// Random makes a valid module from a seed. It exports its functions as f0, f1 and
// so on, its globals as g0, g1 and so on, and Steps. Its code is mostly what metering
// rewrites: branches that carry values, calls of every kind, and bulk operations.
func Random(seed uint64) *wasm.Module {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), Module: &wasm.Module{Memory: &wasm.Limits{Min: 3, Max: 5, HasMax: true}}}
	for range 6 {
		g.Types = append(g.Types, wasm.FuncType{Params: g.types(), Results: g.types()})
	}
	for i, t := range append([]wasm.ValueType{wasm.I32}, numbers...) {
		g.Globals = append(g.Globals, wasm.Global{Type: t, Mutable: true, Init: g.constant(nil, t), Ref: wasm.Null})
		g.Exports = append(g.Exports, wasm.Export{Name: fmt.Sprint("g", i), Kind: wasm.GlobalKind, Index: uint32(i)})
	}
	g.Exports = append(g.Exports, wasm.Export{Name: Steps, Kind: wasm.GlobalKind})
	var all []wasm.Ref
	for i := range 1 + g.Uint32N(6) {
		g.Funcs, all = append(g.Funcs, wasm.Func{Type: g.Uint32N(uint32(len(g.Types)))}), append(all, i)
		g.Exports = append(g.Exports, wasm.Export{Name: fmt.Sprint("f", i), Kind: wasm.FuncKind, Index: i})
	}
	g.Tables = []wasm.Table{{Type: wasm.FuncRef, Limits: wasm.Limits{Min: uint32(len(all)), Max: 12, HasMax: true}}}
	g.Elements = []wasm.Element{{Type: wasm.FuncRef, Refs: all}, {Mode: wasm.Passive, Type: wasm.FuncRef, Refs: all}}
	noise := make([]byte, 70_000)
	for i := range noise {
		noise[i] = byte(g.Uint32())
	}
	g.Data = []wasm.Data{{Bytes: noise}, {Mode: wasm.Passive, Bytes: noise}}
	for i := range g.Funcs {
		g.function(uint32(i))
	}
	return g.Module
}

var numbers = []wasm.ValueType{wasm.I32, wasm.I64}

type generator struct {
	*rand.Rand
	*wasm.Module
	current uint32
	locals  []wasm.ValueType
	labels  [][]wasm.ValueType // what a branch to each open block carries
	room    int                // how many more compound instructions the function may have
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) types() (list []wasm.ValueType) {
	for range g.IntN(4) {
		list = append(list, pick(g, numbers...))
	}
	return list
}

func (g *generator) function(index uint32) {
	f := &g.Funcs[index]
	t := g.Types[f.Type]
	f.Locals = []wasm.Locals{{Count: 1, Type: wasm.I32}, {Count: 1, Type: wasm.I64}}
	g.current, g.room = index, pick(g, 4, 20, 60, 200)
	g.locals, g.labels = append(append([]wasm.ValueType{}, t.Params...), numbers...), [][]wasm.ValueType{t.Results}
	f.Body = g.body(step(nil), nil, t.Results).Op(wasm.End)
}

func step(c wasm.Code) wasm.Code {
	return c.Op(wasm.GlobalGet, 0).I32(1).Op(wasm.I32Sub).Op(wasm.GlobalSet, 0).
		Op(wasm.GlobalGet, 0).I32(0).Op(wasm.I32LtS).Open(wasm.If, wasm.Void).Op(wasm.Unreachable).Op(wasm.End)
}

// body turns the values on the stack into others.
func (g *generator) body(c wasm.Code, params, results []wasm.ValueType) wasm.Code {
	c = g.consume(c, params)
	for range 1 + g.IntN(4) {
		c = g.statement(c)
	}
	return g.values(c, results...)
}

// consume mixes values into the globals, so that a wrong one shows.
func (g *generator) consume(c wasm.Code, types []wasm.ValueType) wasm.Code {
	for i := len(types) - 1; i >= 0; i-- {
		if types[i] == wasm.I32 {
			c = c.Op(wasm.GlobalGet, 1).I32(31).Op(wasm.I32Mul).Op(wasm.I32Add).Op(wasm.GlobalSet, 1)
		} else {
			c = c.Op(wasm.GlobalGet, 2).I64(31).Op(i64Mul).Op(i64Add).Op(wasm.GlobalSet, 2)
		}
	}
	return c
}

const i32DivU, i32RemU, i64Add, i64Mul, i32WrapI64, i64ExtendI32 wasm.Op = 0x6e, 0x70, 0x7c, 0x7e, 0xa7, 0xac

func (g *generator) constant(c wasm.Code, t wasm.ValueType) wasm.Code {
	if t == wasm.I64 {
		return c.I64(g.Int64())
	}
	return c.I32(pick(g, 0, 1, -1, g.Int32N(200), g.Int32()))
}

func (g *generator) local(t wasm.ValueType) uint32 {
	for {
		if i := g.IntN(len(g.locals)); g.locals[i] == t {
			return uint32(i)
		}
	}
}

// masked is a number of up to so many bits, and now and then any number.
func (g *generator) masked(c wasm.Code, bits int) wasm.Code {
	if c = g.values(c, wasm.I32); g.IntN(40) == 0 {
		return c
	}
	return c.I32(1<<bits - 1).Op(wasm.I32And)
}

func (g *generator) values(c wasm.Code, types ...wasm.ValueType) wasm.Code {
	for _, t := range types {
		isWide, choice := t == wasm.I64, g.IntN(10)
		if g.room--; g.room < 0 {
			choice %= 3
		}
		switch {
		case choice == 0:
			c = g.constant(c, t)
		case choice == 1:
			c = c.Get(g.local(t))
		case choice == 2 && isWide:
			c = c.Op(wasm.GlobalGet, 2)
		case choice == 2:
			c = c.Op(wasm.GlobalGet, g.Uint32N(2))
		case choice == 3: // leaves a value waiting across whatever follows
			c = g.statement(g.values(c, t))
		case choice == 4:
			c = g.block(c, wasm.Result(t), wasm.FuncType{Results: []wasm.ValueType{t}})
		case choice == 5 && isWide:
			c = g.masked(c, 17).Op(wasm.I64Load, 0, g.Uint32N(64))
		case isWide && choice%2 == 0:
			c = g.values(c, t, t).Op(pick(g, i64Add, i64Mul, wasm.I64Or))
		case isWide:
			c = g.values(c, wasm.I32).Op(i64ExtendI32)
		case choice == 5:
			c = g.values(c, wasm.I64).Op(i32WrapI64)
		default:
			c = g.values(c, t, t).Op(pick(g, wasm.I32Add, wasm.I32Sub, wasm.I32Mul, wasm.I32Xor, wasm.I32Xor, wasm.I32LtU, wasm.I32Or, pick(g, wasm.I32And, wasm.I32And, i32DivU)))
		}
	}
	return c
}

func (g *generator) block(c wasm.Code, name wasm.BlockType, t wasm.FuncType) wasm.Code {
	op, label := pick(g, wasm.Block, wasm.Loop, wasm.Loop, wasm.If), t.Results
	switch c = g.values(c, t.Params...); op {
	case wasm.Loop:
		c, label = step(c.Open(op, name)), t.Params
	case wasm.If:
		c = g.masked(c, 1).Open(op, name)
	default:
		c = c.Open(op, name)
	}
	g.labels = append(g.labels, label)
	if c = g.body(c, t.Params, t.Results); op == wasm.If {
		c = g.body(c.Op(wasm.Else), t.Params, t.Results)
	} else if op == wasm.Loop && g.IntN(4) > 0 {
		c = g.branchIf(c, 0)
	}
	g.labels = g.labels[:len(g.labels)-1]
	return c.Op(wasm.End)
}

func (g *generator) statement(c wasm.Code) wasm.Code {
	if g.room--; g.room < 0 {
		return c
	}
	switch g.IntN(10) {
	case 0:
		t := pick(g, numbers...)
		return g.values(c, t).Op(wasm.LocalSet, g.local(t))
	case 1, 2, 3:
		i := g.IntN(len(g.Types))
		return g.consume(g.block(c, wasm.BlockType(i), g.Types[i]), g.Types[i].Results)
	case 4, 5, 6:
		return g.branch(c)
	case 7:
		return g.call(c)
	}
	return g.effect(c)
}

func (g *generator) branch(c wasm.Code) wasm.Code {
	label := g.Uint32N(uint32(len(g.labels)))
	switch g.IntN(12) {
	case 0:
		return g.values(c, g.labels[0]...).Op(wasm.Return)
	case 1:
		return g.values(c, g.carried(label)...).Op(wasm.Br, label)
	case 2, 3:
		var targets []uint32
		for other := range uint32(len(g.labels)) {
			if string(g.carried(other)) == string(g.carried(label)) {
				targets = append(targets, other)
			}
		}
		return g.masked(g.values(c, g.carried(label)...), 2).Op(wasm.BrTable, append(append([]uint32{uint32(len(targets))}, targets...), label)...)
	}
	return g.branchIf(c, label)
}

// branchIf takes its condition from the count of steps, so that loops both repeat and end.
func (g *generator) branchIf(c wasm.Code, label uint32) wasm.Code {
	c = g.values(c, g.carried(label)...).Op(wasm.GlobalGet, 0).I32(pick[int32](g, 3, 7, 13)).Op(i32RemU)
	return g.consume(c.Op(wasm.BrIf, label), g.carried(label))
}

func (g *generator) carried(label uint32) []wasm.ValueType {
	return g.labels[len(g.labels)-1-int(label)]
}

// call mostly goes to a later function, so that not everything is recursive.
func (g *generator) call(c wasm.Code) wasm.Code {
	callee := g.Uint32N(uint32(len(g.Funcs)))
	if callee <= g.current && g.IntN(4) > 0 {
		return c
	}
	index := g.Funcs[callee].Type
	if c = g.values(c, g.Types[index].Params...); g.IntN(3) == 0 {
		c = c.I32(int32(callee)).Op(wasm.CallIndirect, index, 0)
	} else {
		c = c.Op(wasm.Call, callee)
	}
	return g.consume(c, g.Types[index].Results)
}

func (g *generator) effect(c wasm.Code) wasm.Code {
	function, counted := g.Uint32N(uint32(len(g.Funcs))), []wasm.ValueType{wasm.I32}
	switch choice := g.IntN(16); {
	case choice < 3:
		return g.values(g.masked(c, 17), wasm.I64).Op(wasm.I64Store, 0, g.Uint32N(64))
	case choice < 10:
		c = g.masked(g.masked(g.masked(c, 16), pick(g, 8, 16)), pick(g, 3, 8, 8, 17))
		return c.Append(pick(g, wasm.Code{}.Op(wasm.MemoryCopy, 0, 0), wasm.Code{}.Op(wasm.MemoryFill, 0), wasm.Code{}.Op(wasm.MemoryInit, 1, 0)))
	case choice == 10:
		return g.consume(g.masked(c, 1).Op(wasm.MemoryGrow, 0), counted)
	case choice == 11:
		return g.consume(g.masked(c.Op(wasm.RefFunc, function), 2).Op(wasm.TableGrow, 0), counted)
	case choice == 12:
		return g.masked(g.masked(c, 1).Op(wasm.RefFunc, function), 1).Op(wasm.TableFill, 0)
	case choice == 13:
		return g.masked(g.masked(g.masked(c, 1), 1), 1).Append(pick(g, wasm.Code{}.Op(wasm.TableCopy, 0, 0), wasm.Code{}.Op(wasm.TableInit, 1, 0)))
	}
	return g.consume(g.values(c, wasm.I32), counted)
}
