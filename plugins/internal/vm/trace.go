package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// What the collector knows of each kind of cell.

func cellSize(cell uint32) uint32 {
	c := linear.At[sizedCell](cell)
	length := c.length
	switch c.kind {
	case kindBytes, kindBigInt:
		return sizedCellSize + align(length)
	case kindBuffer:
		return stringCellSize + align(length)
	case kindVector:
		return sizedCellSize + length*valueSize
	case kindFlat:
		return stringCellSize + align(length<<String(cell).shift())
	case kindSlice, kindRope:
		return stringCellSize + 8
	case kindSymbol:
		return stringCellSize
	case kindShape:
		return shapeCellSize
	case kindTable:
		return uint32(tableSize(length))
	case kindCode:
		return length
	}
	return objectCellSize + uint32(c.extra)*valueSize
}

// trace visits each reference in a cell.
func trace(cell uint32) {
	switch k := headerAt(cell).kind; k {
	case kindBytes, kindBuffer, kindBigInt:
	case kindVector:
		headerAt(cell).extra = 0 // an array's headroom is not kept
		visitValues(cell+sizedCellSize, Vector(cell).length())
	case kindFlat:
		if vm.collector.moving {
			String(cell).at().data = forward(cell) + stringCellSize
		}
	case kindSlice:
		if vm.collector.moving {
			String(cell).at().data = forward(String(cell).at().data)
		}
		visitWords(cell+stringCellSize, 1)
	case kindRope:
		visitWords(cell+stringCellSize, 2)
	case kindSymbol:
		visit(&String(cell).at().data)
	case kindShape:
		Shape(cell).trace()
	case kindTable:
		for i := range Table(cell).at().used {
			if at := Table(cell).entryAddress(i); !linear.At[entry](at).key.isIndex() {
				visitWords(at, 1)
			}
		}
	case kindCode:
		Code(cell).dropCaches()
		visitValues(Code(cell).slot(0), Code(cell).at().Constants)
	default:
		traceObject(Object(cell), k)
	}
}

func traceObject(o Object, k kind) {
	visitWords(uint32(o)+4, 2) // shape and slots
	fields, count := o.fieldAddress(0), uint32(o.at().extra)
	if k <= kindClosure { // its first field is two words, of which one is a reference
		visitWords(fields, 1)
		if k == kindClosure && vm.collector.unloading {
			Closure(o).at().code, Closure(o).at().instanceShape = 0, 0
		} else if k == kindClosure {
			visit(&o.at().word)
		}
		fields, count = fields+valueSize, count-1
	} else if k.isWeak() && vm.collector.weakly {
		Dictionary(o).listAsWeak()
		return
	}
	visitValues(fields, count)
}

func visitWords(at, count uint32) {
	for end := at + count*4; at < end; at += 4 {
		visit(linear.At[uint32](at))
	}
}
