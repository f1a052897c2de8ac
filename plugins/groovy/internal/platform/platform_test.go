package platform

import "testing"

func TestEachHeaderParses(t *testing.T) {
	for name := range headers() {
		header := Header(name)
		if count, isPublic := Lookup(name); isPublic && count != len(header.TypeParams) {
			t.Errorf("%s has %d type parameters in one table and %d in the other", name, count, len(header.TypeParams))
		}
	}
}
