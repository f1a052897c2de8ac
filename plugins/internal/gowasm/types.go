package gowasm

import (
	"go/types"
	"slices"
)

// sizes lays out every type as Go does on amd64, so that unsafe.Sizeof means the
// same in both builds. A pointer or a length uses the low half of its word.
var sizes = types.SizesFor("gc", "amd64")

// A scalar describes one number. Integers narrower than their valType are always
// held sign- or zero-extended.
type scalar struct {
	typ    valType
	size   uint64
	signed bool
}

var (
	word      = scalar{typ: i32, size: 4} // a pointer, a function or a length
	byteCell  = scalar{typ: i32, size: 1}
	octetCell = scalar{typ: i64, size: 8}
)

// A leaf is one of the scalars that a value flattens to.
type leaf struct {
	scalar
	offset uint64
	blank  bool // within a field named _
	text   bool // half of a string
}

// A shape is what the translation needs to know of a type.
type shape struct {
	size        uint64
	count       uint64 // of leaves
	leaves      []leaf // nil if there are more than maxLeaves
	hasArray    bool
	platform    types.Type // a part whose size or meaning differs between builds
	unsupported types.Type // a part that cannot be translated
}

const (
	maxLeaves  = 128 // in a value that is passed, returned or compared
	bulkLeaves = 16  // beyond which a value is copied as a block of memory
)

func (g *generator) shapeOf(t types.Type) *shape {
	s, ok := g.shapes[t]
	if !ok {
		s = g.computeShape(t)
		g.shapes[t] = s
	}
	return s
}

func (g *generator) computeShape(t types.Type) *shape {
	s := &shape{}
	if _, ok := t.(*types.TypeParam); ok {
		return &shape{unsupported: t}
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		switch {
		case u.Info()&types.IsString != 0:
			s.platform, s.leaves = t, []leaf{{scalar: word, text: true}, {scalar: word, offset: 8, text: true}}
		case u.Info()&(types.IsBoolean|types.IsInteger|types.IsFloat) != 0:
			s.leaves = []leaf{{scalar: scalarOf(t)}}
			if k := u.Kind(); k == types.Int || k == types.Uint || k == types.Uintptr {
				s.platform = t
			}
		default:
			return &shape{unsupported: t}
		}
	case *types.Pointer, *types.Signature:
		s.platform, s.leaves = t, []leaf{{scalar: word}}
	case *types.Slice:
		s.platform, s.leaves = t, []leaf{{scalar: word}, {scalar: word, offset: 8}}
	case *types.Struct:
		for field := range u.Fields() {
			if part := g.shapeOf(field.Type()); part.unsupported != nil {
				return part
			}
		}
		for i, offset := range fieldOffsets(u) {
			s.include(g.shapeOf(u.Field(i).Type()), uint64(offset), 1, u.Field(i).Name() == "_")
		}
	case *types.Array:
		part := g.shapeOf(u.Elem())
		if part.unsupported != nil {
			return part
		}
		s.include(part, 0, uint64(u.Len()), false)
		s.hasArray = true
	default:
		return &shape{unsupported: t}
	}
	s.size, s.count = uint64(sizes.Sizeof(t)), max(s.count, uint64(len(s.leaves)))
	return s
}

// include adds n consecutive values of the given shape at offset.
func (s *shape) include(part *shape, offset, n uint64, blank bool) {
	s.hasArray = s.hasArray || part.hasArray
	if s.platform == nil {
		s.platform = part.platform
	}
	if s.count += n * part.count; s.count > maxLeaves {
		s.leaves = nil
		return
	}
	for i := range n * part.count {
		l := part.leaves[i%part.count]
		l.offset += offset + i/part.count*part.size
		l.blank = l.blank || blank
		s.leaves = append(s.leaves, l)
	}
}

func fieldOffsets(s *types.Struct) []int64 { return sizes.Offsetsof(slices.Collect(s.Fields())) }

// scalarOf describes a boolean or numeric type.
func scalarOf(t types.Type) scalar {
	s := scalar{typ: i32, size: uint64(sizes.Sizeof(t))}
	switch {
	case isBasic(t, types.IsFloat) && s.size == 4:
		s.typ = f32
	case isBasic(t, types.IsFloat):
		s.typ = f64
	case s.size == 8:
		s.typ = i64
	}
	s.signed = isBasic(t, types.IsInteger) && !isBasic(t, types.IsUnsigned)
	return s
}

func isBasic(t types.Type, info types.BasicInfo) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && b.Info()&info != 0
}

// is reports whether the underlying type of t is a T.
func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

// elemOf returns the element type of a pointer, array, slice or string.
func elemOf(t types.Type) types.Type {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return types.Typ[types.Byte]
}

// typeArgs binds the type parameters of a generic function or receiver.
type typeArgs struct {
	params []*types.TypeParam
	args   []types.Type
}

// apply substitutes the arguments for the parameters in t.
func (ta typeArgs) apply(t types.Type) types.Type {
	if len(ta.params) == 0 {
		return t
	}
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		if i := slices.Index(ta.params, t); i >= 0 {
			return ta.args[i]
		}
	case *types.Pointer:
		return types.NewPointer(ta.apply(t.Elem()))
	case *types.Slice:
		return types.NewSlice(ta.apply(t.Elem()))
	case *types.Array:
		return types.NewArray(ta.apply(t.Elem()), t.Len())
	case *types.Struct:
		return types.NewStruct(ta.applyVars(slices.Collect(t.Fields())), nil)
	case *types.Tuple:
		return types.NewTuple(ta.applyVars(slices.Collect(t.Variables()))...)
	case *types.Signature:
		params, results := ta.apply(t.Params()).(*types.Tuple), ta.apply(t.Results()).(*types.Tuple)
		return types.NewSignatureType(nil, nil, nil, params, results, t.Variadic())
	case *types.Named:
		if t.TypeArgs().Len() > 0 {
			// Without validation, Instantiate does not fail.
			instance, _ := types.Instantiate(nil, t.Origin(), ta.applyList(t.TypeArgs()), false)
			return instance
		}
	}
	return t
}

func (ta typeArgs) applyVars(vars []*types.Var) []*types.Var {
	for i, v := range vars {
		vars[i] = types.NewField(v.Pos(), v.Pkg(), v.Name(), ta.apply(v.Type()), v.Embedded())
	}
	return vars
}

func (ta typeArgs) applyList(list *types.TypeList) []types.Type {
	var applied []types.Type
	for t := range list.Types() {
		applied = append(applied, ta.apply(t))
	}
	return applied
}
