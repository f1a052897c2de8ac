package wire

import (
	"encoding/binary"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func TestAnyUnitsSurviveAString(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	kinds := []uint16{0, 'a', 0xE9, 0x4F60, 0xD83D, 0xDE00, 0xFFFD, 0xFFFF}
	for range 5000 {
		units := make([]uint16, random.IntN(7))
		for i := range units {
			units[i] = kinds[random.IntN(len(kinds))]
		}
		if got := FromUnits(units).Units(); !slices.Equal(got, units) {
			t.Fatalf("%x came back as %x", units, got)
		}
	}
	for _, v := range (List{nil, Null{}, Number(1), String("a"), String("é"), String("é😀"), BigInt{big.NewInt(256)}, Bytes("b"), List{String(""), List{}}, Thrown{1, "é"}}) {
		if got, want := Size(v), len(Append(nil, v)); got != want {
			t.Errorf("the Size of %v is %d, not %d", v, got, want)
		}
	}
	if got := FromUnits([]uint16{0xD83D, 'a', 0xD83D, 0xDE00}).UTF8(); got != "\uFFFDa😀" {
		t.Errorf("UTF8 gave %q", got)
	}
}

// memory lays out references from address 0, and the text "name" after them.
func memory(t *testing.T, references ...Reference) []byte {
	data, err := binary.Append(nil, le, references)
	if err != nil {
		t.Fatal(err)
	}
	return append(data, "name"...)
}

type smallPieces struct{}

func (smallPieces) Spend(bytes uint64) error {
	if bytes > 1000 {
		return ErrTooLarge
	}
	return nil
}

func TestDecodeRequest(t *testing.T) {
	const text = 4 * ReferenceSize
	request := func(argument Reference) []byte {
		return memory(t, Reference{ListTag, 3, ReferenceSize}, Reference{Latin1Tag, 4, text}, Reference{NumberTag, 0, math.Float64bits(1.5)}, argument)
	}
	name, args, err := DecodeRequest(request(Reference{Latin1Tag, 2, text}), 0, smallPieces{})
	if want := (List{Number(1.5), String("na")}); err != nil || string(name) != "name" || !reflect.DeepEqual(args, want) {
		t.Errorf("got %s, %v, %v", name, args, err)
	}

	for what, c := range map[string]struct {
		argument Reference
		want     error
	}{
		"text past the end":        {Reference{Latin1Tag, 5, text}, ErrMalformed},
		"an address that wraps":    {Reference{BytesTag, 2, math.MaxUint64}, ErrMalformed},
		"a list that holds itself": {Reference{ListTag, 1, 3 * ReferenceSize}, ErrMalformed},
		"an unknown tag":           {Reference{99, 0, 0}, ErrMalformed},
		"an endless list":          {Reference{ListTag, math.MaxUint32, 0}, ErrTooLarge},
	} {
		if _, _, err := DecodeRequest(request(c.argument), 0, smallPieces{}); !errors.Is(err, c.want) {
			t.Errorf("%s gave %v", what, err)
		}
	}
}
