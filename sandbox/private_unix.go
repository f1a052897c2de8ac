//go:build unix

package sandbox

import (
	"io/fs"
	"os"
	"syscall"
)

// private reports whether only this user, or root, can write to a directory.
func private(dir fs.FileInfo) bool {
	stat, ok := dir.Sys().(*syscall.Stat_t)
	return ok && dir.Mode().Perm()&0o022 == 0 && (stat.Uid == 0 || int(stat.Uid) == os.Geteuid())
}
