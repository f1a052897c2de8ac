package main

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/host"
)

type checkReport struct {
	Tools    int         `json:"tools"` // in the paths that have no problems
	Problems diagnostics `json:"problems"`
}

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Find mistakes in manifests without running them",
		Long: `Load each PATH as run would, compiling its schemas and scripts, and report each
mistake as file:line:column with its line. No tool is called.`,
		Example: `  toolcrib check tools
  toolcrib check --json add.yaml greet.yaml`,
		Args:              pathAnd(math.MaxInt),
		ValidArgsFunction: completePath,
	}
	granted, asJSON := grantFlags(cmd), jsonFlag(cmd, "the problems")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		opts, err := granted.options()
		if err != nil {
			return err
		}
		report := checkReport{Problems: diagnostics{}}
		for _, path := range paths {
			tools, err := check(cmd.Context(), path, opts)
			if _, misused := errors.AsType[usageError](err); misused {
				return err
			}
			if report.Tools += tools; err != nil {
				report.Problems = append(report.Problems, asDiagnostics(err)...)
			}
		}
		switch {
		case *asJSON:
			return printReport(cmd, report, len(report.Problems) == 0)
		case len(report.Problems) > 0:
			return report.Problems
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s, no problems\n", plural(report.Tools, "tool"))
		return nil
	}
	return cmd
}

func check(ctx context.Context, path string, opts host.Options) (tools int, err error) {
	c, err := load(path)
	if err != nil {
		return 0, err
	}
	h, err := c.open(ctx, opts, c.tools)
	if err != nil {
		return 0, err
	}
	return len(c.tools), h.Close(ctx)
}
