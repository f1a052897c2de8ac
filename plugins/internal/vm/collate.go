package vm

// Comparing by locale is mostly sorting Western names, which is done here. The host
// does the rest.

// A collation is a set of options, as the host's Collator gives them.
type collation uint32

const (
	byAccent collation = 1 << iota
	byCase
	byValue   // of runs of digits
	asciiOnly // the locale has its own order for some letter of Latin-1
)

func installCollation() {
	homeOf("StringPrototype").method("localeCompare", 1, localeCompare)
	homeOf("intrinsics").method("collate", 3, func(c call) Value {
		return collate(c.arg(0).string(), c.arg(1).string(), collation(c.arg(2)))
	})
}

func localeCompare(c call) Value {
	if b, a := c.arg(0), c.this(); c.count == 1 && a.isString() && b.isString() {
		if order := collate(a.string(), b.string(), byAccent|byCase); order != undefined {
			return order
		}
	}
	return c.fallBack("localeCompare")
}

// asciiRanks has the place of each character from the space on. The order is
//
//	space _ - , ; : ! ? . ' " ( ) [ ] { } @ * / \ & # % ` ^ + < = > | ~ $ digits letters
const asciiRanks = "#)-9C:8,./5=&%+6DEFGHIJKLM('>?@*4NOPQRSTUVWXYZ[]^_abcdefghi071<$;NOPQRSTUVWXYZ[]^_abcdefghi2A3B"

// For the characters from U+00C0 on: the letter in each, or else a control character,
// and the place of its accent.
const (
	latin1Letters = "AAAAAA\x00CEEEEIIII\x00NOOOOO\x00OUUUUY\x00\x00aaaaaa\x00ceeeeiiii\x00nooooo\x00ouuuuy\x00y"
	latin1Accents = "21365408213521350621365072135105"
)

// plainLetter takes the accent off. It gives less than a space for what is left to the host.
//
//gowasm:inline
func plainLetter(unit uint32, options collation) uint32 {
	if unit < 0x7F {
		return unit
	} else if unit-0xC0 < 0x40 && options&asciiOnly == 0 {
		return uint32(latin1Letters[unit-0xC0])
	}
	return 0
}

func accentRank(unit uint32) int32 {
	if unit < 0xC0 {
		return '0'
	}
	return int32(latin1Accents[unit&31])
}

// collate gives -1, 0 or 1, or undefined. Letters decide, or else the first
// difference of accent, or else the first of case.
//
//gowasm:noinline
func collate(s, t String, options collation) Value {
	a, b := units{s.data(), s.shift(), s.length()}, units{t.data(), t.shift(), t.length()}
	var accents, cases int32
	for a.count > 0 && b.count > 0 {
		x, y := a.at(0), b.at(0)
		if options&byValue != 0 && (x-'0' <= 9 && y-'0' <= 9 || x > 0xFF) {
			var order Value
			if order, a, b = compareNumerals(a, b); order != 0 {
				return order
			}
			continue
		}
		if a, b = a.after(1), b.after(1); x == y {
			continue
		}
		p, q := plainLetter(x, options), plainLetter(y, options)
		if min(p, q) < ' ' {
			return undefined
		}
		if order := int32(asciiRanks[p-' ']) - int32(asciiRanks[q-' ']); order != 0 {
			return signOf(order)
		}
		if accents == 0 && options&byAccent != 0 {
			accents = accentRank(x) - accentRank(y)
		}
		if cases == 0 && options&byCase != 0 {
			cases = int32(q - p)
		}
	}
	switch {
	case a.count > 0 && plainLetter(a.at(0), options) < ' ', b.count > 0 && plainLetter(b.at(0), options) < ' ':
		return undefined // the rest may count for nothing
	case a.count != b.count:
		return signOf(int32(a.count - b.count))
	case accents != 0:
		return signOf(accents)
	}
	return signOf(cases)
}

func signOf(n int32) Value { return intValue(min(max(n, -1), 1)) }

// units are what is left of a string.
type units struct{ data, shift, count uint32 }

func (u units) at(i uint32) uint32   { return unitAt(u.data, u.shift, i) }
func (u units) after(n uint32) units { return units{u.data + n<<(u.shift&1), u.shift, u.count - n} }

// numeral skips leading zeros, and counts the digits after them. It is unsure if
// digits of another script may follow.
//
//gowasm:noinline
func (u units) numeral() (_ units, length uint32, isSure bool) {
	for u.count > 0 && u.at(0) == '0' {
		u = u.after(1)
	}
	for length < u.count && u.at(length)-'0' <= 9 {
		length++
	}
	return u, length, length == u.count || u.at(length) <= 0xFF
}

// compareNumerals also gives what follows them, if they are equal.
//
//gowasm:noinline
func compareNumerals(a, b units) (order Value, _, _ units) {
	a, aLength, aIsSure := a.numeral()
	b, bLength, bIsSure := b.numeral()
	if !aIsSure || !bIsSure {
		return undefined, a, b
	}
	difference := int32(aLength - bLength)
	for i := uint32(0); difference == 0 && i < aLength; i++ {
		difference = int32(a.at(i) - b.at(i))
	}
	return signOf(difference), a.after(aLength), b.after(bLength)
}
