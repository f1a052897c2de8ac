package spec

import (
	"net/http"
	"strings"
)

var traits = []Trait{IsEnabled, IsReadOnly, IsConcurrencySafe, IsDestructive, IsOpenWorld}

// Classifier gives the name of the function that decides the flag for each call, if any.
func (f Flag) Classifier() (name string, ok bool) {
	return strings.CutPrefix(string(f), "classifier:")
}

func (f Flag) sameAs() (Trait, bool) {
	name, ok := strings.CutPrefix(string(f), "same_as:")
	return Trait(name), ok
}

func flagOf(value bool) Flag {
	if value {
		return True
	}
	return False
}

// Cautious is the value to assume when the trait's classifier fails.
func (t Trait) Cautious() bool { return t == IsDestructive || t == IsOpenWorld }

// flag gives the field that holds a trait, or nil if there is no such trait.
func (i *Interface) flag(trait Trait) *Flag {
	switch trait {
	case IsEnabled:
		return &i.Enabled
	case IsReadOnly:
		return &i.ReadOnly
	case IsConcurrencySafe:
		return &i.ConcurrencySafe
	case IsDestructive:
		return &i.Destructive
	case IsOpenWorld:
		return &i.OpenWorld
	}
	return nil
}

// Trait gives True, False or a classifier. It follows same_as, and derives a
// trait that is not declared from the manifest.
func (t *Tool) Trait(trait Trait) Flag {
	if flag, ok := t.followTrait(trait); ok {
		return flag
	}
	return flagOf(trait.Cautious())
}

// followTrait fails on a cycle or an unknown trait.
func (t *Tool) followTrait(trait Trait) (Flag, bool) {
	for range traits {
		flag := t.Interface.flag(trait)
		if flag == nil {
			break
		}
		if *flag == "" {
			return flagOf(t.derivedTrait(trait)), true
		}
		next, ok := flag.sameAs()
		if !ok {
			return *flag, true
		}
		trait = next
	}
	return "", false
}

func (t *Tool) derivedTrait(trait Trait) bool {
	sealed := t.Script != nil && t.Permissions.none()
	switch trait {
	case IsEnabled:
		return true
	case IsDestructive:
		return t.safety() == Destructive
	case IsOpenWorld:
		return !sealed
	default:
		reads := sealed || t.HTTP != nil && t.HTTP.Method == http.MethodGet
		return reads && t.safety() != Destructive && t.Interface.Destructive != True
	}
}

func (t *Tool) safety() Safety {
	switch {
	case t.Safety != "":
		return t.Safety
	case t.HTTP != nil && t.HTTP.Method != http.MethodGet:
		return Destructive
	}
	return Safe
}

func (p Permissions) none() bool {
	return len(p.Net)+len(p.Tools)+len(p.Credentials) == 0
}
