package intl

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var update = flag.Bool("update", false, "rewrite data/ from what Node does")

// observations are what testdata/observe.mjs prints.
type observations struct {
	Locales map[string]struct {
		Numbers numberTable
		Dates   dateTable
		Samples []dateSample
		phraseTable
	}
	CurrencyDigits map[string]int
	Zones          struct {
		Canonical map[string]string
		Records   map[string][]zoneRecord
	}
	ZoneNames map[string][]zoneName
	Collation struct {
		Classes   []letterClass
		Ignorable string
		Han       map[string]string
	}
}

type dateSample struct {
	Options []string
	Pattern pattern
}

// A letterClass is the characters that differ only in accent or case.
type letterClass struct {
	Members  []string
	IsSingle bool // it does not count as several letters
}

func TestUpdate(t *testing.T) {
	if !*update {
		t.Skip("needs -update, and Node")
	}
	seen := observe(t)
	for tag, l := range seen.Locales {
		fitModels(t, &l.Dates, l.Samples)
		save(t, tag+"/numbers", l.Numbers)
		save(t, tag+"/dates", l.Dates)
		save(t, tag+"/phrases", l.phraseTable)
		save(t, tag+"/zones", seen.ZoneNames[tag])
	}
	spellings := map[string]string{}
	for name, canonical := range seen.Zones.Canonical {
		spellings[strings.ToLower(name)] = canonical
	}
	save(t, "common/zone-spellings", spellings)
	save(t, "common/zone-records", seen.Zones.Records)
	save(t, "common/currency-digits", seen.CurrencyDigits)
	save(t, "common/collation", compareOrders(seen.Collation.Classes, seen.Collation.Ignorable))
	for language, order := range seen.Collation.Han {
		save(t, "common/han-"+language, toRuns([]rune(order)))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func observe(t *testing.T) (seen observations) {
	goRoot := strings.TrimSpace(string(must(exec.Command("go", "env", "GOROOT").Output())))
	archive := must(zip.OpenReader(filepath.Join(goRoot, "lib", "time", "zoneinfo.zip")))
	defer archive.Close()
	// ICU adds these abbreviations to IANA's names.
	zones := strings.Fields("ACT AET AGT ART AST BET BST CAT CNT CST CTT EAT ECT IET IST JST MIT NET NST PLT PNT PRT PST SST VST") //nolint:misspell // ECT is a zone
	for _, file := range archive.File {
		zones = append(zones, file.Name)
	}
	node := exec.Command("node", "testdata/observe.mjs")
	for i := range locales {
		node.Args = append(node.Args, locales[i].tag)
	}
	node.Stdin, node.Stderr = bytes.NewReader(must(json.Marshal(zones))), os.Stderr
	if err := json.Unmarshal(must(node.Output()), &seen); err != nil {
		t.Fatal(err)
	}
	return seen
}

func save[T any](t *testing.T, name string, table T) {
	path := filepath.Join("data", name+".json")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, append(must(json.Marshal(table)), '\n'), 0o644); err != nil {
		t.Fatal(err)
	}
}

// fitModels makes a model of each sample that those before it do not explain.
func fitModels(t *testing.T, table *dateTable, samples []dateSample) {
	for settled := false; !settled; {
		settled = true
		for _, sample := range samples {
			r := Request{Options: sample.Options}.read()
			want := r.skeleton(r.hourCycle(table.HourCycle))
			if table.patternFor(want) == sample.Pattern {
				continue
			}
			if slices.ContainsFunc(table.Models, func(m model) bool { return m.Fields == want }) {
				t.Fatalf("%v has two patterns", sample.Options)
			}
			table.Models, settled = append(table.Models, model{want, sample.Pattern}), false
		}
	}
}

// compareOrders keeps the most classes that x/text has in the right order, and moves
// what it can of the rest. The first class is that of the accents.
func compareOrders(classes []letterClass, ignorable string) collationTable {
	w := weighers.Get().(*weigher)
	weight := func(c string) string { return string(w.key(c).letters) }
	unknown := weight("\uE000")[:1] // how the weight of an unassigned character starts
	weights := make([]string, len(classes))
	for i, class := range classes[1:] {
		slices.SortFunc(class.Members, plainestFirst)
		if first := weight(class.Members[0]); first < unknown {
			weights[i+1] = first
		}
	}
	isKept := bestRising(classes, weights)

	table, moved := collationTable{Moved: map[string]runs{}}, map[string][]rune{}
	var agreed, ignored []rune
	var anchor string
	for i, class := range classes {
		first := []rune(class.Members[0])[0]
		switch first {
		case 'A':
			table.LastDigit = anchor
		case 'Α': // Greek comes next
			table.LastLatin = anchor
		}
		if isKept[i] && class.IsSingle {
			anchor = class.Members[0]
		} else if class.IsSingle && len(class.Members) == 1 {
			moved[anchor] = append(moved[anchor], first)
		}
		for _, c := range class.Members {
			switch r, _ := utf8.DecodeRuneInString(c); {
			case r < utf8.RuneSelf:
			case i == 0 && strings.Contains(ignorable, c):
				ignored = append(ignored, r)
			case isKept[i] && weight(c) == weights[i]:
				agreed = append(agreed, r)
			}
		}
	}
	slices.Sort(agreed)
	table.Agreed, table.Ignorable = toRuns(agreed), toRuns(ignored)
	for anchor, followers := range moved {
		table.Moved[anchor] = toRuns(followers)
	}
	return table
}

// plainestFirst goes by code point, but puts characters that decompose last.
func plainestFirst(a, b string) int {
	decomposes := func(c string) int { return min(len(norm.NFKD.PropertiesString(c).Decomposition()), 1) }
	return cmp.Or(decomposes(a)-decomposes(b), strings.Compare(a, b))
}

// bestRising marks classes whose weights rise. Of all such choices it keeps the most
// characters, and above all those of the European alphabets.
func bestRising(classes []letterClass, weights []string) []bool {
	worth, before := make([]int, len(classes)), make([]int, len(classes))
	for i, weight := range weights {
		if weight == "" {
			continue
		}
		for j := range i {
			if worth[j] > worth[before[i]] && weights[j] < weight {
				before[i] = j
			}
		}
		if worth[i] = worth[before[i]] + len(classes[i].Members); classes[i].Members[0] < "\u0460" {
			worth[i] += 1000
		}
	}
	isKept := make([]bool, len(classes))
	for i := slices.Index(worth, slices.Max(worth)); !isKept[i]; i = before[i] {
		isKept[i] = true
	}
	return isKept
}

func toRuns(characters []rune) runs {
	var text []rune
	for i, c := range characters {
		isInside := i > 0 && i+1 < len(characters) && characters[i-1] == c-1 && characters[i+1] == c+1
		if !isInside {
			text = append(text, c)
		} else if text[len(text)-1] != '-' {
			text = append(text, '-')
		}
	}
	return runs(text)
}
