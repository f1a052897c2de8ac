package services

import (
	"time"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var processStart = time.Now()

var clocks = engine.Services{
	// now is the time in whole milliseconds since 1970.
	"now": func(*engine.Run, wire.List) (wire.Value, error) { return wire.Number(time.Now().UnixMilli()), nil },
	// ticks counts whole milliseconds, and never goes back.
	"ticks": func(*engine.Run, wire.List) (wire.Value, error) {
		return wire.Number(time.Since(processStart).Milliseconds()), nil
	},
}
