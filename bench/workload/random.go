package workload

import (
	"math"
	"math/rand/v2"
	"strings"
	"time"
)

type object = map[string]any

// random adds the makings of plausible data to a seeded source.
type random struct{ *rand.Rand }

var (
	vocabulary = strings.Fields(`account address after again already arrived because before billing broken cable
		change charger checkout colour confirm customer damaged delivery discount during every exchange
		express family garden invoice kitchen label large leather manual missing monitor morning number
		online order outdoor package payment please portable question receipt refund replace return
		schedule service shipping should small station storage support the this today tracking travel
		update urgent version warranty we weekend wireless with within wooden would your`)
	givenNames  = strings.Fields("ada bruno chen dara elif farid greta hugo imani jonas keiko luca")
	familyNames = strings.Fields("alvarez berg costa dubois eze fischer gupta haddad ito jensen")
)

func list[T any](length int, element func(i int) T) []T {
	elements := make([]T, length)
	for i := range elements {
		elements[i] = element(i)
	}
	return elements
}

func pick[T any](r random, choices ...T) T { return choices[r.IntN(len(choices))] }

func round(x float64, places int) float64 {
	return math.Round(x*math.Pow10(places)) / math.Pow10(places)
}

// between includes both ends.
func (r random) between(low, high int) int { return low + r.IntN(high-low+1) }

func (r random) oneIn(n int) bool { return r.IntN(n) == 0 }

func (r random) price() float64 { return float64(r.between(199, 19999)) / 100 }

func (r random) name() string { return pick(r, givenNames...) + " " + pick(r, familyNames...) }

func (r random) words(low, high int) string {
	return strings.Join(list(r.between(low, high), func(int) string { return pick(r, vocabulary...) }), " ")
}

func (r random) sentence() string {
	words := r.words(6, 14)
	return strings.ToUpper(words[:1]) + words[1:] + pick(r, ".", ".", ".", "?", "!")
}

// moment is a whole minute in the first days of 2025.
func (r random) moment(days int) time.Time {
	return time.Date(2025, time.January, 1, 0, r.IntN(days*24*60), 0, 0, time.UTC)
}
