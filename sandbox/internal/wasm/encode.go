package wasm

import (
	"encoding/binary"
	"slices"
)

// Encode writes m in the binary format.
func (m *Module) Encode() []byte {
	out := append(make([]byte, 0, m.sizeHint()), header...)
	out = appendSection(out, typeSection, m.Types, func(b []byte, t FuncType) []byte {
		return appendSized(appendSized(append(b, funcTypeTag), t.Params), t.Results)
	})
	out = appendSection(out, importSection, m.Imports, func(b []byte, i Import) []byte {
		return appendU32(append(appendSized(appendSized(b, i.Module), i.Name), byte(FuncKind)), i.Type)
	})
	out = appendSection(out, functionSection, m.Funcs, func(b []byte, f Func) []byte { return appendU32(b, f.Type) })
	out = appendSection(out, tableSection, m.Tables, func(b []byte, t Table) []byte {
		return appendLimits(append(b, t.Type), t.Limits)
	})
	if m.Memory != nil {
		out = appendSection(out, memorySection, []Limits{*m.Memory}, appendLimits)
	}
	out = appendSection(out, globalSection, m.Globals, appendGlobal)
	out = appendSection(out, exportSection, m.Exports, func(b []byte, e Export) []byte {
		return appendU32(append(appendSized(b, e.Name), byte(e.Kind)), e.Index)
	})
	if m.Start != nil {
		out = appendSized(append(out, startSection), appendU32(nil, *m.Start))
	}
	out = appendSection(out, elementSection, m.Elements, appendElement)
	if len(m.Data) > 0 {
		out = appendSized(append(out, dataCountSection), appendU32(nil, uint32(len(m.Data))))
	}
	out = appendSection(out, codeSection, m.Funcs, appendBody)
	out = appendSection(out, dataSection, m.Data, func(b []byte, d Data) []byte {
		if b = append(b, byte(d.Mode)); d.Mode == Active {
			b = appendOffset(b, d.Offset)
		}
		return appendSized(b, d.Bytes)
	})
	if len(m.Names) > 0 {
		names := appendSection(appendSized(nil, "name"), functionNames, m.Names, func(b []byte, n Name) []byte {
			return appendSized(appendU32(b, n.Func), n.Text)
		})
		out = appendSized(append(out, customSection), names)
	}
	return out
}

func (m *Module) sizeHint() int {
	const perItem = 32
	size := 1 << 10
	for _, f := range m.Funcs {
		size += len(f.Body) + perItem
	}
	for _, d := range m.Data {
		size += len(d.Bytes) + perItem
	}
	return size
}

func appendSection[T any](b []byte, id byte, items []T, appendItem func([]byte, T) []byte) []byte {
	if len(items) == 0 {
		return b
	}
	start := len(b) + 1
	b = appendList(append(b, id), items, appendItem)
	return slices.Insert(b, start, appendU32(nil, uint32(len(b)-start))...)
}

func appendList[T any](b []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	b = appendU32(b, uint32(len(items)))
	for _, item := range items {
		b = appendItem(b, item)
	}
	return b
}

func appendSized[T string | []byte](b []byte, data T) []byte {
	return append(appendU32(b, uint32(len(data))), data...)
}

func appendU32(b []byte, n uint32) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendSigned(b []byte, n int64) []byte {
	for ; n < -64 || n > 63; n >>= 7 {
		b = append(b, byte(n)|0x80)
	}
	return append(b, byte(n)&0x7f)
}

func appendLimits(b []byte, l Limits) []byte {
	if l.HasMax {
		return appendU32(appendU32(append(b, 1), l.Min), l.Max)
	}
	return appendU32(append(b, 0), l.Min)
}

func appendOffset(b []byte, offset uint32) []byte { return Code(b).I32(int32(offset)).Op(End) }

func appendRef(b []byte, t ValueType, ref Ref) []byte {
	if ref == Null {
		return Code(b).Op(RefNull, uint32(t)).Op(End)
	}
	return Code(b).Op(RefFunc, ref).Op(End)
}

func appendGlobal(b []byte, g Global) []byte {
	if b = append(b, g.Type, 0); g.Mutable {
		b[len(b)-1] = 1
	}
	if IsRef(g.Type) {
		return appendRef(b, g.Type, g.Ref)
	}
	return Code(b).Append(g.Init).Op(End)
}

func appendElement(b []byte, e Element) []byte {
	flags := len(b)
	if e.Mode == Active {
		b = appendOffset(appendU32(append(b, elementHasTable), e.Table), e.Offset)
	} else {
		b = append(b, byte(e.Mode))
	}
	if e.Type == FuncRef && !slices.Contains(e.Refs, Null) {
		return appendList(append(b, byte(FuncKind)), e.Refs, appendU32)
	}
	b[flags] |= elementHasExprs
	return appendList(append(b, e.Type), e.Refs, func(b []byte, ref Ref) []byte { return appendRef(b, e.Type, ref) })
}

func appendBody(b []byte, f Func) []byte {
	locals := appendList(nil, f.Locals, func(b []byte, l Locals) []byte { return append(appendU32(b, l.Count), l.Type) })
	b = appendU32(b, uint32(len(locals)+len(f.Body)))
	return append(append(b, locals...), f.Body...)
}
