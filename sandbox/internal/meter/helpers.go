package meter

import (
	"bytes"

	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
)

// A helper is a function that the pass adds when code first needs it.
type helper struct {
	kind    helperKind
	op      wasm.Op // of a bulk helper
	segment uint32  // of memory.init
}

type helperKind int

const (
	callHost     helperKind = iota // (): refuels
	spendOnTable                   // (n) n: pays for touching n entries
	noteRefusal                    // (result) result: sets Refused if growth failed
	smallBulk                      // (dst, src or byte, n): memory.copy or memory.fill
	chunkedBulk                    // the same, or memory.init, for any size
)

func i32s(n int) []wasm.ValueType { return bytes.Repeat([]byte{wasm.I32}, n) }

func (w *rewriter) call(c wasm.Code, h helper) wasm.Code {
	index, ok := w.helpers[h]
	if !ok {
		f := w.build(h)
		f.Body = wasm.Code(f.Body).Op(wasm.End)
		index = uint32(w.module.NumFuncs())
		w.helpers[h] = index
		w.module.Funcs = append(w.module.Funcs, f)
	}
	return c.Op(wasm.Call, index)
}

func (w *rewriter) refuel(c wasm.Code) wasm.Code { return w.call(c, helper{kind: callHost}) }

// spend refuels if need be, and then pays the amount that the given code computes.
func (w *rewriter) spend(c, amount wasm.Code) wasm.Code {
	c = w.refuel(negative(c.Op(wasm.GlobalGet, w.fuel)).Open(wasm.If, wasm.Void)).Op(wasm.End)
	return c.Op(wasm.GlobalGet, w.fuel).Append(amount).Op(wasm.I32Sub).Op(wasm.GlobalSet, w.fuel)
}

func (w *rewriter) build(h helper) wasm.Func {
	var c wasm.Code
	switch h.kind {
	case callHost:
		c = c.Op(wasm.GlobalGet, w.stack).Op(wasm.Call, w.imports).Op(wasm.GlobalSet, w.stack).Op(wasm.GlobalSet, w.fuel)
		return wasm.Func{Type: w.typeIndex(nil, nil), Body: c}
	case spendOnTable:
		// A count above the mask fails at once, whatever it is charged.
		const entrySize = 8
		amount := wasm.Code{}.Get(0).I32(2*wasm.MaxTableEntries - 1).Op(wasm.I32And).I32(entrySize).Op(wasm.I32Mul)
		return wasm.Func{Type: w.typeIndex(i32s(1), i32s(1)), Body: w.spend(c, amount).Get(0)}
	case noteRefusal:
		c = c.Get(0).I32(-1).Op(wasm.I32Eq).Open(wasm.If, wasm.Void).I32(1).Op(wasm.GlobalSet, w.refused).Op(wasm.End)
		return wasm.Func{Type: w.typeIndex(i32s(1), i32s(1)), Body: c.Get(0)}
	case smallBulk:
		c = w.smallBulk(h.op)
	case chunkedBulk:
		c = w.chunkedBulk(h)
	}
	locals := []wasm.Locals{{Count: 1, Type: wasm.I32}, {Count: 1, Type: wasm.V128}}
	return wasm.Func{Type: w.typeIndex(i32s(3), nil), Locals: locals, Body: c}
}
