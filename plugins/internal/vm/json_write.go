package vm

// A jsonWriter writes plain data as UTF-8. Its methods give trueValue, falseValue
// for a value that JSON leaves out, thrown, or absent on meeting something that would
// run a script: a toJSON, a getter or a proxy. The library then makes plain data of
// the value, with the scripts run in their proper order, and tries again.
type jsonWriter struct {
	builder
	indent String
	mode   jsonMode
	plain  Shape  // the last shape that was found to have no toJSON
	open   Vector // the containers that are being written, outermost first
}

type jsonMode uint32

const (
	forHost    jsonMode = 1 << iota // BigInts are their digits, and the result is Bytes
	afterHooks                      // the library has been through the value, and made lists of its objects: see members
)

// writeJSON is $writeJSON(value, indent, jsonMode). It gives null in place of absent.
func writeJSON(c call) Value {
	w := jsonWriter{indent: c.string(1), mode: jsonMode(c.arg(2))}
	switch result := w.value(c.arg(0), 0); result {
	case thrown:
		return result
	case absent:
		return null
	case falseValue:
		return undefined
	}
	return w.result()
}

func (w *jsonWriter) result() Value {
	text := w.finish()
	if text == thrown {
		return text
	}
	if w.mode&forHost == 0 {
		return fromUTF8(text.string())
	}
	cell := uint32(text) + stringCellSize - sizedCellSize // the string's end makes a cell of its own
	store(cell, Value(text.string().length())<<32|Value(kindBytes))
	return Bytes(cell).value()
}

func (w *jsonWriter) value(v Value, depth uint32) Value {
	switch {
	case v.isString():
		w.quote(v.string())
	case v.isInt() || v.isDouble() && v.double()-v.double() == 0:
		w.addNumber(v)
	case v.isObject():
		return w.container(v.object(), depth+1)
	case v == trueValue:
		w.addText("true")
	case v == falseValue:
		w.addText("false")
	case v == null || v.isDouble():
		w.addText("null")
	case !v.isBigInt():
		return falseValue
	case w.hasHook(realm().bigIntPrototype):
		return absent
	case w.mode&forHost == 0:
		return throwType("Do not know how to serialize a BigInt")
	default:
		w.add(primitiveString(v))
	}
	return trueValue
}

func (w *jsonWriter) hasHook(o Object) bool {
	if w.mode&afterHooks != 0 || o.shape() == w.plain {
		return false
	}
	holder, _, _ := o.lookup(realm().toJSON)
	if holder == 0 {
		w.plain = o.shape()
	}
	return holder != 0
}

// enter notes o as the container at a depth. It reports false for a cycle: at once
// if that closes near the top, and otherwise by twice its depth, as Floyd's method does.
func (w *jsonWriter) enter(o Object, depth uint32) bool {
	if w.open == 0 {
		w.open = newVector(8)
	} else if depth > w.open.length() {
		w.open = w.open.grown(depth*2, depth-1)
	}
	for i := range min(depth-1, 4) {
		if w.open.get(i) == o.value() {
			return false
		}
	}
	w.open.set(depth-1, o.value())
	return depth == 1 || w.open.get(depth/2-1) != o.value()
}

// container leaves it to the library to refuse a cycle or too great a depth.
//
//gowasm:noinline
func (w *jsonWriter) container(o Object, depth uint32) Value {
	switch k := o.kind(); {
	case o.isPlainDate():
		w.addByte('"')
		w.addISOTime(o.field(0))
		w.addByte('"')
		return trueValue
	case w.hasHook(o) || k == kindWrapper || k == kindStringObject || depth > maxJSONDepth || !w.enter(o, depth):
		return absent
	case o.has(callable):
		return falseValue
	case k == kindArray && w.mode&afterHooks != 0 && o.prototype() == 0:
		return w.members(Array(o).values(), depth)
	case k == kindArray:
		return w.array(Array(o), depth)
	}
	return w.object(o, depth)
}

