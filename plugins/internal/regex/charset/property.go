package charset

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// A Class is a set of characters and of strings whose length is not 1.
type Class struct {
	Set     Set
	Strings [][]rune
}

// propertyData holds what package unicode lacks. generate.go writes it, and
// describes its form.
//
//go:embed properties.txt
var propertyData string

// Property returns what \p{name=value} matches in JavaScript, or \p{value} if
// name is "". Names are matched exactly.
func Property(name, value string) (class Class, ok bool) {
	var prefixes []string
	switch name {
	case "":
		prefixes = []string{"gc=", "is="}
	case "General_Category", "gc":
		prefixes = []string{"gc="}
	case "Script", "sc":
		prefixes = []string{"sc="}
	case "Script_Extensions", "scx":
		prefixes = []string{"scx="}
	}
	for _, prefix := range prefixes {
		if load, found := properties()[prefix+value]; found {
			return load(), true
		}
	}
	return Class{}, false
}

// properties has every name and alias. Each class is built when first asked for.
var properties = sync.OnceValue(func() map[string]func() Class {
	index := map[string]func() Class{}
	define := func(prefix string, names []string, build func() Class) {
		once := sync.OnceValue(build)
		for _, name := range names {
			index[prefix+name] = once
		}
	}
	for name, table := range unicode.Categories {
		define("gc=", []string{name}, func() Class { return Class{Set: fromTable(table)} })
	}
	for alias, name := range unicode.CategoryAliases {
		index["gc="+alias] = index["gc="+name]
	}
	define("is=", []string{"Any"}, func() Class { return Class{Set: All} })
	define("is=", []string{"ASCII"}, func() Class { return Class{Set: Set{{0, unicode.MaxASCII}}} })
	define("is=", []string{"Assigned"}, func() Class { return Class{Set: fromTable(unicode.Cn).Complement()} })

	for line := range strings.Lines(propertyData) {
		kind, rest, _ := strings.Cut(line, "\t")
		list, members, _ := strings.Cut(rest, "\t")
		names := strings.Split(list, ",")
		switch kind {
		case "alias":
			define("is=", names, func() Class { return Class{Set: fromTable(unicode.Properties[names[0]])} })
		case "binary":
			define("is=", names, func() Class { return parseMembers(members) })
		case "extended":
			define(kind, names, func() Class { return parseMembers(members) })
		case "script":
			define("sc=", names, func() Class { return Class{Set: script(names[0])} })
			define("scx=", names, func() Class {
				return Class{Set: script(names[0]).Subtract(index["extended"]().Set).Union(parseMembers(members).Set)}
			})
		}
	}
	define("is=", []string{"RGI_Emoji"}, func() (all Class) {
		for _, name := range []string{
			"Basic_Emoji", "Emoji_Keycap_Sequence", "RGI_Emoji_Modifier_Sequence", "RGI_Emoji_Flag_Sequence",
			"RGI_Emoji_Tag_Sequence", "RGI_Emoji_ZWJ_Sequence",
		} {
			part := index["is="+name]()
			all = Class{all.Set.Union(part.Set), append(all.Strings, part.Strings...)}
		}
		return all
	})
	return index
})

func script(name string) Set {
	if table := unicode.Scripts[name]; table != nil {
		return fromTable(table)
	}
	return fromTable(unicode.Cn).Union(fromTable(unicode.Co)).Union(fromTable(unicode.Cs)) // Unknown
}

func parseMembers(members string) (class Class) {
	for member := range strings.FieldsSeq(members) {
		var runes []rune
		for digits := range strings.FieldsFuncSeq(member, func(r rune) bool { return r == '-' || r == '+' }) {
			r, _ := strconv.ParseInt(digits, 16, 32)
			runes = append(runes, rune(r))
		}
		if strings.Contains(member, "+") {
			class.Strings = append(class.Strings, runes)
		} else {
			class.Set = append(class.Set, Range{runes[0], runes[len(runes)-1]})
		}
	}
	return class
}
