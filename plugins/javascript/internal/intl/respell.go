package intl

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// x/text has the order of Unicode 6.2, and little of the Chinese and Japanese ones.
// So text is first respelled in characters that it orders rightly. The trick is that
// private-use characters sort last, by number: a letter followed by one of them comes
// after all words that start with that letter, and before the next letter.

// rank is the nth of those characters.
func rank(n int) rune { return 0xF0000 + rune(n) }

const lastRank = 0xFFFD

// accentsInOrder have two bytes each.
const accentsInOrder = "\u0301\u0300\u0306\u0302\u030C\u030A\u0308\u030B\u0303"

// runs are characters, where x-y stands for those from x to y.
type runs string

func (r runs) all() iter.Seq[rune] {
	return func(yield func(rune) bool) {
		var next rune // where the run that is open goes on
		isOpen := false
		for _, c := range r {
			if c == '-' {
				isOpen = true
				continue
			}
			if !isOpen {
				next = c
			}
			for isOpen = false; next <= c; next++ {
				if !yield(next) {
					return
				}
			}
		}
	}
}

// A collationTable tells how x/text differs from Node, for all but ASCII and Han.
type collationTable struct {
	Agreed    runs            `json:"agreed"`
	Ignorable runs            `json:"ignorable"`
	Moved     map[string]runs `json:"moved"` // in order, by the character that they follow
	LastDigit string          `json:"lastDigit"`
	LastLatin string          `json:"lastLatin"`
}

type respellings struct {
	agreed                  [0x20000 / 8]byte
	changed                 map[rune]string
	afterDigits, afterLatin string // put before a character, they move it there
}

func (r *respellings) agrees(c rune) bool {
	return int(c/8) < len(r.agreed) && r.agreed[c/8]>>(c%8)&1 != 0
}

var rootRespellings = sync.OnceValue(func() *respellings {
	table := load[collationTable]("common/collation")
	r := &respellings{
		afterDigits: table.LastDigit + string(rank(lastRank)),
		afterLatin:  table.LastLatin + string(rank(lastRank)),
		changed:     map[rune]string{'Đ': "D\u0335", 'đ': "d\u0335", 'Ħ': "H\u0335", 'ħ': "h\u0335", 'Ł': "L\u0335", 'ł': "l\u0335"},
	}
	for plain, curly := range map[string]string{`'`: "‘’‚‛׳", `"`: "“”„‟⹂〝〞〟״"} { // which count as accented forms
		for i, c := range []rune(curly) {
			r.changed[c] = plain + accentsInOrder[2*i:2*i+2]
		}
	}
	for c := range table.Agreed.all() {
		r.agreed[c/8] |= 1 << (c % 8)
	}
	for c := range table.Ignorable.all() {
		r.changed[c] = ""
	}
	for anchor, followers := range table.Moved {
		n := 0
		for c := range followers.all() {
			r.changed[c], n = anchor+string(rank(n)), n+1
		}
	}
	return r
})

// The unified ideographs whose order is known.
const firstHan, lastHan = 0x4E00, 0x9FEF

type hanRanks [lastHan - firstHan + 1]uint16

func hanOrder(language string) func() *hanRanks {
	return sync.OnceValue(func() *hanRanks {
		ranks, n := new(hanRanks), uint16(0)
		for c := range load[runs]("common/han-" + language).all() {
			ranks[c-firstHan], n = n, n+1
		}
		return ranks
	})
}

var byRadical, byJISCode, byPinyin = hanOrder("en"), hanOrder("ja"), hanOrder("zh")

func (c *Collator) respell(text string, w *weigher) (string, error) {
	text = plainDigits(norm.NFC.String(text), c.Numeric)
	switch c.language {
	case "es":
		text = spanishLetters().Replace(text)
	case "zh":
		text = pinyinTones(text)
	case "ja":
		text = plainKana(text)
	}
	if c.IgnorePunctuation {
		text = strings.Map(w.withoutPunctuation, text)
	}
	var out strings.Builder
	out.Grow(2 * len(text))
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if c.Numeric && isASCIIDigit(r) { // a longer number is a larger one
			size = len(text) - len(strings.TrimLeftFunc(text, isASCIIDigit))
			digits := cmp.Or(strings.TrimLeft(text[:size], "0"), "0")
			out.WriteString("0" + string(rank(len(digits))) + digits)
		} else if !c.respellRune(&out, r) {
			return "", unsupported("character %U in text to collate", r)
		}
		text = text[size:]
	}
	return out.String(), nil
}

