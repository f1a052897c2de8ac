package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/cmd/toolcrib/internal/stress"
	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// maxCallers is the default of host.Limits.MaxWaiting, past which calls are only refused.
const maxCallers = 10_000

func newBenchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench PATH [TOOL]",
		Short: "Measure a tool's speed as its callers multiply",
		Long: `Call a tool over and over from more and more callers at once, and report its
throughput, latency and memory. The input defaults to the tool's first example.

The calls are real and keep to the tool's rateLimit, but pass by its cache unless
--cache is given. A tool that needs approval needs --yes.`,
		Example: `  toolcrib bench tools word_count
  toolcrib bench add.yaml --input '{"a": 2, "b": 3}' --concurrency 1,8,64 --duration 5s`,
		Args:              pathAnd(1),
		ValidArgsFunction: completeTool,
	}
	inputFlag(cmd)
	granted, asJSON := grantFlags(cmd), jsonFlag(cmd, "the measurements")
	sweep := cmd.Flags().IntSliceP("concurrency", "c", []int{1, 4, 16, 64}, "the `NUMBERS` of callers to try")
	duration := cmd.Flags().DurationP("duration", "d", time.Second, "how long to try each")
	cached := cmd.Flags().Bool("cache", false, "let the tool's cache answer")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if slices.Min(*sweep) < 1 || slices.Max(*sweep) > maxCallers {
			return usagef("--concurrency must be from 1 to %d", maxCallers)
		}
		if *duration <= 0 {
			return usagef("--duration must be more than zero")
		}
		c, tool, err := loadOne(args)
		if err != nil {
			return err
		}
		request := host.Request{Tool: tool.Name}
		if request.Input, err = readInput(cmd, true); err != nil {
			return err
		} else if request.Input == nil {
			request.Input = exampleInput(tool)
		}
		tools := c.needs(tool)
		if !*cached {
			tools[0].Cache = spec.Cache{}
		}
		opts, err := granted.options()
		if err != nil {
			return err
		}
		ctx := cmd.Context()
		h, err := c.open(ctx, opts, tools)
		if err != nil {
			return err
		}
		defer h.Close(ctx)
		// The first call pays for starting the sandbox, and shows that the input will do.
		if result, err := h.Call(ctx, request); err != nil {
			return diagnostics{c.diagnoseCall(result.Err)}
		}

		levels := sweepLevels(ctx, h, request, *sweep, *duration)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		failed := slices.ContainsFunc(levels, func(l stress.Level) bool { return len(l.Failures) > 0 })
		if *asJSON {
			return printReport(cmd, levels, !failed)
		}
		if printLevels(cmd.OutOrStdout(), levels); failed {
			return errReported
		}
		return nil
	}
	return cmd
}

// sweepLevels goes from few callers to many, since the peak of memory never falls.
func sweepLevels(ctx context.Context, h *host.Host, request host.Request, sweep []int, duration time.Duration) (levels []stress.Level) {
	sweep = slices.Compact(slices.Sorted(slices.Values(sweep)))
	var bar io.Writer = os.Stderr // unescaped, for its carriage returns
	if !isTerminal(os.Stderr) {
		bar = io.Discard
	}
	defer fmt.Fprintf(bar, "\r%70s\r", "")
	for i, callers := range sweep {
		levels = append(levels, stress.Run(ctx, h, request, callers, duration, func(done float64, calls int64) {
			filled := strings.Repeat("=", int(30*(float64(i)+done)/float64(len(sweep))))
			fmt.Fprintf(bar, "\r[%-30s] %-32s", filled, fmt.Sprintf("%s, %d calls", plural(callers, "caller"), calls))
		}))
	}
	return levels
}

func printLevels(w io.Writer, levels []stress.Level) {
	rows := [][]string{{"CALLERS", "CALLS/S", "P50", "P95", "P99", "QUEUED", "RUNNING", "PEAK MEMORY", "FAILED"}}
	for _, l := range levels {
		var failures []string
		for _, class := range slices.Sorted(maps.Keys(l.Failures)) {
			failures = append(failures, fmt.Sprint(l.Failures[class], " ", class))
		}
		rows = append(rows, []string{
			fmt.Sprint(l.Callers), figure(l.PerSecond), latency(l.P50), latency(l.P95), latency(l.P99), latency(l.Queued), latency(l.Running),
			fmt.Sprintf("%.0f MiB", float64(l.PeakMemory)/(1<<20)), cmp.Or(strings.Join(failures, ", "), "0"),
		})
	}
	printTable(w, rows)

	last := levels[len(levels)-1]
	if last.Calls == 0 {
		return
	}
	fmt.Fprintf(w, "\nLatency with %s:\n", plural(last.Callers, "caller"))
	rows = nil
	for _, bucket := range last.Histogram {
		share := float64(bucket.Calls) / float64(last.Calls)
		rows = append(rows, []string{
			"< " + latency(bucket.Below), fmt.Sprint(bucket.Calls), fmt.Sprintf("%.1f%%", 100*share), strings.Repeat("█", int(40*share+0.5)),
		})
	}
	printTable(w, rows)
}

func latency(ms stress.Milliseconds) string {
	switch {
	case ms == 0:
		return "-"
	case ms < 1:
		return figure(float64(ms)*1000) + " µs"
	case ms < 1000:
		return figure(float64(ms)) + " ms"
	}
	return figure(float64(ms)/1000) + " s"
}

// figure keeps three digits, or all of those before the point.
func figure(x float64) string {
	if x >= 100 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}
