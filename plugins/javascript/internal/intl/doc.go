// Package intl is the part of ECMA-402 that scripts get: formats of numbers, dates,
// relative times and lists, plural rules and collation, in a few locales.
//
// It answers as Node does, or refuses with an Error. Time zones, plural rules and the
// weights of letters come from the standard library and x/text. What those lack, or
// have from too old a CLDR, is in data/, which records how Node was seen to behave.
// Each table is read on first use. To add a locale, list it in locale.go and run
//
//	go test -run Update -update
package intl
