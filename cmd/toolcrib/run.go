package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/host"
)

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run PATH [TOOL]",
		Short: "Call a tool and print its output",
		Long: `Call a tool and print its output as JSON. TOOL is needed if PATH holds several.

Without --input, the input is whatever is piped in, or else {}. Logs, progress
and the chunks of a streaming tool go to standard error.`,
		Example: `  toolcrib run add.yaml --input '{"a": 2, "b": 3}'
  toolcrib run tools word_count --input @essay.json
  echo '{"a": 2, "b": 3}' | toolcrib run add.yaml`,
		Args:              pathAnd(1),
		ValidArgsFunction: completeTool,
	}
	granted, show := grantFlags(cmd), callFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, tool, err := loadOne(args)
		if err != nil {
			return err
		}
		input, err := readInput(cmd, true)
		if err != nil {
			return err
		}
		ctx := cmd.Context()
		h, err := granted.open(ctx, c, c.needs(tool))
		if err != nil {
			return err
		}
		defer h.Close(ctx)
		result, _ := h.Call(ctx, show.request(tool.Name, input))
		return show.result(result, c.diagnoseCall)
	}
	return cmd
}

// A callPrinter shows one call, as run and eval do.
type callPrinter struct {
	cmd            *cobra.Command
	asJSON, stream *bool
}

func callFlags(cmd *cobra.Command) callPrinter {
	inputFlag(cmd)
	return callPrinter{
		cmd:    cmd,
		asJSON: jsonFlag(cmd, "the output or the error, with the logs and the time taken,"),
		stream: cmd.Flags().Bool("stream", false, "print chunks on standard output, one to a line, before the output"),
	}
}

func (p callPrinter) request(tool string, input json.RawMessage) host.Request {
	return host.Request{Tool: tool, Input: input, OnChunk: p.chunk, OnProgress: p.progress}
}

func (p callPrinter) chunk(chunk json.RawMessage) error {
	if !*p.stream {
		p.note("chunk", compact(chunk))
		return nil
	}
	_, err := fmt.Fprintln(p.cmd.OutOrStdout(), compact(chunk))
	return err
}

func (p callPrinter) progress(update host.Progress) {
	text := strings.TrimSpace(update.Step + " " + update.Message)
	if update.Percent != nil {
		text = fmt.Sprintf("%.0f%% %s", *update.Percent, text)
	}
	p.note("progress", cmp.Or(strings.TrimSpace(text), compact(update.Data)))
}

// note labels every line, so that a tool's words cannot pass for the command's.
func (p callPrinter) note(label, text string) {
	for _, line := range splitLines(strings.TrimSuffix(text, "\n")) {
		p.cmd.PrintErrf("[%s] %s\n", label, line)
	}
}

type callReport struct {
	Tool       string          `json:"tool"`
	Output     json.RawMessage `json:"output,omitempty"`
	Error      *diagnostic     `json:"error,omitempty"`
	Logs       []logLine       `json:"logs"`
	DurationMS float64         `json:"duration_ms"`
}

type logLine struct {
	Level string `json:"level"`
	Text  string `json:"text"`
}

func (p callPrinter) result(result host.Result, diagnose func(*host.Error) diagnostic) error {
	report := callReport{Tool: result.Tool, Output: result.Output, Logs: []logLine{}, DurationMS: milliseconds(result.Duration)}
	for _, line := range result.Logs {
		report.Logs = append(report.Logs, logLine{levelName(line.Level), line.Text})
	}
	if result.Err != nil {
		report.Error = new(diagnose(result.Err))
	}
	if *p.asJSON {
		return printReport(p.cmd, report, report.Error == nil)
	}
	for _, line := range report.Logs {
		p.note(line.Level, line.Text)
	}
	if report.Error != nil {
		return diagnostics{*report.Error}
	}
	return printJSON(p.cmd, result.Output)
}

func levelName(level slog.Level) string { return strings.ToLower(level.String()) }