func (w *jsonWriter) array(a Array, depth uint32) Value {
	if !a.isReadable() && w.mode&afterHooks == 0 {
		return absent
	}
	w.addByte('[')
	for i, v := range a.values() {
		w.separate(i == 0, depth)
		if result := w.value(v, depth); result == falseValue {
			w.addText("null")
		} else if result != trueValue {
			return result
		}
	}
	return w.close(']', a.length() == 0, depth)
}

func (w *jsonWriter) object(o Object, depth uint32) Value {
	s := o.shape()
	count, keys := s.count(), Array(0)
	if o.kind() < kindOrdinary || s.has(indexed) { // the slots are not all, or not in order
		keys = o.ownKeys(stringKeys | enumerableOnly)
		count = keys.length()
	}
	w.addByte('{')
	empty := true
	for i := range count {
		var key Key
		var v Value
		var a attributes
		if keys != 0 {
			key = Key(keys.get(i))
			v, a = o.own(key)
		} else {
			key, a, v = s.entry(i).key, s.entry(i).attributes(), o.slot(i)
		}
		if key == 0 || a&enumerable == 0 || key.isSymbol() || v == undefined || v.isSymbol() {
			continue
		}
		if a&accessor != 0 || v.isCallable() && w.hasHook(v.object()) {
			return absent
		}
		if v.isCallable() {
			continue
		}
		if result := w.member(key.value().string(), v, empty, depth); result != trueValue {
			return result
		}
		empty = false
	}
	return w.close('}', empty, depth)
}

// members writes an object that the library has given as a list with no prototype:
// each key that JSON keeps, followed by its value.
func (w *jsonWriter) members(list []Value, depth uint32) Value {
	w.addByte('{')
	for i := 0; i < len(list); i += 2 {
		if result := w.member(list[i].string(), list[i+1], i == 0, depth); result != trueValue {
			return result
		}
	}
	return w.close('}', len(list) == 0, depth)
}

//gowasm:inline
func (w *jsonWriter) member(name String, v Value, first bool, depth uint32) Value {
	w.separate(first, depth)
	w.quote(name)
	if w.addByte(':'); w.indent.length() != 0 {
		w.addByte(' ')
	}
	return w.value(v, depth)
}

func (w *jsonWriter) separate(first bool, depth uint32) {
	if !first {
		w.addByte(',')
	}
	if w.indent.length() != 0 {
		w.newLine(depth)
	}
}

func (w *jsonWriter) close(bracket byte, empty bool, depth uint32) Value {
	if !empty && w.indent.length() != 0 {
		w.newLine(depth - 1)
	}
	w.addByte(bracket)
	return trueValue
}

//gowasm:noinline
func (w *jsonWriter) newLine(depth uint32) {
	w.addByte('\n')
	for range depth {
		w.addAsUTF8(w.indent)
	}
}

//gowasm:noinline
func (w *jsonWriter) quote(s String) {
	data, length := s.data(), s.length()
	w.reserve(length + 2)
	w.addByte('"')
	for i := uint32(0); i < length; {
		if !s.isWide() {
			n := plainLength(data+i, length-i)
			w.addUnits(data+i, 0, n)
			if i += n; i == length {
				break
			}
		}
		c, size := s.codePoint(i)
		if i += size; c < ' ' || c == '"' || c == '\\' || c&^0x7FF == 0xD800 {
			w.escape(c)
		} else {
			w.addUTF8(c)
		}
	}
	w.addByte('"')
}

func (w *jsonWriter) escape(c uint32) {
	w.addByte('\\')
	for i := range len(jsonEscaped) {
		if uint32(jsonEscaped[i]) == c {
			w.addByte(jsonEscapes[i])
			return
		}
	}
	w.addByte('u')
	for shift := 12; shift >= 0; shift -= 4 {
		w.addByte("0123456789abcdef"[c>>shift&15])
	}
}
