package bytecode

import (
	"encoding/binary"
	"unsafe"

	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// A Header starts the image of a function, which the VM copies into its heap and
// runs as it is:
//
//	Header  instructions  constant slots  handlers  constants in wire form
//
// A slot is 8 bytes. It starts as the offset in the image of its constant, which
// the VM decodes on first use. The slot after the last constant is the name's.
type Header struct {
	Cell         uint32 // left to the VM
	Size         uint32 // of the whole image
	ID           FunctionID
	Instructions uint32
	Constants    uint32 // with the name
	Handlers     uint32
	Length       uint16
	Strict       uint16
	ParamsEnd    uint16 // the register after the last parameter
	FrameSize    uint16
}

// The sizes of the parts of an image.
const (
	HeaderSize  = uint32(unsafe.Sizeof(Header{}))
	SlotSize    = 8
	HandlerSize = uint32(unsafe.Sizeof(Handler{}))
)

// Image lays f out for the VM.
func (f *Function) Image(id FunctionID) []byte {
	le := binary.LittleEndian
	constants := uint32(len(f.Constants)) + 1
	slots := HeaderSize + uint32(len(f.Code))*InstructionSize
	image := make([]byte, HeaderSize, slots+constants*(SlotSize+20)+uint32(len(f.Handlers))*HandlerSize)
	for _, in := range f.Code {
		image = le.AppendUint64(image, uint64(in.Op)|uint64(in.A)<<16|uint64(in.B)<<32|uint64(in.C)<<48)
		image = le.AppendUint64(image, uint64(uint32(in.K))|uint64(in.X)<<32)
	}
	image = append(image, make([]byte, constants*SlotSize)...)
	for _, h := range f.Handlers {
		image = le.AppendUint64(image, uint64(h.Start)|uint64(h.End)<<32)
		image = le.AppendUint64(image, uint64(h.Target)|uint64(h.Register)<<32)
	}
	for i := range constants {
		le.PutUint64(image[slots+i*SlotSize:], uint64(len(image)))
		if i < constants-1 {
			image = wire.Append(image, f.Constants[i])
		} else {
			image = wire.Append(image, wire.String(f.Name))
		}
	}
	var strict uint64
	if f.Strict {
		strict = 1
	}
	le.PutUint64(image, uint64(len(image))<<32)
	le.PutUint64(image[8:], uint64(id)|uint64(len(f.Code))<<32)
	le.PutUint64(image[16:], uint64(constants)|uint64(len(f.Handlers))<<32)
	le.PutUint64(image[24:], uint64(f.Length)|strict<<16|uint64(FirstArgument+f.Params*RegisterSize)<<32|uint64(f.FrameSize)<<48)
	return image
}
