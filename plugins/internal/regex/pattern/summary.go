package pattern

import (
	"math/bits"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/backtrack"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
)

// A summary is what the generator knows of a node. It is worked out once, from
// the summaries of the children.
type summary struct {
	lead                 lead
	minLength            uint32 // at most the units that a match takes
	firstGroup, endGroup uint32 // the groups inside are firstGroup up to endGroup
	anchored             bool   // it matches only at the start of the text
	refers               bool   // it holds a Reference
}

// A lead is what can come next in the text at a place where something succeeds,
// reading forwards. It may hold too much, but never too little. Where two leads
// have nothing in common, the text decides between them and no choice is kept.
type lead struct {
	narrow  bitmap
	wide    bool // any unit above 255
	end     bool // the end of the text
	passes  bool // also whatever can come next after it
	certain bool // it cannot fail
}

type bitmap [backtrack.BitmapWords]uint32

var (
	nothing  = lead{passes: true, certain: true} // the lead of the empty string
	anything = lead{narrow: bitmapOf(charset.All), wide: true, end: true}
	success  = lead{narrow: anything.narrow, wide: true, end: true, certain: true}
)

func bitmapOf(set charset.Set) (b bitmap) {
	for _, r := range set {
		if r.Lo > 0xFF {
			break
		}
		for lo, hi := r.Lo, min(r.Hi, 0xFF); lo <= hi; lo = lo | 31 + 1 {
			b[lo>>5] |= ^uint32(0) << (lo & 31) & (^uint32(0) >> (31 - min(hi, lo|31)&31))
		}
	}
	return b
}

func leadOf(set charset.Set) lead {
	return lead{narrow: bitmapOf(set), wide: len(set) > 0 && set[len(set)-1].Hi > 0xFF}
}

func (l lead) or(m lead) lead {
	for i := range l.narrow {
		l.narrow[i] |= m.narrow[i]
	}
	return lead{l.narrow, l.wide || m.wide, l.end || m.end, l.passes || m.passes, l.certain || m.certain}
}

// then returns the lead of l followed by m.
func (l lead) then(m lead) lead {
	if !l.passes {
		return l
	}
	both := l.or(m)
	both.passes, both.certain = m.passes, l.certain && m.certain
	return both
}

func (l lead) uncertain() lead {
	l.certain = false
	return l
}

func (l lead) overlaps(m lead) bool {
	for i := range l.narrow {
		if l.narrow[i]&m.narrow[i] != 0 {
			return true
		}
	}
	return l.wide && m.wide || l.end && m.end
}

// onlyUnit returns the one unit that l allows, if there is just one.
func (l lead) onlyUnit() (unit uint32, ok bool) {
	count := 0
	for i, word := range l.narrow {
		if word != 0 {
			count += bits.OnesCount32(word)
			unit = uint32(32*i + bits.TrailingZeros32(word))
		}
	}
	return unit, count == 1 && !l.wide
}

func saturate(length uint64) uint32 { return uint32(min(length, Unbounded)) }

// summarize fills in the summary of n and of every node below it.
func summarize(n *Node) {
	s := summary{lead: lead{passes: true}}
	for _, sub := range n.Subs {
		summarize(sub)
		s.refers = s.refers || sub.refers
		if s.endGroup == 0 {
			s.firstGroup = sub.firstGroup
		}
		s.endGroup = max(s.endGroup, sub.endGroup)
	}
	switch n.Kind {
	case Sequence:
		s.lead = nothing
		for _, sub := range n.Subs {
			s.lead, s.anchored = s.lead.then(sub.lead), s.anchored || sub.anchored
			s.minLength = saturate(uint64(s.minLength) + uint64(sub.minLength))
		}
	case Alternatives:
		s.lead, s.minLength, s.anchored = lead{}, Unbounded, true
		for _, sub := range n.Subs {
			s.lead, s.anchored = s.lead.or(sub.lead), s.anchored && sub.anchored
			s.minLength = min(s.minLength, sub.minLength)
		}
	case Text:
		s.lead, s.minLength = leadOf(casesOf(n.Text[0], n.Folding)), uint32(len(n.Text))
	case Class:
		s.lead, s.minLength = leadOf(n.Set), 1
	case Repeat:
		s.lead, s.minLength = n.Subs[0].lead, saturate(uint64(n.Min)*uint64(n.Subs[0].minLength))
		if n.Min == 0 {
			s.lead = s.lead.or(nothing)
		}
	case Capture:
		s = n.Subs[0].summary
		s.firstGroup, s.endGroup = n.Group, max(s.endGroup, n.Group+1)
	case Atomic:
		s = n.Subs[0].summary
	case Reference:
		s.lead, s.refers = anything, true
	case Look:
		if sub := n.Subs[0]; !n.Behind && !n.Negated && !sub.lead.passes {
			s.lead = sub.lead
		} else if !n.Behind && n.Negated && sub.Kind == Class {
			s.lead = anything
			for i, word := range sub.lead.narrow {
				s.lead.narrow[i] = ^word
			}
		}
	case Start:
		s.anchored = true
	case End:
		s.lead = lead{end: true}
	}
	n.summary = s
}
