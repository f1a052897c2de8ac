package vm

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

// encodeURI is encodeURIComponent, or with the variant 1 encodeURI.
func encodeURI(c call) Value {
	// Each has a bit for each character that stays, counting from 0 or from 64.
	kept := [2]uint64{0x03FF_6782_0000_0000, 0x47FF_FFFE_87FF_FFFE} // letters, digits and -_.!~*'()
	if c.variant() != 0 {
		kept[0], kept[1] = kept[0]|0xAC00_9858_0000_0000, kept[1]|1 // ;/?:@&=+$,#
	}
	s := c.string(0)
	var text, encoded builder
	for i := uint32(0); i < s.length(); {
		codePoint, size := s.codePoint(i)
		if i += size; codePoint&^0x7FF == 0xD800 {
			return throwAbout(bytecode.URIError, "URI malformed", undefined, undefined)
		}
		text.addUTF8(codePoint)
	}
	utf8 := text.finish()
	if utf8 == thrown {
		return utf8
	}
	for _, b := range utf8.string().latin1() {
		if b < 0x80 && kept[b>>6]>>(b&63)&1 != 0 {
			encoded.addByte(b)
			continue
		}
		const digits = "0123456789ABCDEF"
		encoded.addByte('%')
		encoded.addByte(digits[b>>4])
		encoded.addByte(digits[b&15])
	}
	return encoded.finish()
}
