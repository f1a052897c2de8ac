package main

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// evalName is what errors and logs call the script.
const evalName = "eval"

func newEvalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval {SOURCE | --file FILE}",
		Short: "Run a script that has no manifest",
		Long: `Run a script that has no manifest, in the same sandbox, and print its result.

With --tools, it can call each tool of that manifest or folder as tools.NAME(input).`,
		Example: `  toolcrib eval 'input.a + input.b' --input '{"a": 2, "b": 3}'
  toolcrib eval --file report.js --timeout 30s < orders.json
  toolcrib eval --tools add.yaml 'await tools.add({ a: 2, b: 3 })'`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	granted, show, flags := grantFlags(cmd), callFlags(cmd), cmd.Flags()
	var script spec.Script
	file := flags.StringP("file", "f", "", "read the script from this `FILE`, or - for standard input")
	toolsPath := flags.String("tools", "", "let the script call the tools at this `PATH`")
	flags.StringVarP((*string)(&script.Language), "language", "l", "", "the `NAME` javascript or groovy (default: groovy for a .groovy file, else javascript)")
	flags.DurationVar(&script.Timeout, "timeout", 0, "stop the script after this long (default 5s)")
	flags.IntVar(&script.MemoryLimitMB, "memory", 0, "limit its memory to this many `MiB`, from 16 to 1024 (default 64)")
	completeFlag(cmd, "language", string(spec.JavaScript), string(spec.Groovy))

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if script.Source, err = readScript(cmd, args, *file); err != nil {
			return err
		}
		if err := completeScript(&script, *file); err != nil {
			return err
		}
		input, err := readInput(cmd, *file != "-")
		if err != nil {
			return err
		}
		c := new(catalog)
		if *toolsPath != "" {
			if c, err = load(*toolsPath); err != nil {
				return err
			}
		}
		ctx := cmd.Context()
		h, err := granted.open(ctx, c, c.tools)
		if err != nil {
			return err
		}
		defer h.Close(ctx)

		request := host.EvalRequest{Request: show.request(evalName, input), Script: script}
		for _, tool := range c.tools {
			request.Tools = append(request.Tools, tool.Names()...)
		}
		result, _ := h.Eval(ctx, request)
		return show.result(result, func(failure *host.Error) diagnostic {
			d := c.diagnoseCall(failure)
			if frame, ok := thrownAt(failure); ok && frame.Script == evalName {
				d.File, d.Line, d.Column, d.Source = *file, frame.Line, frame.Column, splitLines(script.Source).at(frame.Line)
				if *file == "" || *file == "-" {
					d.File = evalName
				}
			}
			return d
		})
	}
	return cmd
}

func readScript(cmd *cobra.Command, args []string, file string) (string, error) {
	var text []byte
	var err error
	switch {
	case (len(args) == 0) == (file == ""):
		err = usagef("give the script as an argument or with --file, and only one way")
	case file == "":
		text = []byte(args[0])
	case file != "-":
		text, err = readFile(file, spec.MaxSourceSize)
	case cmd.Flag("input").Value.String() == "-":
		err = usagef("standard input cannot hold both the script and its input")
	default:
		text, err = readStdin(cmd, spec.MaxSourceSize)
	}
	if err == nil && len(bytes.TrimSpace(text)) == 0 {
		err = usagef("the script is empty")
	}
	return string(text), err
}

// completeScript fills in the language, and holds the flags to a manifest's rules.
func completeScript(script *spec.Script, file string) error {
	if script.Language == "" {
		script.Language = spec.JavaScript
		if strings.EqualFold(filepath.Ext(file), ".groovy") {
			script.Language = spec.Groovy
		}
	}
	flagOf := map[string]string{
		"spec.script.language": "--language", "spec.script.timeout": "--timeout", "spec.script.memoryLimitMb": "--memory",
	}
	if err := (&spec.Tool{Name: evalName, Script: script}).Check(); err != nil {
		for _, d := range asDiagnostics(new(catalog).explain(err)) {
			if flag := flagOf[d.Field]; flag != "" {
				return usagef("%v", spec.Problem{Field: flag, Message: d.Message, Fix: d.Fix})
			}
		}
	}
	return nil
}
