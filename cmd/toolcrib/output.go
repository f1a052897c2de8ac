package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/toolcrib/toolcrib/internal/escape"
)

// An escapingWriter keeps what tools and manifests say from acting on a terminal.
// All of the command's output passes through one. It remembers its first error,
// so that a full disk fails the command wherever it struck.
type escapingWriter struct {
	mu  sync.Mutex
	w   io.Writer
	err error
}

func (e *escapingWriter) Write(text []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.err == nil {
		_, e.err = io.WriteString(e.w, escape.Func(string(text), actsOnTerminal))
	}
	if e.err != nil {
		return 0, e.err
	}
	return len(text), nil
}

func actsOnTerminal(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r) && r != '\n' && r != '\t'
	}
	return unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// oneLine fits text into a line or a table's cell.
func oneLine(text string) string {
	return escape.Func(strings.Join(strings.Fields(text), " "), actsOnTerminal)
}

// shorten cuts text to at most limit characters.
func shorten(text string, limit int) string {
	if head := []rune(fmt.Sprintf("%.*s", limit+1, text)); len(head) > limit {
		return string(head[:limit-1]) + "…"
	}
	return text
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func jsonFlag(cmd *cobra.Command, prints string) *bool {
	return cmd.Flags().Bool("json", false, "print "+prints+" as JSON")
}

// printJSON writes one line for a program, and indents for a terminal.
func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	if isTerminal(os.Stdout) {
		encoder.SetIndent("", "  ")
	}
	return encoder.Encode(value)
}

// compact gives JSON on one line.
func compact(value json.RawMessage) string {
	var out bytes.Buffer
	if json.Compact(&out, value) != nil {
		return oneLine(string(value))
	}
	return out.String()
}

// printTable aligns rows of cells.
func printTable(w io.Writer, rows [][]string) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(table, oneLine(cell), "\t")
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // a strings.Builder cannot fail
	for line := range strings.Lines(text.String()) {
		fmt.Fprintln(w, strings.TrimRight(line, " \n"))
	}
}

// printReport is printJSON for a report that may be of a failure.
func printReport(cmd *cobra.Command, report any, succeeded bool) error {
	if err := printJSON(cmd, report); err != nil || succeeded {
		return err
	}
	return errReported
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
