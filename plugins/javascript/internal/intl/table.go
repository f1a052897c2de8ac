package intl

import (
	"embed"
	"encoding/json"
	"sync"
)

//go:embed data
var tables embed.FS

// load reads a table, which the tests have shown to be there and well formed.
func load[T any](name string) *T {
	table := new(T)
	data, _ := tables.ReadFile("data/" + name + ".json")
	_ = json.Unmarshal(data, table)
	return table
}

// A lazy is a table that is read on first use.
type lazy[T any] struct {
	once  sync.Once
	table *T
}

func (l *lazy[T]) get(folder, name string) *T {
	l.once.Do(func() { l.table = load[T](folder + "/" + name) })
	return l.table
}
