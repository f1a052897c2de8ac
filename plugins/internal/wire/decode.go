package wire

import (
	"errors"
	"math"
	"math/big"
)

// A Reference is a value as the VM passes it to the host, which spares it a copy.
type Reference struct {
	Tag     Tag
	Length  uint32 // as in a Head
	Payload uint64 // a number's bits, or the address of the data or of a list's References
}

// ReferenceSize is the size of a Reference in bytes.
const ReferenceSize = 16

// MaxDepth bounds the nesting of lists.
const MaxDepth = 8

// The errors of a request.
var (
	ErrMalformed = errors.New("malformed value from the VM")
	ErrTooLarge  = errors.New("value from the VM is too large")
)

// valueCost is about what the host spends on a value, beside its data.
const valueCost = 32

// A Budget is asked before so many bytes of text or lists are copied.
type Budget interface{ Spend(bytes uint64) error }

// DecodeRequest reads the request at an address in memory, which need not be
// trusted: the Reference to a list of a name and arguments. The name and all
// Bytes point into memory.
func DecodeRequest(memory []byte, address uint32, budget Budget) (name []byte, args List, err error) {
	d := decoder{memory, budget}
	request, err := d.reference(uint64(address))
	if err != nil || request.Length == 0 {
		return nil, nil, ErrMalformed
	}
	first, err := d.reference(request.Payload)
	if err != nil {
		return nil, nil, err
	}
	if name, err = d.read(first.Payload, uint64(first.Length)); err != nil {
		return nil, nil, err
	}
	args, err = d.list(request.Payload+ReferenceSize, uint64(request.Length-1), MaxDepth)
	return name, args, err
}

type decoder struct {
	memory []byte
	budget Budget
}

func (d *decoder) read(address, length uint64) ([]byte, error) {
	if size := uint64(len(d.memory)); address > size || length > size-address {
		return nil, ErrMalformed
	}
	return d.memory[address : address+length], nil
}

func (d *decoder) reference(address uint64) (Reference, error) {
	b, err := d.read(address, ReferenceSize)
	if err != nil {
		return Reference{}, err
	}
	return Reference{Tag(le.Uint32(b)), le.Uint32(b[4:]), le.Uint64(b[8:])}, nil
}

func (d *decoder) value(address uint64, depth int) (Value, error) {
	r, err := d.reference(address)
	if err != nil {
		return nil, err
	}
	tag, length, payload := r.Tag, uint64(r.Length), r.Payload
	switch tag {
	case UndefinedTag:
		return nil, nil
	case NullTag:
		return Null{}, nil
	case FalseTag, TrueTag:
		return Bool(tag == TrueTag), nil
	case NumberTag:
		return Number(math.Float64frombits(payload)), nil
	case ListTag:
		return d.list(payload, length, depth)
	}
	data, err := d.read(payload, length)
	if err != nil {
		return nil, err
	}
	if tag == BytesTag {
		return Bytes(data), nil
	}
	if err := d.budget.Spend(length); err != nil {
		return nil, err
	}
	switch tag {
	case Latin1Tag:
		return FromLatin1(data), nil
	case UTF16Tag:
		units := make([]uint16, length/2)
		for i := range units {
			units[i] = le.Uint16(data[2*i:])
		}
		return FromUnits(units), nil
	case PositiveTag:
		return BigInt{new(big.Int).SetBytes(data)}, nil
	case NegativeTag:
		n := new(big.Int).SetBytes(data)
		return BigInt{n.Neg(n)}, nil
	}
	return nil, ErrMalformed
}

func (d *decoder) list(address, count uint64, depth int) (List, error) {
	if depth == 0 {
		return nil, ErrMalformed
	}
	err := d.budget.Spend(count * valueCost)
	if err != nil {
		return nil, err
	}
	list := make(List, count)
	for i := range list {
		if list[i], err = d.value(address+uint64(i)*ReferenceSize, depth-1); err != nil {
			return nil, err
		}
	}
	return list, nil
}
