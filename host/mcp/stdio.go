package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// Serve speaks to one client, a message to a line, until in or ctx ends. For a
// server that its client starts, in and out are [os.Stdin] and [os.Stdout], and
// nothing else may write there. Calls still under way at the end are canceled.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	v, err := s.newView("")
	if err != nil {
		return err
	}
	defer v.close()
	pipe := &lines{out: out, incoming: make(chan jsonrpc.Message), closed: make(chan struct{}), answered: make(chan struct{}, 1)}
	defer pipe.Close()
	connection, err := v.protocol.Connect(ctx, pipe, nil)
	if err != nil {
		return err
	}
	ended := make(chan error, 2)
	go func() { ended <- pipe.readAll(in, s.opts.MaxMessage) }()
	go func() { ended <- connection.Wait() }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return nil
	}
}

// lines is the stdio transport. The SDK's own hangs up at the first bad line,
// and answers nothing once its input has ended.
type lines struct {
	incoming  chan jsonrpc.Message
	closed    chan struct{}
	closeOnce sync.Once

	unanswered atomic.Int64
	answered   chan struct{} // signals that unanswered fell

	writing sync.Mutex
	out     io.Writer
}

func (l *lines) Connect(context.Context) (sdk.Connection, error) { return l, nil }
func (l *lines) SessionID() string                               { return "" }

func (l *lines) Close() error {
	l.closeOnce.Do(func() { close(l.closed) })
	return nil
}

func (l *lines) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-l.incoming:
		return message, nil
	case <-l.closed:
		return nil, io.EOF
	}
}

func (l *lines) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := encode(message)
	if err != nil {
		return err
	}
	err = l.writeLine(line)
	if _, ok := message.(*jsonrpc.Response); ok {
		l.unanswered.Add(-1)
		select {
		case l.answered <- struct{}{}:
		default:
		}
	}
	return err
}

// encode spares a result, which the SDK has just encoded, a second pass.
func encode(message jsonrpc.Message) ([]byte, error) {
	response, ok := message.(*jsonrpc.Response)
	if !ok || response.Error != nil || response.Result == nil {
		return jsonrpc.EncodeMessage(message)
	}
	id, err := json.Marshal(response.ID.Raw())
	return slices.Concat([]byte(`{"jsonrpc":"2.0","id":`), id, []byte(`,"result":`), response.Result, []byte("}")), err
}

func (l *lines) writeLine(line []byte) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	_, err := l.out.Write(append(line, '\n'))
	return err
}

func (l *lines) readAll(in io.Reader, limit int) error {
	reader := bufio.NewReaderSize(in, 64<<10)
	for {
		line, fits, err := readLine(reader, limit)
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		switch {
		case !fits:
			l.refuse(line, jsonrpc.CodeInvalidRequest, tooLarge(limit))
		case len(line) > 0 && !l.deliver(line):
			return nil
		}
		if errors.Is(err, io.EOF) {
			l.linger()
			return nil
		} else if err != nil {
			return err
		}
	}
}

// readLine reads to the end of a line, and keeps only the start of one that does not fit.
func readLine(reader *bufio.Reader, limit int) (line []byte, fits bool, err error) {
	for {
		part, err := reader.ReadSlice('\n')
		if len(line) <= limit {
			line = append(line, bytes.TrimSuffix(part, []byte("\n"))...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, len(line) <= limit, err
		}
	}
}

// deliver reports whether the connection is still open.
func (l *lines) deliver(line []byte) bool {
	if line[0] == '[' {
		l.refuse(line, jsonrpc.CodeInvalidRequest, "batches are not supported; send each message on a line of its own")
		return true
	}
	extra := &sdk.RequestExtra{Header: http.Header{}}
	message, err := jsonrpc.DecodeMessage(setAside(line, extra.Header))
	if err != nil {
		code := int64(jsonrpc.CodeParseError)
		if json.Valid(line) {
			code = jsonrpc.CodeInvalidRequest
		}
		l.refuse(line, code, fmt.Sprintf("the line is not a JSON-RPC message: %.200v", err))
		return true
	}
	if req, ok := message.(*jsonrpc.Request); ok && req.IsCall() {
		req.Extra = extra
		l.unanswered.Add(1)
	}
	select {
	case l.incoming <- message:
		return true
	case <-l.closed:
		return false
	}
}

// refuse answers a bad line, under its id if that can be made out.
func (l *lines) refuse(line []byte, code int64, reason string) {
	var id json.RawMessage
	decoder := json.NewDecoder(bytes.NewReader(line))
	for token, err := decoder.Token(); err == nil && token != json.Delim('[') && id == nil; {
		var value json.RawMessage
		if token, err = decoder.Token(); err == nil {
			if err = decoder.Decode(&value); token == "id" && err == nil && rawjson.Read(value).Kind()&(rawjson.String|rawjson.Number) != 0 {
				id = value
			}
		}
	}
	reply, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": id, "error": jsonrpc.Error{Code: code, Message: reason}})
	_ = l.writeLine(reply) // the next answer will meet the same failure
}

// linger gives requests that were piped in a moment to be answered.
func (l *lines) linger() {
	deadline := time.After(time.Second)
	for l.unanswered.Load() > 0 {
		select {
		case <-l.answered:
		case <-deadline:
			return
		case <-l.closed:
			return
		}
	}
}
