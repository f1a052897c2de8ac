package datetext

import (
	_ "embed"
	"strings"
	"sync"
)

// localeTable has a line for each locale: its name and the lists below. locales.groovy prints it.
//
//go:embed locales.txt
var localeTable string

// The lists of a locale. The short names follow the long ones.
const (
	monthNames = 2 * iota
	loneMonthNames
	dayNames
	halfNames
	datePatterns = iota + 3
	timePatterns
	jointPatterns
)

type locale [][]string

var locales = sync.OnceValue(func() map[string]locale {
	byName := map[string]locale{}
	for line := range strings.Lines(localeTable) {
		name, lists, _ := strings.Cut(strings.TrimSpace(line), "|")
		for list := range strings.SplitSeq(lists, "|") {
			byName[name] = append(byName[name], strings.Split(list, ";"))
		}
	}
	return byName
})

// StylePattern takes the ordinals of Java's FormatStyle, or -1 to leave the date or the time out.
func StylePattern(localeName string, date, time int) (string, error) {
	l, style := locales()[localeName], max(date, time)
	switch {
	case l == nil || style < 0 || style > 3:
		return "", Unsupported("a date style in the locale '" + localeName + "'")
	case time < 0:
		return l[datePatterns][date], nil
	case date < 0:
		return l[timePatterns][time], nil
	}
	return strings.NewReplacer("{1}", l[datePatterns][date], "{0}", l[timePatterns][time]).Replace(l[jointPatterns][style]), nil
}

func (p Pattern) isAmerican() bool { return p.locale == "en_US" || p.locale == "en" }

// checkLocale refuses the letters that differ among locales, where there is no data for them.
func (p Pattern) checkLocale(items []item) error {
	for _, it := range items {
		if strings.IndexByte("GYwz", it.letter) >= 0 || it.isText() && (it.letter == 'Q' || locales()[p.locale] == nil) {
			return Unsupported("the pattern letter " + string(it.letter) + " in the locale '" + p.locale + "'")
		}
		if err := p.checkLocale(it.section); err != nil {
			return err
		}
	}
	return nil
}

// names lists those of a field's values, from 1.
func (p Pattern) names(letter byte, isLong bool) []string {
	list := dayNames
	switch {
	case letter == 'G':
		return []string{"AD"}
	case letter == 'Q' && isLong:
		return []string{"1st quarter", "2nd quarter", "3rd quarter", "4th quarter"}
	case letter == 'Q':
		return []string{"Q1", "Q2", "Q3", "Q4"}
	case letter == 'a':
		return locales()[p.locale][halfNames]
	case letter == 'L', letter == 'M' && p.dialect == Legacy && p.countFields() == 1:
		list = loneMonthNames
	case letter == 'M':
		list = monthNames
	}
	if !isLong {
		list++
	}
	return locales()[p.locale][list]
}

func (p Pattern) countFields() (count int) {
	for _, it := range p.items {
		if it.letter != 0 {
			count++
		}
	}
	return count
}
