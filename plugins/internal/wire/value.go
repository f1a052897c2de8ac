// Package wire is the form in which values cross between the host and the VM:
// the constants of compiled code, and the arguments and results of services.
//
// A value is a Head and then its payload, padded to a multiple of 8 bytes.
package wire

import "math/big"

// A Value is nil for undefined, or one of this package's value types.
type Value interface{ appendTo(b []byte) []byte }

// The value types.
type (
	// Null is null.
	Null struct{}
	// Bool is true or false.
	Bool bool
	// Number is a double.
	Number float64
	// String is text in WTF-8, which is UTF-8 that can also hold lone surrogates.
	String string
	// BigInt is an integer of any size.
	BigInt struct{ *big.Int }
	// Bytes is raw data. The library can only hand it on to built-ins and services.
	Bytes []byte
	// List is an array.
	List []Value
	// Encoded is a value as Append has written it.
	Encoded []byte
	// Thrown is a reply that the VM throws as an error.
	Thrown struct {
		Kind    uint32 // a bytecode.ErrorKind
		Message string
	}
)

// A Head starts each value.
type Head struct {
	Tag    Tag
	Length uint32 // of the payload in bytes; of a list, in values
}

// HeadSize is the size of a Head in bytes.
const HeadSize = 8

// A Tag says what a payload holds.
type Tag uint32

// The tags.
const (
	UndefinedTag Tag = iota
	NullTag
	FalseTag
	TrueTag
	NumberTag
	Latin1Tag
	UTF16Tag
	PositiveTag // a BigInt's magnitude, most significant byte first, with no leading zero
	NegativeTag
	BytesTag
	ListTag
	ThrownTag // its Length is the Kind of a Thrown, whose message follows
)

// Pad rounds a payload's length up to where the next value starts.
func Pad(n uint32) uint32 { return (n + 7) &^ 7 }
