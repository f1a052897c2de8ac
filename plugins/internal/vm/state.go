package vm

import (
	"unsafe"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// What the dispatch loop touches is in variables of its own, which become
// WebAssembly globals and need no bounds check. Each one slows compilation.
var (
	currentPC, currentFP uint32 // the running instruction and its frame, outside the dispatch loop
	heapTop, heapEnd     uint32 // the free space, which is always zeroed
	stackEnd             uint32 // no frame may reach past it
	depthLeft            uint32 // how many more calls may nest
	argumentCount        uint32 // of the function that was entered last
	attention            uint32 // what to see to after this instruction
)

// The flags of attention.
const (
	collectSoon = 1 << iota
	interrupted // a native's argument could not be converted on the spot
)

// vm is the rest of the state that holds no references.
var vm state

type state struct {
	heap           heapState
	collector      collectorState
	call           stagedCall
	lastMatchStart uint32 // of realm().lastPattern in lastSubject

	redo    bool  // held() has operands for this instruction
	pending Value // the signal behind interrupted

	patched           bool // a script changed a property that the fast paths count on
	indexedPrototypes bool // some prototype has an array index as a key

	atomCount, cacheCount uint32
	isZoneUTC             Value  // 0 until the host is asked
	seed                  uint64 // fresh for each run

	names       [64]knownName
	natives     [maxNatives]native
	nativeCount uint32
}

// A realmCells lists the cells that the VM knows by name. All its fields are
// references, which the collector keeps.
type realmCells struct {
	stack  Vector
	atoms  Bytes  // see atom.go
	caches Bytes  // see cache.go
	code   Object // each loaded Code, by its FunctionID

	global, intrinsics Object
	start, wake        Object // the library's entry points

	objectPrototype, arrayPrototype, stringPrototype, numberPrototype Object
	booleanPrototype, symbolPrototype, bigIntPrototype                Object

	errorPrototypes     [bytecode.ErrorKindCount]Object
	functionPrototypes  [bytecode.Plain]Object // by Kind; Method's serves the constructors too
	generatorPrototypes [bytecode.Plain]Object // by Kind

	objectShape, arrayShape Shape
	functionShape           Shape // of functions whose properties are not made yet
	bareShape, proxyShape   Shape // with no prototype

	regexpShape, matchShape Shape // of a new RegExp, and of what exec gives
	matchScratch            Bytes // see matcher.go
	lastPattern             Pattern
	lastSubject             String

	mapPrototype, setPrototype, iteratorPrototype Object
	iteratorShapes                                [familyCount]Shape
	resultShape                                   Shape // of { value, done }
	concatSpreadable, returnKey                   Key

	groovy groovyCells

	noSlots    Vector
	empty      String
	characters [256]String // each made on first use
	typeNames  [bytecode.FunctionType + 1]String

	length, name, prototype, constructor, message, toJSON Key
	iterator, hasInstance                                 Key
}

// heldValues are the values that the VM holds between instructions.
type heldValues struct {
	exception   Value
	lastThrown  Value // the last thing thrown that was not an Error
	thrownAt    Value // its trace
	newTarget   Value // of the constructor that was entered last
	prototype   Value // for the staged construction, if the library looked it up
	left, right Value // the operands that $redo gave
}

// The fixed start of the arena: the roots, the instruction that the outermost frame
// returns to, and an undefined for the caches of absent properties to point at.
const (
	heldSize  = uint32(unsafe.Sizeof(heldValues{}))
	realmSize = (uint32(unsafe.Sizeof(realmCells{})) + 7) &^ 7
)

func held() *heldValues        { return linear.At[heldValues](linear.HeapBase()) }
func realm() *realmCells       { return linear.At[realmCells](linear.HeapBase() + heldSize) }
func haltAddress() uint32      { return linear.HeapBase() + heldSize + realmSize }
func undefinedAddress() uint32 { return haltAddress() + bytecode.InstructionSize }
func heapStart() uint32        { return undefinedAddress() + valueSize }
