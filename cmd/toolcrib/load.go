package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

// A catalog is the tools that a PATH holds.
type catalog struct {
	path  string
	dir   string // the tree that was loaded, to which the tools' positions are relative
	tools []spec.Tool
}

// load reads a manifest, or a folder of them. A manifest's schemas may lie
// anywhere in or below its folder.
func load(path string) (*catalog, error) {
	c, err := loadThrough(os.DirFS, path)
	if err == nil && len(c.tools) == 0 {
		return nil, fmt.Errorf("%s holds no tools; toolcrib init writes one", path)
	}
	return c, err
}

// loadThrough is load for a caller that opens the folder itself, and takes an empty one.
func loadThrough(open func(dir string) fs.FS, path string) (*catalog, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fileError(err)
	}
	c := &catalog{path: path, dir: path}
	if info.IsDir() {
		c.tools, err = spec.Load(open(c.dir))
	} else {
		file := followLink(path)
		c.dir = filepath.Dir(file)
		c.tools, err = spec.LoadFiles(open(c.dir), filepath.Base(file))
	}
	if err != nil {
		return nil, c.explain(err)
	}
	slices.SortFunc(c.tools, func(a, b spec.Tool) int { return strings.Compare(a.Name, b.Name) })
	return c, nil
}

// followLink lets a link that the user named lead anywhere, which package spec would not.
func followLink(path string) string {
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		}
	}
	return path
}

// fileError leaves out the name of the system call.
func fileError(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", failed.Path, failed.Err)
	}
	return err
}

// loadOne is for the arguments PATH [TOOL].
func loadOne(args []string) (*catalog, *spec.Tool, error) {
	c, err := load(args[0])
	if err != nil {
		return nil, nil, err
	}
	if len(args) > 1 {
		tool, err := c.named(args[1])
		return c, tool, err
	}
	if len(c.tools) > 1 {
		return nil, nil, usagef("%s holds %d tools, so name one: %s", c.path, len(c.tools), c.names())
	}
	return c, &c.tools[0], nil
}

func (c *catalog) find(name string) *spec.Tool {
	for i := range c.tools {
		if slices.Contains(c.tools[i].Names(), name) {
			return &c.tools[i]
		}
	}
	return nil
}

func (c *catalog) named(name string) (*spec.Tool, error) {
	if tool := c.find(name); tool != nil {
		return tool, nil
	}
	return nil, fmt.Errorf("%s: %s has no tool %q, only %s", host.UnknownTool, c.path, name, c.names())
}

func (c *catalog) names() string {
	names := make([]string, len(c.tools))
	for i, tool := range c.tools {
		names[i] = tool.Name
	}
	return shorten(strings.Join(names, ", "), 400)
}

// needs gives the tools and all that they may call, so that no other is compiled
// or has to be given its plugin.
func (c *catalog) needs(tools ...*spec.Tool) []spec.Tool {
	var needed []spec.Tool
	seen := map[*spec.Tool]bool{nil: true}
	for queue := slices.Clone(tools); len(queue) > 0; queue = queue[1:] {
		if tool := queue[0]; !seen[tool] {
			seen[tool] = true
			needed = append(needed, *tool)
			for _, name := range tool.Permissions.Tools {
				queue = append(queue, c.find(name))
			}
		}
	}
	return needed
}

// file gives the path, from the working folder, of the file that a position is in.
func (c *catalog) file(at spec.Position) string {
	if at.File == "" {
		return ""
	}
	return filepath.Join(c.dir, filepath.FromSlash(at.File))
}

// explain turns the error of loading or adding tools into diagnostics.
func (c *catalog) explain(err error) error {
	if invalid, ok := errors.AsType[*spec.Error](err); ok {
		return c.diagnose(invalid.Problems...)
	}
	return err
}

func (c *catalog) diagnose(problems ...spec.Problem) diagnostics {
	all := make(diagnostics, len(problems))
	sources := map[string]lines{}
	for i, p := range problems {
		file := c.file(p.Position)
		if p.Line > 0 && sources[file] == nil {
			text, _ := readFile(file, spec.MaxFileSize) // the message will do without its line
			sources[file] = splitLines(string(text))
		}
		all[i] = diagnostic{
			File: file, Line: p.Line, Column: p.Column, Source: sources[file].at(p.Line),
			Tool: p.Tool, Field: p.Field, Message: p.Message, Fix: p.Fix,
		}
	}
	return all
}

// diagnoseCall places a script's uncaught error in its manifest.
func (c *catalog) diagnoseCall(failure *host.Error) diagnostic {
	problem := spec.Problem{Message: failure.Message, Fix: grantHint(failure)}
	if frame, ok := thrownAt(failure); ok {
		if tool := c.find(frame.Script); tool != nil {
			problem.Position = tool.ScriptPosition(frame.Line, frame.Column)
		}
	}
	d := c.diagnose(problem)[0]
	d.Class = string(failure.Class)
	return d
}

func thrownAt(err error) (plugins.Frame, bool) {
	if thrown, ok := errors.AsType[*plugins.ScriptError](err); ok && len(thrown.Stack) > 0 {
		return thrown.Stack[0], true
	}
	return plugins.Frame{}, false
}

func completePath(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return []cobra.Completion{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt
}

// completeTool completes a PATH, and after it the names of its tools.
func completeTool(cmd *cobra.Command, args []string, prefix string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) == 0 {
		return completePath(cmd, args, prefix)
	}
	if c, err := load(args[0]); err == nil && cmd.ValidateArgs(append(args, prefix)) == nil {
		for _, tool := range c.tools {
			if strings.HasPrefix(tool.Name, prefix) {
				names = append(names, cobra.CompletionWithDesc(oneLine(tool.Name), summary(tool.Description)))
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
