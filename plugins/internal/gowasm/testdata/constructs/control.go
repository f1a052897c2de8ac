package constructs

func loops(a, b uint64) uint64 {
	var s sum
outer:
	for i := 0; i < 6; i++ {
		for j := uint8(0); ; j++ {
			switch bit := a >> (uint(i)*6 + uint(j)) & 7; {
			case j > 4:
				continue outer
			case bit == 1:
				continue
			case bit == 2 && b&1 == 0:
				break outer
			case bit == 3:
				break
			default:
				s.add(bit)
			}
			if b>>j&3 == 0 {
				break
			}
			s.add(uint64(j))
		}
		s.add(uint64(i))
	}
	for b > 0 {
		previous := b
		b >>= 7
		s.add(previous - b)
	}
	for {
		if a++; a&3 == 0 {
			return uint64(s) + a
		}
	}
}

func ranges(a, b uint64) uint64 {
	var s sum
	n := int8(a) >> 4
	for i := range n {
		n--
		i *= 2
		s.add(uint64(i))
	}
	for range b & 3 {
		s.add(1)
	}
	v := [4]uint64{a, b, 3, 4}
	for i, x := range v {
		v[3-i] += x // the range is over a copy
	}
	for i, x := range &v {
		v[3-i] ^= x + 1
	}
	var i int
	var last uint64
	for i, last = range v[:a&3] {
		s.add(last)
	}
	for i, v[i] = range []uint64{7, 8} {
	}
	part := v[1:]
	for j := range len(part) {
		part = v[:]
		s.add(part[j])
	}
	return uint64(s) + uint64(i) + last
}

func switches(a, b uint64) uint64 {
	var s sum
	switch x := a & 7; x {
	case 0:
		s.add(1)
		fallthrough
	default:
		s.add(2)
		fallthrough
	case b & 7, 5:
		s.add(3)
	case 6:
	}
	switch {
	default:
		s.add(4)
	case a < b, a == 0:
		s.add(5)
	case a&1 == 0:
		if b&1 == 0 {
			break
		}
		s.add(6)
	}
	switch someFloat(a) {
	case 0, 0.25:
		s.add(7)
	}
	switch a++; b&1 == 0 {
	case a&1 == 0:
		s.add(8)
	}
	switch tick() {
	}
	return uint64(s)
}

func classify[T int8 | int32 | int64](x T) uint64 {
	switch x {
	case -128, 127:
		return 1
	case -3, -2, -1:
		return 2
	case 0, 2, 4:
		return 3
	case 1:
		x = 9
		fallthrough
	case 3, 7:
		return uint64(x)
	case 60, 61, 62, 100:
		return 5
	}
	return 0
}

//gowasm:inline
func dense[T uint8 | uint64](x T) uint64 {
	switch x {
	case 1:
		return 10
	case 2, 3:
		return 20
	case 5:
		return 30
	default:
		return 40
	case 8:
		return 50
	}
}

func jumpTables(a, b uint64) uint64 {
	var s sum
	for _, x := range [...]uint64{a, a&15 - 4, a&15 + 1<<32, a & 127} {
		s.add(classify(int8(x)) + classify(int32(x))<<8 + classify(int64(x))<<16)
		s.add(dense(uint8(x)) + dense(x)<<8)
	}
	return uint64(s) + dense[uint8](3) + dense[uint64](4)
}

func gotos(a, b uint64) uint64 {
	var s sum
	for i := range 4 {
		if a>>i&1 == 0 {
			goto next
		}
		if b>>i&3 == 0 {
			goto first
		}
		if b>>i&3 == 1 {
			goto second
		}
		s.add(1)
	next:
		s.add(2)
	}
	goto second
first:
	s.add(3)
	if a&16 == 0 {
		goto done
	}
second:
	s.add(4)
done:
	return uint64(s)
}

func isDigit(c uint8) bool { return c >= '0' && c <= '9' }

func isHex(c uint8) bool {
	if isDigit(c) {
		return true
	}
	c |= 0x20
	return !(c < 'a' || c > 'f')
}

func digit(c uint8) (uint8, bool) {
	if !isDigit(c) {
		return 0, false
	}
	return c - '0', true
}

//gowasm:inline
func find(v []uint8, c uint8) (at int, found bool) {
	for at = range v {
		if v[at] == c {
			found = true
			return
		}
	}
	return -1, false
}

//gowasm:inline
func contains(v []uint8, c uint8) (found bool) {
	_, found = find(v, c)
	return
}

func must(ok bool) {
	if !ok {
		panic("impossible")
	}
}

func inlining(a, b uint64) uint64 {
	var s sum
	c := uint8(a)&63 + '0'
	must(c >= '0')
	if isHex(c) && !isHex(c+uint8(b&3)) {
		s.add(uint64(c))
	}
	s.flag(isHex(c))
	for i := range uint8(3) {
		if d, ok := digit(c + i); ok {
			s.add(uint64(d))
		} else if d == 0 {
			s.add(99)
		}
	}
	v := []uint8{0, 3, uint8(b & 7)}
	at, found := find(v, uint8(a&7))
	if found || contains(v, uint8(a&3)) {
		s.add(uint64(at))
	}
	s.flag(found)
	return uint64(s)
}

//gowasm:inline
func even(n uint64) bool { return n == 0 || odd(n-1) }
func odd(n uint64) bool  { return n != 0 && even(n-1) }

func depth(n uint64, parent *link) uint64 {
	here := link{parent, n}
	if n == 0 {
		return 0
	}
	return depth(n-1, &here)*3 + here.value + parent.value
}

func recursion(a, b uint64) uint64 {
	if even(a & 31) {
		return depth(b&31, &link{})
	}
	return 0
}
