package vm

import "github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"

const lowBits = 0x0101010101010101

// bytesBetween sets the high bit of each byte whose other seven lie in a range.
//
//gowasm:inline
func bytesBetween(word, low, high uint64) uint64 {
	word &^= highBits
	return (word + (0x80-low)*lowBits) &^ (word + (0x7F-high)*lowBits) & highBits
}

// changeCase maps the letters of Latin-1, a word at a time. A text that may have
// other letters goes to the host.
func changeCase(s String, upper bool) Value {
	var flip uint64 // makes small letters look like capitals
	if upper {
		flip = 0x20 * lowBits
	}
	from, shift, size := s.data(), s.shift(), s.length()<<s.shift()
	result := newString(s.length(), shift)
	to := result.at().data
	for i := uint32(0); i < size; i += 8 {
		word := wordAt(from + i)
		if size-i < 8 {
			word &= 1<<((size-i)*8&63) - 1
		}
		latin1 := word
		if shift != 0 && word&0xFF00FF00FF00FF00 != 0 {
			for lane := uint32(0); lane < 64; lane += 16 {
				if unit := uint32(word>>lane) & 0xFFFF; isCaseless(unit) {
					latin1 &^= 0xFFFF << lane
				} else if unit > 0xFF {
					return changeCaseInHost(s, upper)
				}
			}
		}
		letters := bytesBetween(latin1^flip, 'A', 'Z') &^ latin1
		if latin1&highBits != 0 {
			// The capitals of µ, ß and ÿ are no letters of Latin-1.
			if upper && latin1&(bytesBetween(latin1, 'µ'&0x7F, 'µ'&0x7F)|bytesBetween(latin1|flip, 'ÿ'&0x7F, 'ÿ'&0x7F)) != 0 {
				return changeCaseInHost(s, upper)
			}
			letters |= latin1 & bytesBetween(latin1^flip, 'À'&0x7F, 'Þ'&0x7F) &^ bytesBetween(latin1^flip, '×'&0x7F, '×'&0x7F)
		}
		*linear.At[uint64](to + i) = word ^ letters>>2
	}
	return result.value()
}

// isCaseless holds for the blocks that most often make a text wide: punctuation,
// symbols, the scripts of East Asia, and emoji.
func isCaseless(unit uint32) bool {
	return unit >= 0x2000 && (unit < 0x2100 || unit >= 0x2190 && unit < 0x2400 || unit >= 0x2500 && unit < 0x2C00 ||
		unit >= 0x2E00 && unit < 0xA640 || unit >= 0xAC00 && unit < 0xD800 ||
		unit >= 0xD83C && unit < 0xFB00 || unit >= 0xFE00 && unit < 0xFF21)
}

func changeCaseInHost(s String, upper bool) Value {
	return callLibrary("convertText", 3, named("changeCase").value(), s.value(), boolValue(upper))
}
