package javascript

import (
	"sync"
	"testing"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
)

var (
	builds   = sync.OnceValue(func() languagetest.Builds { return languagetest.NewBuilds(definition()) })
	testCall = languagetest.Call
	evaluate = languagetest.Evaluate
	readFile = languagetest.ReadFile
)

func inEachBuild(t *testing.T, test func(*testing.T, plugins.Language)) { builds().Run(t, test) }
