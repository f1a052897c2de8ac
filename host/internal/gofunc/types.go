package gofunc

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
)

var (
	jsonMarshaler   = reflect.TypeFor[json.Marshaler]()
	jsonUnmarshaler = reflect.TypeFor[json.Unmarshaler]()
	textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()
)

// custom reports whether a type has its own JSON form.
func custom(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	return p.Implements(jsonMarshaler) || p.Implements(jsonUnmarshaler) || p.Implements(textUnmarshaler)
}

// visit calls f for t and each type that encoding/json reaches from it.
func visit(t reflect.Type, seen map[reflect.Type]bool, f func(reflect.Type)) {
	if t == nil || seen[t] {
		return
	}
	seen[t] = true
	if f(t); reflect.PointerTo(t).Implements(jsonUnmarshaler) {
		return
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		visit(t.Elem(), seen, f)
	case reflect.Struct:
		for field := range t.Fields() {
			if (field.IsExported() || field.Anonymous) && field.Tag.Get("json") != "-" {
				visit(field.Type, seen, f)
			}
		}
	}
}

// checkJSON refuses types that hold something with no JSON form.
func checkJSON(types ...reflect.Type) (err error) {
	for _, root := range types {
		visit(root, map[reflect.Type]bool{}, func(t reflect.Type) {
			switch t.Kind() {
			case reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
				if !custom(t) {
					err = fmt.Errorf("uses the type %v, but JSON cannot hold a %v", root, t)
				}
			}
		})
	}
	return err
}
