package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/spec"
)

type listEntry struct {
	Name        string      `json:"name"`
	Kind        string      `json:"kind"`
	Safety      spec.Safety `json:"safety"`
	Description string      `json:"description"`
	File        string      `json:"file"`
}

func newListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list PATH",
		Short: "List the tools of a manifest or a folder",
		Example: `  toolcrib list tools
  toolcrib list tools --json`,
		Args:              pathAnd(0),
		ValidArgsFunction: completeTool,
	}
	asJSON := jsonFlag(cmd, "the list")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := load(args[0])
		if err != nil {
			return err
		}
		var entries []listEntry
		rows := [][]string{{"NAME", "KIND", "SAFETY", "DESCRIPTION"}}
		for _, t := range c.tools {
			entries = append(entries, listEntry{t.Name, kind(&t), t.Safety, t.Description, c.file(t.Position(spec.FieldName))})
			rows = append(rows, []string{t.Name, kind(&t), string(t.Safety), summary(t.Description)})
		}
		if *asJSON {
			return printJSON(cmd, entries)
		}
		printTable(cmd.OutOrStdout(), rows)
		return nil
	}
	return cmd
}

func kind(t *spec.Tool) string {
	switch {
	case t.Script != nil:
		return string(t.Script.Language)
	case t.IsInterface():
		return "interface"
	}
	return string(t.Implementation)
}

// summary is a description's first sentence.
func summary(description string) string {
	text := oneLine(description)
	if first, _, more := strings.Cut(text, ". "); more {
		text = first + "."
	}
	return shorten(text, 80)
}