// respellRune reports false for a character whose place is not known.
func (c *Collator) respellRune(out *strings.Builder, r rune) bool {
	if r < utf8.RuneSelf || r == afterN && c.language == "es" {
		out.WriteRune(r)
		return true
	}
	root := rootRespellings()
	isHan, order := r >= firstHan && r <= lastHan, byRadical
	if c.language == "zh" && isHan {
		order = byPinyin
		out.WriteString(root.afterDigits)
	} else if c.language == "ja" && (isHan || unicode.In(r, unicode.Hiragana, unicode.Katakana) && unicode.Is(unicode.Lo, r)) {
		order = byJISCode
		out.WriteString(root.afterLatin)
	}
	if isHan {
		out.WriteRune(rank(int(order()[r-firstHan])))
		return true
	}
	if changed, ok := root.changed[r]; ok {
		out.WriteString(changed)
		return true
	}
	if root.agrees(r) {
		out.WriteRune(r)
		return true
	}
	// x/text has some accented letters as letters of their own, unless a joiner parts them.
	parts := []rune(norm.NFD.String(string(r)))
	out.WriteString(string(parts[0]) + "\u034F" + string(parts[1:]))
	return root.agrees(parts[0])
}

func isASCIIDigit(r rune) bool { return r >= '0' && r <= '9' }

// plainDigits writes the digits of other scripts in ASCII, and on request variants such
// as the wide ones too. Each set of digits is whole and starts at zero.
func plainDigits(text string, withVariants bool) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf || !unicode.IsDigit(r) || !withVariants && !norm.NFKD.IsNormalString(string(r)) {
			return r
		}
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}, text)
}

const afterN = '\U000F0000'

var spanishLetters = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("ñ", "n"+string(afterN), "Ñ", "N"+string(afterN))
})

// pinyinTones puts the four tones of a vowel in their order, and before the bare
// vowel, by giving each of the five an accent.
func pinyinTones(text string) string {
	const tones = "\u0304\u0301\u030C\u0300"
	var out strings.Builder
	var last rune
	for text = norm.NFD.String(text); text != ""; {
		r, size := utf8.DecodeRuneInString(text)
		out.WriteRune(r)
		isVowel := strings.ContainsRune("aeiouAEIOU", r) || r == '\u0308' && last|0x20 == 'u'
		if text, last = text[size:], r; !isVowel {
			continue
		}
		next, _ := utf8.DecodeRuneInString(text)
		tone := strings.IndexRune(tones, next)
		if tone < 0 {
			tone = len(tones)
		} else {
			text = text[2:]
		}
		out.WriteString(accentsInOrder[tone : tone+2])
	}
	return norm.NFC.String(out.String())
}

// plainKana writes katakana and other widths as Japanese counts them, which is as
// hiragana, and a length mark as the vowel that it draws out.
func plainKana(text string) string {
	var out []rune
	for _, r := range norm.NFC.String(width.Fold.String(text)) {
		if r >= 'ァ' && r <= 'ヶ' {
			r += 'ぁ' - 'ァ'
		}
		if strings.ContainsRune("ゝゞヽヾ", r) && len(out) > 0 && unicode.Is(unicode.Hiragana, out[len(out)-1]) {
			r = repeatedKana(out[len(out)-1], r == 'ゞ' || r == 'ヾ')
		}
		if r == 'ー' && len(out) > 0 {
			if row := slices.IndexFunc(kanaByVowel[:], func(kana string) bool { return strings.ContainsRune(kana, out[len(out)-1]) }); row >= 0 {
				r, _ = utf8.DecodeRuneInString(kanaByVowel[row])
			}
		}
		out = append(out, r)
	}
	return string(out)
}

func repeatedKana(kana rune, isVoiced bool) rune {
	plain := []rune(norm.NFD.String(string(kana)))[0]
	if !isVoiced {
		return plain
	}
	return []rune(norm.NFC.String(string(plain) + "\u3099"))[0]
}

var kanaByVowel = [...]string{
	"ぁあかがさざただなはばぱまゃやらゎわゕ",
	"ぃいきぎしじちぢにひびぴみりゐ",
	"ぅうくぐすずっつづぬふぶぷむゅゆるゔ",
	"ぇえけげせぜてでねへべぺめれゑゖ",
	"ぉおこごそぞとどのほぼぽもょよろを",
}
