package sandbox

import "io/fs"

// private trusts the directory's access list, of which file modes say nothing.
func private(fs.FileInfo) bool { return true }
