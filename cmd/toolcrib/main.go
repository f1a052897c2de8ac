// Toolcrib runs, checks and serves tools from their manifests.
//
// Each subcommand has a file of its name. They share load.go, which reads
// manifests; grants.go, which turns flags into host.Options; open.go, which
// starts the Host; and output.go, through which everything is printed.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

const (
	exitFailure = 1 // of a tool or a manifest
	exitUsage   = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(execute(ctx, newRoot()))
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "toolcrib",
		Short: "Run an agent's tools under hard limits",
		Long: `Toolcrib runs an agent's tools from their manifests, under hard limits.

PATH is a manifest, or a folder of them. Results go to standard output and all
else to standard error. The exit status is 0, 1 when a tool or a manifest fails,
or 2 on a usage error.`,
		Example: `  toolcrib init greet
  toolcrib run greet.yaml --input '{"name": "Ada"}'
  toolcrib test greet.yaml`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		newInitCommand(),
		newRunCommand(),
		newEvalCommand(),
		newCheckCommand(),
		newListCommand(),
		newDescribeCommand(),
		newTestCommand(),
		newBenchCommand(),
		newImportCommand(),
		newServeCommand(),
	)
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// A usageError is a mistake in the command line that only a subcommand can see.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported ends a subcommand that has already said why it failed.
var errReported = errors.New("failed")

func execute(ctx context.Context, root *cobra.Command) (status int) {
	stdout, stderr := &escapingWriter{w: os.Stdout}, &escapingWriter{w: os.Stderr}
	root.SetOut(stdout)
	root.SetErr(stderr)
	started := false // until then, errors are cobra's about the command line
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmp.Or(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err = cmp.Or(err, stdout.err); err == nil {
		return 0
	}
	if _, misused := errors.AsType[usageError](err); misused || !started && stdout.err == nil {
		fmt.Fprintf(stderr, "toolcrib: %v\nUsage: %s\nSee '%s --help'.\n", err, cmd.UseLine(), cmd.CommandPath())
		return exitUsage
	}
	if !errors.Is(err, errReported) {
		printError(stderr, err)
	}
	return exitFailure
}

// pathAnd accepts a PATH and at most this many more arguments.
func pathAnd(more int) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("PATH is missing: name a manifest, or a folder of them")
		}
		if len(args)-1 > more {
			return fmt.Errorf("unexpected argument %q", args[1+more])
		}
		return nil
	}
}

// completeFlag offers a flag's values to the shell.
func completeFlag(cmd *cobra.Command, name string, values ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}
