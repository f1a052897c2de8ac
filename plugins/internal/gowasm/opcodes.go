package gowasm

// WebAssembly opcodes. Those above 0xff have a prefix in their high byte.
const (
	unreachable  = 0x00
	block        = 0x02
	loop         = 0x03
	ifThen       = 0x04
	orElse       = 0x05
	end          = 0x0b
	br           = 0x0c
	brIf         = 0x0d
	brTable      = 0x0e
	ret          = 0x0f
	call         = 0x10
	callIndirect = 0x11
	drop         = 0x1a
	selectValue  = 0x1b
	localGet     = 0x20
	localSet     = 0x21
	localTee     = 0x22
	globalGet    = 0x23
	globalSet    = 0x24
	loadI32      = 0x28 // then i64, f32 and f64
	load8        = 0x2c // signed, then unsigned; likewise below
	load16       = 0x2e
	load8ToI64   = 0x30
	load16ToI64  = 0x32
	load32ToI64  = 0x34
	storeI32     = 0x36 // then i64, f32 and f64
	store8       = 0x3a
	store16      = 0x3b
	memorySize   = 0x3f
	memoryGrow   = 0x40
	constI32     = 0x41 // then i64, f32 and f64

	int32Eq   = 0x46
	int64Eq   = 0x51
	float32Eq = 0x5b
	floatEq   = 0x61
	floatNe   = 0x62
	floatLt   = 0x63
	floatGt   = 0x64
	floatLe   = 0x65
	floatGe   = 0x66

	leadingZeros  = 0x67
	trailingZeros = 0x68
	onesCount     = 0x69
	int32Add      = 0x6a
	int64Add      = 0x7c

	float32Abs    = 0x8b
	floatAbs      = 0x99
	floatNeg      = 0x9a
	floatCeil     = 0x9b
	floatFloor    = 0x9c
	floatTrunc    = 0x9d
	floatNearest  = 0x9e
	floatSqrt     = 0x9f
	floatAdd      = 0xa0
	floatSub      = 0xa1
	floatMul      = 0xa2
	floatDiv      = 0xa3
	floatCopysign = 0xa6

	wrapI64       = 0xa7
	extendSigned  = 0xac
	extendZero    = 0xad
	convertToF32  = 0xb2
	demote        = 0xb6
	convertToF64  = 0xb7
	promote       = 0xbb
	bitsOfF32     = 0xbc
	bitsOfF64     = 0xbd
	f32FromBits   = 0xbe
	f64FromBits   = 0xbf
	extend8       = 0xc0
	extend16      = 0xc1
	extend32      = 0xc4
	saturateToI32 = 0xfc02
	saturateToI64 = 0xfc06
	memoryCopy    = 0xfc0a
	memoryFill    = 0xfc0b

	noResults = 0x40 // the type of every block
)
