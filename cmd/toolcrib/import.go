package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/host/openapi"
)

type importReport struct {
	Tools   []importedTool     `json:"tools"`
	Skipped []skippedOperation `json:"skipped"`
}

type importedTool struct {
	Name      string   `json:"name"`
	Operation string   `json:"operation"`
	File      string   `json:"file"`
	Notes     []string `json:"notes,omitempty"`
}

type skippedOperation struct {
	Operation string `json:"operation"`
	Reason    string `json:"reason"`
}

func newImportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import DOCUMENT FOLDER",
		Short: "Write manifests from an OpenAPI document",
		Long: `Write a manifest into FOLDER for each operation of an OpenAPI 3.0 or 3.1 document,
and list those that a manifest cannot express. Nothing is fetched. If a file would
be overwritten, none is written, short of --force.`,
		Example: `  toolcrib import openapi.yaml tools
  toolcrib import github.json tools --tag issues --credential GITHUB_TOKEN
  toolcrib import openapi.yaml tools --operation getPet --base-url http://localhost:8080/v1`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 || slices.Contains(args, "") {
				return errors.New("name an OpenAPI document, and the folder to write manifests into")
			}
			return nil
		},
	}
	var opts openapi.Options
	flags := cmd.Flags()
	flags.StringArrayVar(&opts.Tags, "tag", nil, "import the operations that have this `TAG`")
	flags.StringArrayVar(&opts.Operations, "operation", nil, "import the operation of this `NAME`: its operationId, its tool's name, or 'GET /path'")
	flags.StringVar(&opts.Prefix, "prefix", "", "begin each tool's name with this `TEXT`")
	flags.StringVar(&opts.BaseURL, "base-url", "", "use this `URL` in place of the document's servers")
	flags.StringToStringVar(&opts.Variables, "variable", nil, "as `NAME=VALUE`, set a variable of the document's servers")
	flags.StringVar(&opts.Security, "security", "", "use this security `SCHEME` wherever it is offered")
	flags.StringVar(&opts.Credential, "credential", "", "the `NAME` of the secret; a bearer token, if the document says nothing of security")
	flags.BoolVar(&opts.OutputSchemas, "output-schemas", false, "fail a call whose answer does not fit the document")
	root := flags.String("root", "", "the `FOLDER` that references may not leave (default the document's)")
	force, asJSON := flags.Bool("force", false, "overwrite files"), jsonFlag(cmd, "the tools and the skipped operations")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		tree, name, err := locateDocument(args[0], *root)
		if err != nil {
			return err
		}
		result, err := openapi.Import(cmd.Context(), os.DirFS(tree), name, opts)
		if err != nil {
			return (&catalog{dir: tree}).explain(err)
		}
		report, err := writeManifests(result, args[1], *force)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printReport(cmd, report, len(report.Tools) > 0)
		}
		printImport(cmd, report, args[1])
		if len(report.Tools) == 0 {
			return fmt.Errorf("%s has no operation that can be imported", args[0])
		}
		cmd.PrintErrf("To call them, grant: %s\n", shorten(strings.Join(neededGrants(result), " "), 400))
		return nil
	}
	return cmd
}

// locateDocument gives the tree that may be read, and the document's name in it.
func locateDocument(path, root string) (tree, name string, err error) {
	if strings.Contains(path, "://") {
		return "", "", usagef("nothing is fetched: save the document, and name the file")
	}
	if _, err := os.Stat(path); err != nil {
		return "", "", fileError(err)
	}
	if root == "" {
		path = followLink(path)
		return filepath.Dir(path), filepath.Base(path), nil
	}
	from, rootErr := filepath.Abs(root)
	to, pathErr := filepath.Abs(path)
	if name, err = filepath.Rel(from, to); cmp.Or(rootErr, pathErr, err) != nil || !filepath.IsLocal(name) {
		return "", "", usagef("--root must be a folder that holds %s", path)
	}
	return root, filepath.ToSlash(name), nil
}

// writeManifests looks at every file before it writes any. One that would not change is no obstacle.
func writeManifests(result *openapi.Result, folder string, force bool) (importReport, error) {
	report := importReport{Tools: []importedTool{}, Skipped: []skippedOperation{}}
	for _, s := range result.Skipped {
		report.Skipped = append(report.Skipped, skippedOperation(s))
	}
	var pending []int
	var obstacles []string
	for i, m := range result.Manifests {
		path := filepath.Join(folder, m.Tool.Name+".yaml")
		report.Tools = append(report.Tools, importedTool{m.Tool.Name, m.Operation, path, m.Notes})
		switch info, err := os.Lstat(path); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return report, fileError(err)
		case info.IsDir():
			return report, fmt.Errorf("%s is a folder, so nothing was written", path)
		case info.Mode().IsRegular() && info.Size() == int64(len(m.YAML)) && holds(path, m.YAML):
			continue
		default:
			obstacles = append(obstacles, path)
		}
		pending = append(pending, i)
	}
	if obstacles != nil && !force {
		return report, fmt.Errorf("nothing was written, since %s would be overwritten: %s; --force allows it",
			plural(len(obstacles), "file"), shorten(strings.Join(obstacles, ", "), 200))
	}
	for _, path := range obstacles {
		if err := os.Remove(path); err != nil { // so that a link is replaced, and not written through
			return report, fileError(err)
		}
	}
	for _, i := range pending {
		if err := createFile(report.Tools[i].File, result.Manifests[i].YAML); err != nil {
			return report, err
		}
	}
	return report, nil
}

func holds(path string, content []byte) bool {
	existing, err := os.ReadFile(path)
	return err == nil && bytes.Equal(existing, content)
}

func printImport(cmd *cobra.Command, report importReport, folder string) {
	out := cmd.OutOrStdout()
	for _, tool := range report.Tools {
		for _, note := range tool.Notes {
			fmt.Fprintf(out, "note %s: %s\n", tool.Name, oneLine(note))
		}
	}
	for _, s := range report.Skipped {
		fmt.Fprintf(out, "skipped %s: %s\n", oneLine(shorten(s.Operation, 200)), oneLine(s.Reason))
	}
	fmt.Fprintf(out, "%s in %s, %s skipped\n", plural(len(report.Tools), "tool"), folder, plural(len(report.Skipped), "operation"))
}

// neededGrants gives the flags that the tools need, since the command grants nothing by itself.
func neededGrants(result *openapi.Result) (flags []string) {
	for _, m := range result.Manifests {
		request, err := m.Tool.Request()
		if err != nil {
			continue
		}
		origin, err := url.Parse(request.Origin)
		if err != nil {
			continue
		}
		flags = append(flags, "--allow-net "+shellWord(origin.Host))
		if request.Credential != nil {
			flags = append(flags, "--secret "+shellWord(request.Credential.Name)+"@"+shellWord(origin.Host))
		}
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}
