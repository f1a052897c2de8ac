// Package tables mixes what a translated package imports with ordinary Go.
package tables

import (
	"errors"
	"strconv"
)

type Op uint8

const (
	Nop Op = iota
	Add
	Jump
)

type Info struct {
	Name  string
	Width uint8
}

var Infos = [...]Info{Add: {"add", 3}, Jump: {Name: "jump", Width: 2}}

var Counter uint32

func (o Op) Width() uint8 { return Infos[o].Width }

var (
	ErrUnknown = errors.New("unknown")
	byName     = map[string]Op{"add": Add}
)

func (o Op) String() string { return strconv.Itoa(int(o) + len(byName)) }
