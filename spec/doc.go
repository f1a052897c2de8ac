// Package spec reads tool manifests.
//
// [Parse] and [Load] take AngusCopilot tool manifests, Agent Tool interfaces and
// the profiles that those name, in YAML or JSON, and join them into one [Tool]
// each. They report every mistake at once, as an [*Error].
//
// A Tool is plain data that a program can also write by hand. It remembers where
// its fields were written ([Tool.Position]), gives its templates in parsed form
// ([Tool.Request], [Tool.CacheKey]), and exports itself ([Tool.ExportInterface]).
//
// docs/manifests.md says what each field means.
package spec

// The limits on what is read.
const (
	MaxFileSize   = 4 << 20 // of a manifest or a schema file, in bytes
	MaxSourceSize = 2 << 20 // of a script, in bytes
	MaxProblems   = 200     // after which no more are sought, so that a wholly wrong tree is refused quickly
)
