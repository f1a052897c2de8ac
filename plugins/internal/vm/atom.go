package vm

import "github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"

// A Key names a property: an interned string, a symbol, or an index below 1<<31,
// which is kept as index<<1|1. Equal keys are the same number.
type Key uint32

const maxIndexKey = 1<<31 - 1

func indexKey(index uint32) Key { return Key(index<<1 | 1) }

func (k Key) isIndex() bool  { return k&1 != 0 }
func (k Key) index() uint32  { return uint32(k) >> 1 }
func (k Key) isSymbol() bool { return !k.isIndex() && String(k).at().kind == kindSymbol }

// isPrivate holds for the names of private members, which are symbols.
func (k Key) isPrivate() bool { return !k.isIndex() && String(k).at().flags&privateName != 0 }

func (k Key) hash() uint32 {
	if k.isIndex() {
		return finishHash(uint32(k))
	}
	return String(k).at().hash
}

// value is the key as a script sees it: a string or a symbol.
func (k Key) value() Value {
	switch {
	case k.isIndex():
		return numberString(intValue(int32(k.index()))).value()
	case k.isSymbol():
		return tagged(tagSymbol, uint32(k))
	}
	return String(k).value()
}

// primitiveKey is the key for anything but an object.
func primitiveKey(v Value) Key {
	switch {
	case v.isString():
		return v.string().key()
	case v <= maxIndexKey:
		return indexKey(uint32(v))
	case v.isSymbol():
		return Key(v)
	case v.isDouble() && narrowed(v.double()) <= maxIndexKey:
		return indexKey(uint32(narrowed(v.double())))
	}
	return primitiveString(v).key()
}

//gowasm:inline
func (s String) key() Key {
	if s.at().flags&isKey != 0 {
		return Key(s)
	}
	return s.findKey()
}

//gowasm:noinline
func (s String) findKey() Key {
	if s.length() > 0 && s.unit(0)-'0' <= 9 {
		if index := s.arrayIndex(); index <= maxIndexKey {
			return indexKey(index)
		}
	}
	s = s.intern()
	s.at().flags |= isKey
	return Key(s)
}

const noIndex = 1<<32 - 1

// arrayIndex is the index that s spells, or noIndex.
func (s String) arrayIndex() uint32 {
	length := s.length()
	if length == 0 || length > 10 || length > 1 && s.unit(0) == '0' {
		return noIndex
	}
	var index uint64
	for i := range length {
		digit := s.unit(i) - '0'
		if digit > 9 {
			return noIndex
		}
		index = index*10 + uint64(digit)
	}
	return uint32(min(index, noIndex))
}

// arrayIndex also covers the indexes that are too large for an index key.
func (k Key) arrayIndex() uint32 {
	switch {
	case k.isIndex():
		return k.index()
	case k.isSymbol():
		return noIndex
	}
	return String(k).arrayIndex()
}

// named is the key for an ASCII name.
//
//gowasm:noinline
func named(name string) Key {
	id := uint64(linear.StringAddress(name))<<32 | uint64(len(name))
	known := &vm.names[id*0x9E3779B97F4A7C15>>58]
	if known.id != id {
		known.key = Key(literal(name).intern())
		known.id = id
	}
	return known.key
}

// A knownName remembers what named gave, until the next collection.
type knownName struct {
	id  uint64
	key Key
}

// A symbol has a stringCell, with its description, or 0, for data.
const (
	registered  = 1 << 6 // by Symbol.for
	privateName = 1 << 7
)

func newSymbol(description String, flags uint8) Key {
	s := String(allocate(stringCellSize))
	hash := finishHash(uint32(s) + vm.collector.collections)
	*s.at() = stringCell{header: header{kind: kindSymbol, flags: flags}, hash: hash, data: uint32(description)}
	return Key(s)
}

func (k Key) description() String { return String(String(k).at().data) }

// The interned strings are in an open-addressed table, which does not keep them alive.

func (s String) intern() String {
	if s.at().flags&interned != 0 {
		return s
	}
	return s.findOrAddAtom()
}

//gowasm:noinline
func (s String) findOrAddAtom() String {
	hash, table := s.hash(), realm().atoms.words()
	mask := uint32(len(table) - 1)
	for i := hash & mask; table[i] != 0; i = (i + 1) & mask {
		if atom := String(table[i]); atom.at().hash == hash && atom.equals(s) {
			return atom
		}
	}
	if s.at().kind != kindFlat { // a slice would keep its owner alive
		s = copyString(s.data(), s.length(), s.shift())
		s.at().hash = hash
	}
	if vm.atomCount > mask-mask/4 {
		realm().atoms = newBytes((mask + 1) * 8)
		for _, atom := range table {
			insertAtom(atom)
		}
	}
	s.at().flags |= interned
	insertAtom(uint32(s))
	vm.atomCount++
	return s
}

func insertAtom(atom uint32) {
	if atom == 0 {
		return
	}
	table := realm().atoms.words()
	mask := uint32(len(table) - 1)
	i := String(atom).at().hash & mask
	for table[i] != 0 {
		i = (i + 1) & mask
	}
	table[i] = atom
}

// sweepAtoms drops the dead and forwards the rest. It returns a place that was
// empty before, where no run of collisions is cut in two.
func sweepAtoms() (gap uint32) {
	atoms := realm().atoms
	for i := range atoms.length() / 4 {
		switch atom := linear.At[uint32](atoms.data() + i*4); {
		case *atom == 0:
			gap = i
		case isMarked(*atom):
			*atom = forward(*atom)
		default:
			*atom = 0
			vm.atomCount--
		}
	}
	return gap
}

// rehashAtoms closes the holes that sweepAtoms left.
func rehashAtoms(gap uint32) {
	table := realm().atoms.words()
	mask := uint32(len(table) - 1)
	for n := range mask {
		i := (gap + 1 + n) & mask
		atom := table[i]
		table[i] = 0
		insertAtom(atom)
	}
}
