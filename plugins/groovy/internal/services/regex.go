package services

import (
	"errors"
	"sync"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/javaregex"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var regexes = engine.Services{
	// compileRegex takes a source, Java's flags, and whether all of a text must match. It gives
	// the VM's pattern, the groups' names, whether a match can be empty, and the doubt about
	// the groups; or else what is wrong with the source.
	"compileRegex": func(r *engine.Run, args wire.List) (wire.Value, error) {
		return reply(compiledRegexes.get(r, regexKey{args.String(0), javaregex.Flags(args.Int(1)), args.Bool(2)}))
	},
}

type regexKey struct {
	source wire.String
	flags  javaregex.Flags
	whole  bool
}

// A regexCache spares each call the compiling, since Groovy's patterns are strings
// until a script runs. It starts afresh when it is full.
type regexCache struct {
	mutex   sync.RWMutex
	replies map[regexKey]wire.List
	size    int
}

const maxRegexCache = 4 << 20 // bytes

var compiledRegexes regexCache

func (c *regexCache) get(r *engine.Run, key regexKey) (wire.Value, error) {
	c.mutex.RLock()
	compiled, found := c.replies[key]
	c.mutex.RUnlock()
	if found {
		return compiled, nil
	}
	if err := r.Charge(javaregex.Allocation(string(key.source))); err != nil {
		return nil, err
	}
	re, err := javaregex.Compile(key.source, key.flags, key.whole)
	if problem, ok := errors.AsType[javaregex.SyntaxError](err); ok {
		return wire.String(problem), nil
	} else if err != nil {
		return nil, refusal(err.Error())
	}
	names := make(wire.List, len(re.GroupNames))
	for i, name := range re.GroupNames {
		names[i] = wire.String(name)
	}
	compiled = wire.List{re.Value(), names, wire.Bool(re.MayBeEmpty), wire.String(re.Doubt)}

	size := 4*len(re.Program) + 2*len(key.source) + 32*len(names) + 256
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.size += size; c.replies == nil || c.size > maxRegexCache {
		c.replies, c.size = map[regexKey]wire.List{}, size
	}
	c.replies[key] = compiled
	return compiled, nil
}
