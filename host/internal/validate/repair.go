package validate

import (
	"strconv"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// A remedy is a coercion that may cure a fault.
type remedy uint8

const (
	unquote remedy = 1 + iota // "42" to 42
	drop                      // null or "" to absent
)

// remedyFor gives the coercion for a value that the schema rejects, where it would take one of the wanted kinds.
func remedyFor(value any, isMember bool, wanted rawjson.Kind) remedy {
	text, isText := value.(string)
	switch {
	case value == nil || isText && text == "":
		if isMember {
			return drop
		}
	case isText && rawjson.KindOf(text[0])&wanted&(rawjson.Number|rawjson.Bool) != 0:
		if text[len(text)-1] > ' ' && rawjson.Check([]byte(text), 0) == nil {
			return unquote
		}
	}
	return 0
}

// repairs is a tree of remedies, by path.
type repairs struct {
	remedy remedy
	inner  map[string]*repairs
}

// repair applies the faults' remedies, or gives nil if they have none. It notes
// the fault of each member that it drops, which may prove to be required.
func repair(data []byte, faults []fault, dropped map[string]fault) []byte {
	var root repairs
	for _, f := range faults {
		if f.remedy == 0 {
			continue
		}
		at := &root
		for _, step := range f.path {
			if at.inner == nil {
				at.inner = map[string]*repairs{}
			}
			if at.inner[step] == nil {
				at.inner[step] = new(repairs)
			}
			at = at.inner[step]
		}
		if at.remedy = f.remedy; f.remedy == drop {
			dropped[key(f.path)] = f
		}
	}
	if root.remedy == 0 && root.inner == nil {
		return nil
	}
	s := splicer{data: data}
	root.apply(&s, rawjson.Read(data))
	return s.result()
}

func (r *repairs) apply(s *splicer, v rawjson.Value) {
	if r == nil {
		return
	}
	if r.remedy == unquote {
		s.replace(v.Start, v.End, []byte(v.Text()))
	}
	for i, item := range v.Items() {
		r.inner[strconv.Itoa(i)].apply(s, item)
	}
	end, kept := v.Start+1, false
	for name, value := range v.Members() {
		if inner := r.inner[name.Text()]; inner != nil && inner.remedy == drop {
			s.replace(end, value.End, nil) // with the comma before it
		} else {
			if !kept {
				s.replace(end, name.Start, nil) // the first to stay needs no comma
			}
			inner.apply(s, value)
			kept = true
		}
		end = value.End
	}
}

// A splicer copies text with changes, which must come in order. It copies nothing until the first.
type splicer struct {
	data, out []byte
	copied    int
}

func (s *splicer) replace(start, end int, with []byte) {
	if s.out == nil {
		s.out = make([]byte, 0, len(s.data)+len(s.data)/8+len(with)+64)
	}
	s.out, s.copied = append(append(s.out, s.data[s.copied:start]...), with...), end
}

// addMember appends a member to the object that closes at end.
func (s *splicer) addMember(end int, first bool, name string, value []byte, m *meter) {
	m.spend(len(name)+len(value)+len(`,"":`), stepCost) // which also bounds how far a value can grow
	if s.replace(end, end, nil); !first {
		s.out = append(s.out, ',')
	}
	s.out = append(append(rawjson.Quote(s.out, name), ':'), value...)
}

func (s *splicer) result() []byte {
	if s.out == nil {
		return s.data
	}
	return append(s.out, s.data[s.copied:]...)
}
