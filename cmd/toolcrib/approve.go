package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/internal/escape"
)

var errNoTerminal = errors.New("there is no terminal to ask on; --yes approves every call")

// A prompter asks for approval on the terminal, one call at a time.
type prompter struct {
	mu  sync.Mutex
	in  *bufio.Reader
	out io.Writer
	// unanswered is set when a question was given up, since the next line typed would be its answer.
	unanswered error
}

func (p *prompter) approve(ctx context.Context, a host.Approval) (bool, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unanswered != nil {
		return false, p.unanswered
	}
	if p.in == nil && p.connect() != nil {
		return false, errNoTerminal
	}
	fmt.Fprintf(p.out, "%s needs approval: %s.\nInput: %s\nRun it? [y/N] ",
		escape.Invisible(a.Tool), escape.Invisible(a.Reason), escape.Invisible(compact(a.Input)))
	answer, err := await(ctx, func() (string, error) { return p.in.ReadString('\n') })
	if err != nil {
		fmt.Fprintln(p.out)
		p.unanswered = errors.New("the question was not answered")
		return false, p.unanswered
	}
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer))), nil
}

// connect opens the terminal itself, since standard input may hold the tool's
// input. A process with no stream on the terminal has nobody watching it.
func (p *prompter) connect() error {
	if !isTerminal(os.Stdin) && !isTerminal(os.Stderr) {
		return errNoTerminal
	}
	keyboard, screen := "/dev/tty", "/dev/tty"
	if runtime.GOOS == "windows" {
		keyboard, screen = "CONIN$", "CONOUT$"
	}
	in, err := os.Open(keyboard)
	if err != nil {
		return err
	}
	out, err := os.OpenFile(screen, os.O_RDWR, 0)
	if err != nil {
		return errors.Join(err, in.Close())
	}
	p.in, p.out = bufio.NewReader(in), out
	return nil
}
