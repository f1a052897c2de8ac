package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxInput is the default of host.Limits.MaxInput.
const maxInput = 16 << 20

func inputFlag(cmd *cobra.Command) {
	cmd.Flags().StringP("input", "i", "", "the input: `JSON`, @FILE, or - for standard input")
}

// readInput gives the JSON that --input names. Without that flag it gives
// whatever is piped in, if usePipe is set, and otherwise nil.
func readInput(cmd *cobra.Command, usePipe bool) (json.RawMessage, error) {
	flag := cmd.Flag("input")
	source, given := flag.Value.String(), flag.Changed
	name, text := "--input", []byte(source)
	var err error
	switch {
	case source == "-" || !given && usePipe && stdinIsRedirected():
		name = "standard input"
		text, err = readStdin(cmd, maxInput)
	case strings.HasPrefix(source, "@"):
		name = source[1:]
		text, err = readFile(name, maxInput)
	}
	switch blank := len(bytes.TrimSpace(text)) == 0; {
	case err != nil:
		return nil, err
	case blank && given:
		return nil, usagef("%s is empty; write {} for no input", name)
	case blank:
		return nil, nil
	}
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		before := splitLines(string(text[:bad.Offset]))
		line, column := len(before), max(len([]rune(before.at(len(before)))), 1)
		return nil, usagef("%s is not JSON: %v, at line %d, column %d", name, bad, line, column)
	}
	return text, nil
}

func stdinIsRedirected() bool {
	info, err := os.Stdin.Stat()
	return err == nil && (info.Mode().IsRegular() || info.Mode()&fs.ModeNamedPipe != 0)
}

func readStdin(cmd *cobra.Command, limit int) ([]byte, error) {
	hint := time.AfterFunc(3*time.Second, func() { cmd.PrintErrln("toolcrib: waiting for the end of standard input") })
	defer hint.Stop()
	return await(cmd.Context(), func() ([]byte, error) { return readText("standard input", os.Stdin, limit) })
}

func readFile(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fileError(err)
	}
	defer file.Close()
	return readText(path, file, limit)
}

// readText takes UTF-8, or UTF-16 with a byte order mark as PowerShell writes it.
func readText(name string, r io.Reader, limit int) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), int64(limit)+1))
	if err != nil {
		return nil, fileError(err)
	}
	if len(text) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, limit>>20)
	}
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return text, usagef("%s is not UTF-8, or UTF-16 with a byte order mark; save it as UTF-8", name)
	}
	return text, nil
}

// await stops waiting for a read when ctx ends, since a terminal or a pipe cannot be interrupted.
func await[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}
