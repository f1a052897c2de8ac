package ecmascript_test

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// dump writes a tree as nested lists, without positions and zero fields.
func dump(node any) string {
	switch node := node.(type) {
	case nil:
		return "_"
	case *tree.Name:
		if node.Parenthesized {
			return "(" + node.Name + ")"
		}
		return node.Name
	case *tree.Number:
		return fmt.Sprint(node.Value)
	case *tree.BigInt:
		return node.Value.String() + "n"
	case *tree.String:
		return dump(node.Value)
	case *tree.Regexp:
		return fmt.Sprintf("Regexp(%q flags=%d)", node.Compiled.String(0), node.Compiled.Int(1))
	case *tree.ExprStmt:
		return dump(node.Value)
	case tree.Op:
		return node.String()
	case string:
		return fmt.Sprintf("%q", node)
	}
	value := reflect.Indirect(reflect.ValueOf(node))
	var parts []string
	if value.Kind() == reflect.Slice {
		for i := range value.Len() {
			parts = append(parts, dump(value.Index(i).Interface()))
		}
		return "[" + strings.Join(parts, " ") + "]"
	}
	for info, field := range value.Fields() {
		switch {
		case field.IsZero(), info.Name == "Pos", info.Name == "Source":
		case field.Kind() == reflect.Bool:
			parts = append(parts, info.Name)
		case field.Kind() == reflect.Uint8 && info.Name != "Op":
			parts = append(parts, fmt.Sprint(info.Name, "=", field.Uint()))
		default:
			parts = append(parts, dump(field.Interface()))
		}
	}
	return value.Type().Name() + "(" + strings.Join(parts, " ") + ")"
}

// walk visits every node below value, and returns the height of the tree.
func walk(value reflect.Value, visit func(tree.Node)) (height int) {
	switch value.Kind() {
	case reflect.Interface:
		return walk(value.Elem(), visit)
	case reflect.Pointer:
		if node, ok := value.Interface().(tree.Node); ok && !value.IsNil() {
			visit(node)
			return 1 + walk(value.Elem(), visit)
		}
	case reflect.Slice:
		for i := range value.Len() {
			height = max(height, walk(value.Index(i), visit))
		}
	case reflect.Struct:
		for i := range value.NumField() {
			height = max(height, walk(value.Field(i), visit))
		}
	}
	return height
}
