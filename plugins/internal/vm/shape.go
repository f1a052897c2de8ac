package vm

import "github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"

// A Shape gives an object's prototype and the keys of its slots. Objects that got
// the same keys in the same order share one, and a shape shares the table of the
// one that it extends. An object that is used as a dictionary or as a prototype has
// a unique shape, which grows in place and is replaced on any other change.
type Shape uint32

type shapeCell struct {
	header           // extra, in a root, is how many slots its objects tend to need
	count     uint32 // of slots
	prototype Object // 0 for null
	table     Table
	parent    Shape  // the shape that it extends
	spelled   String // its last key, once JSON has had it just as it is
	child     Shape  // the last used of its extensions; of a prototype, the root shape of its heirs
	sibling   Shape  // the next extension of the same parent
}

const shapeCellSize = 32

// The flags of a shape. All the others imply unique.
const (
	unique = 1 << iota
	inherited
	inextensible
	indexed // it has a key that is an array index
)

const (
	maxSharedSlots = 64 // an object with more gets a unique shape
	maxExtensions  = 32 // a shape remembers this many, the most recently used
)

func (s Shape) at() *shapeCell        { return linear.At[shapeCell](uint32(s)) }
func (s Shape) has(flags uint8) bool  { return s.at().flags&flags != 0 }
func (s Shape) count() uint32         { return s.at().count }
func (s Shape) entry(i uint32) *entry { return s.at().table.entry(i) }
func (s Shape) entries() []entry      { return linear.Slice[entry](s.at().table.entryAddress(0), s.count()) }
func (s Shape) last() *entry          { return s.entry(s.count() - 1) }

//gowasm:noinline
func (s Shape) find(key Key) uint32 { return s.findInline(key) }

//gowasm:inline
func (s Shape) findInline(key Key) uint32 {
	c := s.at()
	return c.table.find(key, c.count)
}

func newShape(prototype Object, table Table, count uint32, flags uint8) Shape {
	s := Shape(allocate(shapeCellSize))
	c := s.at()
	c.table, c.prototype, c.count, c.kind, c.flags = table, prototype, count, kindShape, flags
	return s
}

// rootShape is the shape of an object with no properties.
func rootShape(prototype Object) Shape {
	if prototype == 0 {
		return realm().bareShape
	}
	if s := prototype.shape(); s.has(inherited) && s.at().child != 0 {
		return s.at().child
	}
	prototype.becomePrototype()
	root := newShape(prototype, realm().bareShape.at().table, 0, 0)
	prototype.shape().at().child = root
	return root
}

// extended is the shared shape with one more key, or 0 if there is to be none.
func (s Shape) extended(key Key, a attributes) Shape {
	if s.has(unique) || key.isIndex() {
		return 0
	}
	c, extensions := s.at(), 0
	for link := &c.child; *link != 0; link = &(*link).at().sibling {
		child := *link
		if e := child.last(); e.key == key && e.attributes() == a {
			*link = child.at().sibling
			child.join()
			return child
		}
		if extensions++; extensions == maxExtensions {
			*link = 0
			break
		}
	}
	count, table := c.count, c.table
	if count >= maxSharedSlots || key.arrayIndex() != noIndex {
		return 0
	}
	if table.at().used != count || count == table.at().capacity {
		table = table.copied(count, max(4, count*2))
	}
	child := newShape(c.prototype, table, count+1, 0)
	table.add(key, a)
	child.at().parent = s
	child.join()
	return child
}

// join puts s first among the extensions of its parent.
func (s Shape) join() {
	parent := s.at().parent.at()
	s.at().sibling, parent.child = parent.child, s
}

// trace does not follow a shape to its extensions, so those that no object has can
// die. The survivors are chained together as they move, for rejoinShapes.
func (s Shape) trace() {
	c := s.at()
	visitWords(uint32(s)+8, 4) // prototype, table, parent and spelled
	if c.flags&unique != 0 {
		visitWords(uint32(s)+24, 1) // child
	} else if vm.collector.moving {
		if c.child = 0; c.parent != 0 {
			c.sibling, vm.collector.shapes = vm.collector.shapes, Shape(forward(uint32(s)))
		}
	}
}

func rejoinShapes() {
	for c := &vm.collector; c.shapes != 0; {
		s := c.shapes
		c.shapes = s.at().sibling
		s.join()
	}
}

// reshape gives o a new unique shape with the same content, which no cache knows.
func (o Object) reshape() Shape {
	old := o.shape().at()
	table := old.table
	if old.flags&unique == 0 {
		table = table.copied(old.count, old.count+2)
	}
	s := newShape(old.prototype, table, old.count, old.flags|unique)
	if old.flags&inherited != 0 {
		s.at().child = old.child
		dropInheritedCaches()
	}
	o.at().shape = s
	return s
}

func (o Object) becomePrototype() {
	if o.shape().has(inherited) {
		return
	}
	o.materialize()
	s := o.reshape()
	s.at().flags |= inherited
	if s.has(indexed) || o.kind() == kindProxy || o.kind() == kindStringObject || o.kind() == kindTypedArray ||
		o.kind() == kindArray && o != realm().arrayPrototype {
		vm.indexedPrototypes = true
	}
}
