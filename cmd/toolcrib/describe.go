package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/spec"
)

func newDescribeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "describe PATH [TOOL]",
		Short: "Show what a tool takes, gives and may reach",
		Example: `  toolcrib describe tools word_count
  toolcrib describe add.yaml --json`,
		Args:              pathAnd(1),
		ValidArgsFunction: completeTool,
	}
	asJSON := jsonFlag(cmd, "its Agent Tool interface, with whole schemas,")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, tool, err := loadOne(args)
		if err != nil {
			return err
		}
		if *asJSON {
			document, err := tool.ExportInterface()
			if err != nil {
				return c.explain(err)
			}
			return printJSON(cmd, document)
		}
		out := cmd.OutOrStdout()
		printTable(out, facts(c, tool))
		printSchema(out, "INPUT", tool.ModelInput())
		if output := tool.Interface.Output; output != nil {
			printSchema(out, "OUTPUT", output)
		} else {
			printSchema(out, "OUTPUT", tool.Output)
		}
		if input := exampleInput(tool); input != nil {
			fmt.Fprintf(out, "\nExample input: %s\n", compact(input))
		}
		return nil
	}
	return cmd
}

// facts gives a row for each thing that the manifest says about how the tool runs.
func facts(c *catalog, t *spec.Tool) (rows [][]string) {
	add := func(label string, holds bool, value any) {
		if text := fmt.Sprint(value); holds && text != "" {
			rows = append(rows, []string{label + ":", text})
		}
	}
	list := func(label string, values []string) { add(label, true, strings.Join(values, ", ")) }

	list("Name", t.Names())
	add("Title", true, t.Title)
	add("Version", true, t.Version)
	add("Description", true, t.Description)
	add("File", true, c.file(t.Position(spec.FieldName)))
	add("Kind", true, kind(t))
	add("Safety", true, t.Safety)
	list("Tags", t.Tags)
	add("Visibility", true, t.Interface.Visibility)
	var secrets []string
	switch {
	case t.Script != nil:
		add("Timeout", t.Script.Timeout > 0, t.Script.Timeout)
		add("Memory", t.Script.MemoryLimitMB > 0, fmt.Sprint(t.Script.MemoryLimitMB, " MiB"))
	case t.HTTP != nil:
		add("Request", true, t.HTTP.Method+" "+t.HTTP.URL)
		add("Timeout", t.HTTP.Timeout > 0, t.HTTP.Timeout)
		if t.HTTP.Credential != nil {
			secrets = append(secrets, t.HTTP.Credential.Name)
		}
	case t.Bean != nil:
		add("Method", true, t.Bean.Name+"."+t.Bean.Method)
	}
	add("Streaming", t.Streaming, "yes")
	add("Calls a second", t.RateLimit.QPS > 0, t.RateLimit.QPS)
	add("Calls at once", t.RateLimit.Concurrency > 0, t.RateLimit.Concurrency)
	add("Cached for", t.Cache.Enabled, t.Cache.TTL)
	list("May reach", t.Permissions.Net)
	list("May call", t.Permissions.Tools)
	for _, host := range slices.Sorted(maps.Keys(t.Permissions.Credentials)) {
		secrets = append(secrets, t.Permissions.Credentials[host].Name+"@"+host)
	}
	list("Secrets", secrets)
	return rows
}

// printSchema gives a table of a schema's properties, the required ones first, or
// the schema itself if it lists none.
func printSchema(w io.Writer, title string, schema json.RawMessage) {
	var object struct {
		Required   []string
		Properties map[string]json.RawMessage
	}
	if schema == nil {
		return
	}
	fmt.Fprintln(w)
	if json.Unmarshal(schema, &object) != nil || len(object.Properties) == 0 {
		fmt.Fprintf(w, "%s  %s\n", title, compact(schema))
		return
	}
	var required, optional [][]string
	for _, name := range slices.Sorted(maps.Keys(object.Properties)) {
		var property struct {
			Type, Enum, Default json.RawMessage
			Description         string
		}
		_ = json.Unmarshal(object.Properties[name], &property) // true and false have none of these
		row := []string{name, strings.NewReplacer(`"`, "", "[", "", "]", "", ",", " or ").Replace(compact(property.Type)), "optional", property.Description}
		if property.Enum != nil {
			row[1] = shorten(compact(property.Enum), 50)
		}
		if property.Default != nil {
			row[2] = "default " + shorten(compact(property.Default), 30)
		}
		if property.Default == nil && slices.Contains(object.Required, name) {
			row[2] = "required"
			required = append(required, row)
		} else {
			optional = append(optional, row)
		}
	}
	printTable(w, slices.Concat([][]string{{title, "TYPE", "PRESENCE", "DESCRIPTION"}}, required, optional))
}

// exampleInput gives the input of the tool's first example that is meant to succeed, or nil.
func exampleInput(t *spec.Tool) json.RawMessage {
	for _, example := range t.Examples {
		if example.Error == "" {
			return example.Input
		}
	}
	return nil
}
