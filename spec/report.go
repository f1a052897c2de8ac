package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A report collects problems.
type report struct {
	problems []Problem
}

func (r *report) add(at place, field, message, fix string) {
	r.put(Problem{Position: at.position(), Field: field, Message: message, Fix: fix})
}

func (r *report) put(p Problem) {
	if !r.full() {
		r.problems = append(r.problems, p)
	}
}

func (r *report) full() bool { return len(r.problems) >= MaxProblems }

func (r *report) err() error {
	if len(r.problems) == 0 {
		return nil
	}
	slices.SortStableFunc(r.problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	problems := slices.Compact(r.problems) // a shared anchor or schema file repeats its mistakes
	if r.full() {
		problems = append(problems, Problem{Message: "there may be more problems than these"})
	}
	return &Error{problems}
}

// printable escapes what a terminal would act on.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if strconv.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// choose proposes the choice that word was meant to be, or else lists them.
func choose[S ~string](word S, choices []S) string {
	if near, ok := nearest(word, choices); ok {
		return fmt.Sprintf("did you mean %q?", near)
	}
	if len(choices) == 0 {
		return ""
	}
	const most = 16
	var list []string
	for _, choice := range choices[:min(len(choices), most)] {
		list = append(list, string(choice))
	}
	if len(choices) > most {
		list = append(list, "...")
	}
	return "use one of " + strings.Join(list, ", ")
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// nearest finds a choice that differs from word by a slip, or by case and separators.
func nearest[S ~string](word S, choices []S) (best S, ok bool) {
	if len(word) > 64 {
		return "", false
	}
	fold := func(s S) string { return separators.Replace(strings.ToLower(string(s))) }
	folded := fold(word)
	limit := 1 + len(folded)/4
	for _, choice := range choices {
		other := fold(choice)
		if len(other) > 2*64 {
			continue
		}
		d := editDistance(folded, other)
		if min(len(folded), len(other)) >= 4 && (strings.HasPrefix(other, folded) || strings.HasPrefix(folded, other)) {
			d = min(d, 2)
		}
		if d <= limit && d < max(len(folded), 1) {
			best, ok, limit = choice, true, d-1
		}
	}
	return best, ok
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b string) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, last, row = last, row, older
		row[0] = i + 1
		for j := range len(b) {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
