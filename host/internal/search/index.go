// Package search ranks short documents, such as tools, by keywords.
package search

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
)

// A Field is a document's text, and how much a word in it counts.
type Field struct {
	Text   string
	Weight float32
}

// An Index is an inverted index that is scored with BM25. The zero Index is
// empty. Searches may overlap each other, but not changes.
type Index struct {
	postings map[string]map[int32]float32 // word to document to weighted count
	ids      map[string]int32
	docs     []document
	free     []int32
	length   float64 // of all documents together
}

type document struct {
	name   string
	words  []string
	length float32
}

// Add indexes a document, in place of any with that name.
func (x *Index) Add(name string, fields ...Field) {
	if x.ids == nil {
		x.ids, x.postings = map[string]int32{}, map[string]map[int32]float32{}
	}
	x.Remove(name)
	id := int32(len(x.docs))
	if n := len(x.free); n > 0 {
		id, x.free = x.free[n-1], x.free[:n-1]
	} else {
		x.docs = append(x.docs, document{})
	}
	doc := document{name: name}
	for _, field := range fields {
		for _, word := range words(field.Text) {
			counts := x.postings[word]
			if counts == nil {
				counts = map[int32]float32{}
				x.postings[word] = counts
			}
			if counts[id] == 0 {
				doc.words = append(doc.words, word)
			}
			counts[id] += field.Weight
			doc.length++
		}
	}
	x.ids[name], x.docs[id] = id, doc
	x.length += float64(doc.length)
}

// Remove forgets a document.
func (x *Index) Remove(name string) {
	id, ok := x.ids[name]
	if !ok {
		return
	}
	for _, word := range x.docs[id].words {
		if delete(x.postings[word], id); len(x.postings[word]) == 0 {
			delete(x.postings, word)
		}
	}
	x.length -= float64(x.docs[id].length)
	x.docs[id] = document{}
	x.free = append(x.free, id)
	delete(x.ids, name)
}

// Search names the best documents that share a word with query and that keep
// accepts: at most limit, best first, and in order of name where scores tie.
func (x *Index) Search(query string, limit int, keep func(name string) bool) []string {
	scores := x.score(query)
	order := func(a, b int32) int {
		if c := cmp.Compare(scores[b], scores[a]); c != 0 {
			return c
		}
		return strings.Compare(x.docs[a].name, x.docs[b].name)
	}
	var best []int32
	for i, score := range scores {
		id := int32(i)
		if score == 0 {
			continue
		}
		if at, _ := slices.BinarySearchFunc(best, id, order); at < limit && keep(x.docs[id].name) {
			best = slices.Insert(best[:min(len(best), limit-1)], at, id)
		}
	}
	names := make([]string, len(best))
	for i, id := range best {
		names[i] = x.docs[id].name
	}
	return names
}

func (x *Index) score(query string) []float32 {
	const saturation, lengthEffect = 1.2, 0.75 // BM25's usual k1 and b
	scores := make([]float32, len(x.docs))
	total := float64(len(x.ids))
	average := float32(x.length / total)
	for _, word := range slices.Compact(slices.Sorted(slices.Values(words(query)))) {
		counts := x.postings[word]
		found := float64(len(counts))
		rarity := float32(math.Log(1 + (total-found+0.5)/(found+0.5)))
		for id, count := range counts {
			scores[id] += rarity * count / (count + saturation*(1-lengthEffect+lengthEffect*x.docs[id].length/average))
		}
	}
	return scores
}

// words splits text at punctuation and camelCase humps, and around each
// character of a script that is written without spaces.
func words(text string) []string {
	var all []string
	runes := []rune(text)
	start := 0
	cut := func(end, next int) {
		if end > start {
			all = append(all, singular(strings.ToLower(string(runes[start:end]))))
		}
		start = next
	}
	for i, r := range runes {
		switch {
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
			cut(i, i)
			cut(i+1, i+1)
		case !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r):
			cut(i, i+1)
		case i > 0 && unicode.IsUpper(r) && (unicode.IsLower(runes[i-1]) || startsWord(runes[i+1:])):
			cut(i, i)
		}
	}
	cut(len(runes), len(runes))
	return all
}

// startsWord reports whether a capital before rest begins a word, as the S of
// HTTPServer does and the D of IDs does not.
func startsWord(rest []rune) bool {
	return len(rest) > 1 && unicode.IsLower(rest[0]) && unicode.IsLower(rest[1])
}

// singular gives an English noun and its plural the same stem.
func singular(word string) string {
	if len(word) > 2 && !strings.HasSuffix(word, "ss") {
		word = strings.TrimSuffix(word, "s")
	}
	if len(word) > 3 {
		if stem, ok := strings.CutSuffix(word, "y"); ok {
			return stem + "i"
		}
		return strings.TrimSuffix(word, "e")
	}
	return word
}
