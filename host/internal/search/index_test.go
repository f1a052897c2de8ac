package search

import (
	"slices"
	"testing"
)

func TestSearch(t *testing.T) {
	var x Index
	everything := func(string) bool { return true }
	if got := x.Search("empty", 3, everything); len(got) != 0 {
		t.Errorf("an empty index found %q", got)
	}
	for name, text := range map[string]string{
		"getOrder":         "Finds one order by its number.",
		"list_invoices":    "Lists the invoices of an order.",
		"HTTPServerStatus": "Checks the addresses and IDs of queries.",
		"weather":          "查询天气",
		"gone":             "order order order",
	} {
		x.Add(name, Field{name, 3}, Field{text, 1})
	}
	x.Remove("gone")
	for query, want := range map[string][]string{
		"orders":        {"getOrder", "list_invoices"},
		"order invoice": {"list_invoices", "getOrder"},
		"server":        {"HTTPServerStatus"},
		"address":       {"HTTPServerStatus"},
		"query":         {"HTTPServerStatus"},
		"id":            {"HTTPServerStatus"},
		"天气":            {"weather"},
		"nothing":       {},
	} {
		if got := x.Search(query, 3, everything); !slices.Equal(got, want) {
			t.Errorf("Search(%q) = %q, want %q", query, got, want)
		}
	}
	if got := x.Search("order", 1, everything); !slices.Equal(got, []string{"getOrder"}) {
		t.Errorf("with a limit of 1, got %q", got)
	}
	if got := x.Search("order", 1, func(name string) bool { return name != "getOrder" }); !slices.Equal(got, []string{"list_invoices"}) {
		t.Errorf("with the best left out, got %q", got)
	}
	x.Add("weather", Field{"forecast", 1})
	if got := x.Search("天气", 3, everything); len(got) != 0 {
		t.Errorf("a replaced document's words found %q", got)
	}
}
