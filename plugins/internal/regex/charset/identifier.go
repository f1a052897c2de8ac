package charset

import "unicode"

// IsIdentifierStart reports whether r can begin a JavaScript identifier or the
// name of a group.
func IsIdentifierStart(r rune) bool {
	return r == '$' || r == '_' ||
		unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) && !unicode.Is(unicode.Pattern_Syntax, r)
}

// IsIdentifierPart reports whether r can follow the start of an identifier.
func IsIdentifierPart(r rune) bool {
	return IsIdentifierStart(r) || r == '\u200C' || r == '\u200D' ||
		unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
}
