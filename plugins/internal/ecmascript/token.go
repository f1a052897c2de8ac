package ecmascript

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

// A token is one word, literal or punctuator.
type token struct {
	kind    kind
	newline bool    // a line ends between the previous token and this one
	escaped bool    // a word that was written with \u escapes
	legacy  legacy  // a number or string that strict code forbids
	op      tree.Op // of an operator
	pos     tree.Pos
	text    string // a word or private name, a string's value, or a number's source
}

type kind uint8

const (
	tEnd kind = iota
	tNumber
	tBigInt
	tString
	tBacktick
	tPrivateName

	tLeftParen
	tRightParen
	tLeftBracket
	tRightBracket
	tLeftBrace
	tRightBrace
	tComma
	tSemicolon
	tColon
	tQuestion
	tQuestionDot
	tDot
	tEllipsis
	tArrow
	tAssign // = and its compounds, told apart by op
	tBinary // an infix operator
	tPrefix // ! ~
	tUpdate // ++ --

	// Words that can be identifiers, at least in sloppy code.
	tName
	tArguments
	tAsync
	tAwait
	tEval
	tGet
	tOf
	tSet
	tImplements // from here to tYield, reserved in strict code
	tInterface
	tLet
	tPackage
	tPrivate
	tProtected
	tPublic
	tStatic
	tYield

	// Reserved words.
	tBreak
	tCase
	tCatch
	tClass
	tConst
	tContinue
	tDebugger
	tDefault
	tDelete
	tDo
	tElse
	tEnum
	tExport
	tExtends
	tFalse
	tFinally
	tFor
	tFunction
	tIf
	tImport
	tIn
	tInstanceof
	tNew
	tNull
	tReturn
	tSuper
	tSwitch
	tThis
	tThrow
	tTrue
	tTry
	tTypeof
	tVar
	tVoid
	tWhile
	tWith
	tEscapedKeyword // serves only as a property name
)

func (k kind) isWord() bool           { return k >= tName }
func (k kind) isIdentifier() bool     { return k >= tName && k <= tYield }
func (k kind) isStrictReserved() bool { return k >= tImplements && k <= tYield }

var keywords = [...]string{
	tArguments: "arguments", tAsync: "async", tAwait: "await", tEval: "eval", tGet: "get", tOf: "of", tSet: "set",
	tImplements: "implements", tInterface: "interface", tLet: "let", tPackage: "package", tPrivate: "private",
	tProtected: "protected", tPublic: "public", tStatic: "static", tYield: "yield",
	tBreak: "break", tCase: "case", tCatch: "catch", tClass: "class", tConst: "const", tContinue: "continue",
	tDebugger: "debugger", tDefault: "default", tDelete: "delete", tDo: "do", tElse: "else", tEnum: "enum",
	tExport: "export", tExtends: "extends", tFalse: "false", tFinally: "finally", tFor: "for",
	tFunction: "function", tIf: "if", tImport: "import", tIn: "in", tInstanceof: "instanceof", tNew: "new",
	tNull: "null", tReturn: "return", tSuper: "super", tSwitch: "switch", tThis: "this", tThrow: "throw",
	tTrue: "true", tTry: "try", tTypeof: "typeof", tVar: "var", tVoid: "void", tWhile: "while", tWith: "with",
}

var keywordOps = [tEscapedKeyword + 1]tree.Op{
	tDelete: tree.Delete, tIn: tree.In, tInstanceof: tree.InstanceOf, tTypeof: tree.TypeOf, tVoid: tree.Void,
}

// keywordsByShape lists the keywords by first letter and length, which leaves
// most identifiers with nothing to be compared to.
var keywordsByShape = func() (table [26][len("instanceof") + 1][3]kind) {
	for k, word := range keywords {
		if word != "" {
			slot := &table[word[0]-'a'][len(word)]
			*slot = [...]kind{kind(k), slot[0], slot[1]}
		}
	}
	return table
}()

// wordKind classifies a word, which is not empty.
func wordKind(word string) kind {
	if letter := word[0] - 'a'; letter < 26 && len(word) < len(keywordsByShape[0]) {
		for _, k := range &keywordsByShape[letter][len(word)] {
			if keywords[k] == word {
				return k
			}
		}
	}
	return tName
}

// legacy names a way of writing a literal that only sloppy code allows.
type legacy uint8

const (
	legacyOctal legacy = iota + 1
	legacyDecimal
	legacyOctalEscape
	legacyDigitEscape
)

var legacyMessages = [...]string{
	legacyOctal:       "Octal literals are not allowed in strict mode",
	legacyDecimal:     "Decimals with leading zeros are not allowed in strict mode",
	legacyOctalEscape: "Octal escape sequences are not allowed in strict mode",
	legacyDigitEscape: `\8 and \9 are not allowed in strict mode`,
}

// precedence is how tightly each infix operator binds; 0 for any other.
var precedence = [256]int8{
	tree.Coalesce: 1, tree.Or: 2, tree.And: 3,
	tree.BitOr: 4, tree.BitXor: 5, tree.BitAnd: 6,
	tree.Equal: 7, tree.NotEqual: 7, tree.StrictEqual: 7, tree.StrictNotEqual: 7,
	tree.Less: 8, tree.LessEqual: 8, tree.Greater: 8, tree.GreaterEqual: 8, tree.In: 8, tree.InstanceOf: 8,
	tree.ShiftLeft: 9, tree.ShiftRight: 9, tree.ShiftRightUnsigned: 9,
	tree.Add: 10, tree.Subtract: 10,
	tree.Multiply: 11, tree.Divide: 11, tree.Remainder: 11,
	tree.Power: 12,
}
