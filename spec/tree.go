package spec

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

var errOutside = errors.New("it lies outside the loaded tree")

// readInside reads a regular file of the tree, or enough of it to show that it is too large.
func readInside(tree fs.FS, name string, limit int64) ([]byte, error) {
	name, info, err := followLinks(tree, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	f, err := tree.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, limit+1))
}

// followLinks resolves symbolic links itself, because os.DirFS follows them out of its tree.
func followLinks(tree fs.FS, name string) (string, fs.FileInfo, error) {
	const maxLinks = 40
	done, rest := ".", name
	for links := 0; links <= maxLinks; {
		step, after, more := strings.Cut(rest, "/")
		next := path.Join(done, step)
		if !fs.ValidPath(next) || strings.Contains(step, `\`) {
			return "", nil, errOutside
		}
		info, err := fs.Lstat(tree, next)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return "", nil, fs.ErrNotExist
		case err != nil:
			return "", nil, err
		case info.Mode()&fs.ModeSymlink != 0:
			target, err := fs.ReadLink(tree, next)
			if err != nil {
				return "", nil, err
			}
			if rest = filepath.ToSlash(target); path.IsAbs(rest) || filepath.IsAbs(target) {
				return "", nil, errOutside
			}
			if links++; more {
				rest += "/" + after
			}
		case more:
			done, rest = next, after
		default:
			return next, info, nil
		}
	}
	return "", nil, errors.New("its symbolic links form a loop")
}
