package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// settle is how long files must be left alone before they are read. An editor
// saves in several steps, between which a file is empty or gone.
const settle = 100 * time.Millisecond

// A watcher keeps a Host's tools as a PATH has them. It watches whatever the
// loader looks at, and does so by folder, since a save may replace a file.
type watcher struct {
	host    *host.Host
	serving *catalog
	stderr  io.Writer
	events  *fsnotify.Watcher

	looked, listed map[string]bool // absolute paths: all of them, and the folders that were read
	blind          error           // from a folder that cannot be watched
	complaint      string          // the last one, while it stands
}

// watchCatalog follows a catalog whose tools are in h, until stop is called.
func watchCatalog(ctx context.Context, h *host.Host, c *catalog, stderr io.Writer) (stop func(), _ error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{host: h, serving: c, stderr: stderr, events: events}
	if w.reload(ctx); w.blind != nil {
		return nil, errors.Join(w.blind, events.Close())
	}
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer events.Close()
		w.run(ctx)
	}()
	return func() {
		cancel()
		<-done
	}, nil
}

func (w *watcher) run(ctx context.Context) {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-w.events.Events:
			if w.matters(event) {
				settled = time.After(settle)
			}
		case err := <-w.events.Errors:
			fmt.Fprintf(w.stderr, "Reading the tools again, since a change may have been missed: %v\n", err)
			settled = time.After(settle)
		case <-settled:
			if w.reload(ctx); w.blind != nil {
				fmt.Fprintf(w.stderr, "Some changes will be missed: %v\n", w.blind)
			}
		}
	}
}

func (w *watcher) matters(event fsnotify.Event) bool {
	path := filepath.Clean(event.Name)
	return w.looked[path] || event.Has(fsnotify.Create) && w.listed[filepath.Dir(path)]
}

// reload changes all the tools or none, as a tool's documents may lie in several files.
func (w *watcher) reload(ctx context.Context) {
	next, err := w.load()
	if err == nil && w.complaint == "" && sameTools(next.tools, w.serving.tools) {
		w.serving = next
		return
	}
	if err == nil {
		var old []string
		for _, tool := range w.serving.tools {
			old = append(old, tool.Name)
		}
		err = next.explain(w.host.Replace(ctx, old, next.tools...))
	}
	switch {
	case err == nil:
		w.serving, w.complaint = next, ""
		fmt.Fprintf(w.stderr, "Reloaded: serving %s\n", plural(len(next.tools), "tool"))
	case err.Error() != w.complaint && ctx.Err() == nil:
		w.complaint = err.Error()
		printError(w.stderr, err)
		fmt.Fprintln(w.stderr, "Not reloaded: the tools stay as they were until this is mended")
	}
}

func (w *watcher) load() (*catalog, error) {
	w.looked, w.listed, w.blind = map[string]bool{}, map[string]bool{}, nil
	path := w.serving.path
	w.look(path)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return &catalog{path: path}, nil
	}
	next, err := loadThrough(func(dir string) fs.FS { return watchedTree{os.DirFS(dir), dir, w} }, path)
	if err != nil {
		return nil, err
	}
	return next, w.checkLost(next)
}

// checkLost looks into the files of the documents that are gone, since loading a
// folder passes over one that an edit has left beyond recognition. A tool that so
// lost its interface would run without the approval that this asks for.
func (w *watcher) checkLost(next *catalog) error {
	for _, tool := range w.serving.tools {
		successor := next.find(tool.Name)
		for _, field := range []spec.Field{spec.FieldName, spec.FieldToolID} { // of its manifest, and its interface
			at := tool.Position(field)
			if at.File == "" || successor != nil && successor.Position(field).File != "" {
				continue
			}
			if _, err := os.Lstat(next.file(at)); err != nil {
				continue
			}
			if _, err := spec.LoadFiles(os.DirFS(next.dir), at.File); err != nil {
				return next.explain(err)
			}
		}
	}
	return nil
}

// sameTools disregards how and where they were written.
func sameTools(a, b []spec.Tool) bool {
	x, errX := json.Marshal(a)
	y, errY := json.Marshal(b)
	return errX == nil && errY == nil && bytes.Equal(x, y)
}

// look starts to watch a path, before it is read, and gives its absolute form.
func (w *watcher) look(path string) string {
	path, _ = filepath.Abs(path) // the working folder was there when PATH was loaded
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(folder, filepath.Base(path)) // one folder must not be watched under two names
	}
	w.looked[path] = true
	w.watch(filepath.Dir(path))
	return path
}

// watch lets pass a folder that is gone or cannot be read. The loader reports that, if it matters.
func (w *watcher) watch(folder string) {
	if err := w.events.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		w.blind = fmt.Errorf("%s: %w", folder, err)
	}
}

// A watchedTree is a folder that tells its watcher what is read from it.
type watchedTree struct {
	fs.FS
	dir     string
	watcher *watcher
}

func (t watchedTree) Lstat(name string) (fs.FileInfo, error) {
	t.watcher.look(filepath.Join(t.dir, name))
	return fs.Lstat(t.FS, name)
}

func (t watchedTree) ReadLink(name string) (string, error) { return fs.ReadLink(t.FS, name) }

func (t watchedTree) ReadDir(name string) ([]fs.DirEntry, error) {
	if folder, err := filepath.EvalSymlinks(t.watcher.look(filepath.Join(t.dir, name))); err == nil {
		t.watcher.listed[folder] = true
		t.watcher.watch(folder)
	}
	return fs.ReadDir(t.FS, name)
}
