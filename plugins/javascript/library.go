package javascript

import (
	"embed"
	"sync"

	"github.com/toolcrib/toolcrib/plugins/internal/language"
)

//go:embed library/*.js
var libraryFS embed.FS

// foundations run first, in this order. The other files use only them as they load.
var foundations = []string{"boot.js", "symbol.js", "error.js", "syntax.js", "property.js", "object.js", "function.js", "iteration.js"}

var library = sync.OnceValue(func() *language.Library {
	return language.NewLibrary(language.ReadFiles(libraryFS, foundations))
})
