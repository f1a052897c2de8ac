package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
)

// jsonRootShape is the shape of an empty object in JSON.
func jsonRootShape() Shape {
	if isGroovy {
		return realm().groovy.lazyMapShape
	}
	return realm().objectShape
}

// slurpNumber gives what JsonSlurper makes of a well-formed number.
//
//gowasm:noinline
func slurpNumber(start, end uint32) Value {
	switch d := scanNumeral(start, end); {
	case d.unscaled == notSmall:
	case d.scale != 0:
		return d.value()
	case fitsBits(d.unscaled, 32):
		return intValue(int32(d.unscaled))
	default:
		return longValue(d.unscaled)
	}
	text := copyString(start, end-start, 0)
	v := parseDecimal(text)
	for _, c := range text.latin1() {
		if c == '.' || c|0x20 == 'e' || v == thrown {
			return v
		}
	}
	if long := convertNumber(v, ofLong); equality(long, v) == trueValue {
		return long
	}
	return throwAbout(bytecode.RangeError, "the JSON integer %, whose high bits JsonSlurper would drop", text.value(), undefined)
}

// writeGroovyJSON is $writeJSON(value, forHost), which writes as JsonOutput does. It
// gives null on meeting anything but lists, records and values with a fixed text.
func writeGroovyJSON(c call) Value {
	w := jsonWriter{indent: realm().empty}
	if c.arg(1) == trueValue {
		w.mode = forHost
	}
	if !w.groovy(c.arg(0), 0) {
		return null
	}
	return w.result()
}

func (w *jsonWriter) groovy(v Value, depth uint32) bool {
	switch k := v.groovyKind(); {
	case (k == ofDouble || k == ofFloat) && !(math.Abs(v.toDouble()) <= math.MaxFloat64), depth > maxJSONDepth:
		return false
	case k == ofCharacter || v.fixedText() != 0:
		w.quoteForGroovy(groovyText(v))
	case k <= ofNull:
		w.addGroovy(v)
	case v.isObject() && !w.enter(v.object(), depth+1):
		return false
	case v.is(kindArray):
		w.addByte('[')
		for i, element := range v.array().values() {
			if w.separate(i == 0, 0); !w.groovy(element, depth+1) {
				return false
			}
		}
		w.addByte(']')
	case k == ofRecord:
		return w.groovyRecord(v.object(), depth+1)
	default:
		return false
	}
	return true
}

func (w *jsonWriter) groovyRecord(o Object, depth uint32) bool {
	w.addByte('{')
	first := true
	for i := range o.shape().count() {
		if key := o.shape().entry(i).key; key != 0 {
			w.separate(first, 0)
			w.quoteForGroovy(key.value().string())
			if w.addByte(':'); !w.groovy(o.slot(i), depth) {
				return false
			}
			first = false
		}
	}
	w.addByte('}')
	return true
}

// quoteForGroovy escapes all but ASCII, unless the host is to read the text.
func (w *jsonWriter) quoteForGroovy(s String) {
	if w.mode == forHost {
		w.quote(s)
		return
	}
	w.addByte('"')
	for i := range s.length() {
		if c := s.unit(i); c < ' ' || c > '~' || c == '"' || c == '\\' {
			w.escape(c)
		} else {
			w.addByte(byte(c))
		}
	}
	w.addByte('"')
}
