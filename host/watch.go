package host

import "sync"

// Watch calls changed whenever [Session.Tools] may have a new answer: after tools
// are added or removed, and after a search loads one. It does so until stop is
// called. The function must be quick, and must not add or remove tools.
func (s *Session) Watch(changed func()) (stop func()) {
	s.watchers.Store(&changed, nil)
	s.host.registry.watchers.Store(&changed, nil)
	return func() {
		s.watchers.Delete(&changed)
		s.host.registry.watchers.Delete(&changed)
	}
}

// watchers is a set of *func().
type watchers struct{ sync.Map }

func (w *watchers) notify() {
	for changed := range w.Range {
		(*changed.(*func()))()
	}
}
