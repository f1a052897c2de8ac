package main

import (
	"cmp"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

//go:embed templates
var templates embed.FS

func newInitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [NAME]",
		Short: "Write a working tool to start from",
		Long: `Write a working tool to NAME.yaml. NAME may begin with a folder, and is greet by
default. No file is ever overwritten.`,
		Example: `  toolcrib init
  toolcrib init tools/shout --language groovy`,
		Args: cobra.MaximumNArgs(1),
	}
	languages := []string{"javascript", "groovy"}
	chosen := cmd.Flags().StringP("language", "l", languages[0], "the `NAME` "+strings.Join(languages, " or "))
	completeFlag(cmd, "language", languages...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !slices.Contains(languages, *chosen) {
			return usagef("--language must be %s", strings.Join(languages, " or "))
		}
		path, name := manifestPath(strings.Join(args, ""))
		if !regexp.MustCompile(`^[A-Za-z_][\w-]{0,62}$`).MatchString(name) {
			return usagef("model APIs would refuse the name %q: use up to 63 letters, digits, _ and -, starting with a letter", name)
		}
		template, err := templates.ReadFile("templates/" + *chosen + ".yaml")
		if err != nil {
			return err
		}
		if err := createFile(path, []byte(strings.Replace(string(template), "NAME", strconv.Quote(name), 1))); err != nil {
			return err
		}
		cmd.PrintErrf("Wrote %s. Try it:\n\n  toolcrib run %[2]s --input '{\"name\": \"Ada\"}'\n  toolcrib test %[2]s\n", path, shellWord(path))
		return nil
	}
	return cmd
}

// manifestPath takes a name, a file or a folder.
func manifestPath(arg string) (path, name string) {
	if info, err := os.Stat(arg); arg == "" || os.IsPathSeparator(arg[len(arg)-1]) || err == nil && info.IsDir() {
		arg = filepath.Join(arg, "greet")
	}
	if ext := filepath.Ext(arg); ext != ".yaml" && ext != ".yml" {
		arg += ".yaml"
	}
	return filepath.Clean(arg), strings.TrimSuffix(filepath.Base(arg), filepath.Ext(arg))
}

// createFile writes a new file, and the folders above it. It fails if the file exists.
func createFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fileError(err)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fileError(err)
	}
	_, err = file.Write(content)
	return fileError(cmp.Or(err, file.Close()))
}

// shellWord quotes a path for a command that the user may paste.
func shellWord(path string) string {
	if path = filepath.ToSlash(path); regexp.MustCompile(`^[\w./:-]+$`).MatchString(path) {
		return path
	}
	return fmt.Sprintf("'%s'", strings.ReplaceAll(path, "'", `'\''`))
}
