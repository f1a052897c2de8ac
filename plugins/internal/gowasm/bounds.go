package gowasm

import "slices"

// wazero checks the bounds of every access, unless each path to it has checked the
// very same base value at the same or a higher offset. shareBoundsChecks therefore
// computes each base once, into a local, and makes the first access through a base
// check as far as the later ones need, when that memory is known to exist.

// A base is a local that holds an address.
type base struct {
	local *variable
	expr  *node // what it holds, for as long as that is current
}

// A check is a probe through a base, which is emitted only if it saves checks.
type check struct {
	local *variable
	probe *instr
	reach uint64 // the end of the furthest access that it covers
	valid uint64 // how far it may be extended
	run   int    // the straight run of code that it is in

	// Where paths meet, wazero gives a local its old value on the first read, but an
	// alias, whose bounds it does not know, on the next. Assigning the local to itself
	// there keeps the old value. These too are emitted only if the check is reused.
	pins []*instr
}

// known is what holds on every path to a point in the code.
type known struct {
	bases  []*base
	checks []*check
}

func intersect[T comparable](a, b []T) []T {
	return slices.DeleteFunc(slices.Clone(a), func(x T) bool { return !slices.Contains(b, x) })
}

func (k known) meet(other known) known {
	return known{intersect(k.bases, other.bases), intersect(k.checks, other.checks)}
}

type boundsPass struct {
	known
	out     []*instr
	zero    *variable // the base of all static data
	initial uint64    // bytes of memory that always exist
	run     int
}

func shareBoundsChecks(code []*instr, params []*variable, zero *variable, initial uint64) []*instr {
	p := &boundsPass{zero: zero, initial: initial}
	atLabel := map[*label]known{}
	indexLabels(code)
	dead := false
	for _, in := range code {
		for i, arg := range in.args {
			in.args[i] = arg.rewrite(p.access)
		}
		switch in.do {
		case doLoop: // wazero gives every local a new value here
			p.known = known{}
		case doLabel:
			if dead {
				p.known = atLabel[in.label]
			}
			p.known = p.meet(atLabel[in.label])
		case doTable: // wazero forgets every check here
			p.checks = nil
		}
		for _, l := range in.targets {
			if earlier, ok := atLabel[l]; ok {
				atLabel[l] = p.meet(earlier)
			} else {
				atLabel[l] = p.meet(p.known) // a copy
			}
		}
		if in.do == doSet && !in.dst[0].global {
			in.args[0] = p.reuse(in.args[0])
		}
		p.forget(in)
		if value := in.args; in.do == doSet && !in.dst[0].global && isWorthReusing(value[0]) && !in.clobbers(value[0]) {
			p.bases = append(p.bases, &base{in.dst[0], value[0]})
		}
		if in.isControl() || in.isCall() {
			p.run++
		}
		p.out, dead = append(p.out, in), in.endsFlow() || in.do == doEndLoop
		if in.do == doLabel && in.label.joins {
			for _, c := range p.checks {
				pin := &instr{do: doPin}
				p.out, c.pins = append(p.out, pin), append(c.pins, pin)
			}
		}
	}
	code = slices.DeleteFunc(p.out, func(in *instr) bool { return (in.do == doProbe || in.do == doPin) && in.args == nil })
	return forwardLocals(code, params)
}

func isWorthReusing(n *node) bool { return n.typ == i32 && n.x != nil && n.op < opEq }

// reuse returns the local that already holds n, or else n.
func (p *boundsPass) reuse(n *node) *node {
	for _, b := range p.bases {
		if b.expr.equal(n) {
			return get(b.local)
		}
	}
	return n
}

// forget drops what an instruction makes untrue. Across a call, computing a base
// again is cheaper than keeping it.
func (p *boundsPass) forget(in *instr) {
	p.bases = slices.DeleteFunc(p.bases, func(b *base) bool {
		return in.isCall() || slices.Contains(in.dst, b.local) || in.clobbers(b.expr)
	})
	p.checks = slices.DeleteFunc(p.checks, func(c *check) bool { return slices.Contains(in.dst, c.local) })
}

// access gives a load or store its shared base.
func (p *boundsPass) access(n *node) *node {
	if n.op != opLoad {
		return n
	}
	shared := *n
	switch shared.x = p.reuse(n.x); {
	case n.x.is(0):
		shared.x = get(p.zero)
	case !shared.x.isLocal():
		local := &variable{typ: i32}
		p.out, p.bases = append(p.out, setInstr(local, n.x)), append(p.bases, &base{local, n.x})
		shared.x = get(local)
	}

	local, reach := shared.x.v, n.k+n.cell.size
	for _, c := range slices.Backward(p.checks) {
		if c.local != local {
			continue
		}
		if reach > c.reach && (reach <= c.valid || c.run == p.run || local == p.zero && reach <= p.initial) {
			c.reach, c.probe.args = reach, value{load(byteCell, shared.x, reach-1, 1)}
		}
		if reach <= c.reach {
			for _, pin := range c.pins {
				pin.args = value{shared.x}
			}
			c.pins = nil
			return &shared
		}
	}
	c := &check{local: local, probe: &instr{do: doProbe}, reach: reach, valid: n.k + n.valid, run: p.run}
	p.out, p.checks = append(p.out, c.probe), append(p.checks, c)
	return &shared
}
