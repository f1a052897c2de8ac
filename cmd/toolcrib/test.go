package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

type testReport struct {
	Passed   int           `json:"passed"`
	Failed   int           `json:"failed"`
	Examples []testOutcome `json:"examples"`
	Untested []string      `json:"untested"` // the tools that have no examples
}

type testOutcome struct {
	Tool    string      `json:"tool"`
	Name    string      `json:"name"`
	Passed  bool        `json:"passed"`
	Failure *diagnostic `json:"failure,omitempty"`
}

func newTestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test PATH [TOOL...]",
		Short: "Run the examples in manifests",
		Long: `Run the x-examples of each tool, and compare its output or its class of error.

The calls are real: an HTTP tool sends its request, and a destructive one needs
approval. It is a failure if there is no example to run.`,
		Example: `  toolcrib test tools
  toolcrib test tools word_count --json`,
		Args:              pathAnd(math.MaxInt),
		ValidArgsFunction: completeTool,
	}
	granted, asJSON := grantFlags(cmd), jsonFlag(cmd, "the outcomes")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := load(args[0])
		if err != nil {
			return err
		}
		tools, untested, err := chooseTested(c, args[1:])
		if err != nil {
			return err
		}
		ctx, out := cmd.Context(), cmd.OutOrStdout()
		h, err := granted.open(ctx, c, c.needs(tools...))
		if err != nil {
			return err
		}
		defer h.Close(ctx)

		report := testReport{Untested: untested}
		for _, tool := range tools {
			for i := range tool.Examples {
				outcome := runExample(ctx, h, c, tool, i)
				if ctx.Err() != nil {
					return context.Cause(ctx)
				}
				if report.add(outcome); !*asJSON {
					outcome.print(out)
				}
			}
		}
		if *asJSON {
			return printReport(cmd, report, report.Failed == 0)
		}
		for _, name := range untested {
			fmt.Fprintf(out, "none  %s\n", oneLine(name))
		}
		fmt.Fprintf(out, "%d passed, %d failed\n", report.Passed, report.Failed)
		if report.Failed > 0 {
			return errReported
		}
		return nil
	}
	return cmd
}

// chooseTested splits the named tools, or all of them, by whether they have examples.
func chooseTested(c *catalog, names []string) (tested []*spec.Tool, untested []string, err error) {
	var chosen []*spec.Tool
	for _, name := range names {
		tool, err := c.named(name)
		if err != nil {
			return nil, nil, err
		}
		chosen = append(chosen, tool)
	}
	untested = []string{}
	for i := range c.tools {
		switch tool := &c.tools[i]; {
		case len(names) > 0 && !slices.Contains(chosen, tool):
		case len(tool.Examples) > 0:
			tested = append(tested, tool)
		default:
			untested = append(untested, tool.Name)
		}
	}
	if len(tested) == 0 {
		return nil, nil, fmt.Errorf("there is nothing to test: add spec.x-examples to a tool in %s", c.path)
	}
	return tested, untested, nil
}

func runExample(ctx context.Context, h *host.Host, c *catalog, tool *spec.Tool, index int) testOutcome {
	example := tool.Examples[index]
	outcome := testOutcome{Tool: tool.Name, Name: cmp.Or(example.Name, fmt.Sprint("example ", index+1))}
	result, _ := h.Call(ctx, host.Request{Tool: tool.Name, Input: example.Input})
	complaint := judge(example, result)
	if outcome.Passed = complaint == ""; outcome.Passed {
		return outcome
	}
	outcome.Failure = &c.diagnose(spec.Problem{Position: example.At, Message: complaint})[0]
	if result.Err != nil {
		thrown := c.diagnoseCall(result.Err)
		if outcome.Failure.Fix = thrown.Fix; thrown.File != "" && example.Error == "" {
			outcome.Failure = &thrown
		}
	}
	return outcome
}

// judge says how a result falls short of an example, or nothing.
func judge(example spec.Example, result host.Result) string {
	switch {
	case result.Err != nil && string(result.Err.Class) == example.Error:
		return ""
	case result.Err != nil && example.Error != "":
		return fmt.Sprintf("want the error %s, got %v", example.Error, result.Err)
	case result.Err != nil:
		return result.Err.Error()
	case example.Error != "":
		return fmt.Sprintf("want the error %s, got the output %s", example.Error, shorten(compact(result.Output), 200))
	case example.Output == nil:
		return ""
	}
	return difference(example.Output, result.Output)
}

func (r *testReport) add(outcome testOutcome) {
	if r.Examples = append(r.Examples, outcome); outcome.Passed {
		r.Passed++
	} else {
		r.Failed++
	}
}

func (o testOutcome) print(w io.Writer) {
	if o.Passed {
		fmt.Fprintf(w, "ok    %s: %s\n", oneLine(o.Tool), oneLine(o.Name))
		return
	}
	fmt.Fprintf(w, "FAIL  %s: %s\n", oneLine(o.Tool), oneLine(o.Name))
	printError(w, diagnostics{*o.Failure})
}
