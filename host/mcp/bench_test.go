package mcp

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// BenchmarkCall compares a Go tool behind a Server with a bare SDK handler that
// gives the same answer and checks nothing. The client only writes and reads
// bytes, so the time is the server's.
func BenchmarkCall(b *testing.B) {
	const schema = `{"type":"object","required":["rows"],"properties":{"rows":{"type":"array","items":
		{"type":"object","properties":{"id":{"type":"integer"},"name":{"type":"string"}}}}}}`
	h := newHost(b, host.Options{Limits: host.Limits{MaxInlineChars: 1 << 20}})
	add(b, h, spec.Tool{Name: "echo", Input: raw(schema)}, echo)
	ours := newServer(b, h, Options{})
	bare := sdk.NewServer(&sdk.Implementation{Name: "bare"}, nil)
	bare.AddTool(&sdk.Tool{Name: "echo", InputSchema: raw(schema)}, func(_ context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		result := saying(string(req.Params.Arguments))
		result.StructuredContent = req.Params.Arguments
		return result, nil
	})

	type call = func(request []byte) (answer []byte)
	overPipes := func(serve func(in, out *os.File) error) call {
		requests, toServer, err := os.Pipe()
		check(b, err)
		answers, toClient, err := os.Pipe()
		check(b, err)
		b.Cleanup(func() { toServer.Close() })
		go func() { _ = serve(requests, toClient) }()
		lines := bufio.NewReaderSize(answers, 1<<20)
		return func(request []byte) []byte {
			must(toServer.Write(request))
			return must(lines.ReadSlice('\n'))
		}
	}
	overHTTP := func(handler http.Handler) call {
		web := httptest.NewServer(handler)
		b.Cleanup(web.Close)
		var answer bytes.Buffer
		return func(request []byte) []byte {
			response := must(web.Client().Do(post(b.Context(), web.URL, bytes.NewReader(request), versionHeader, statelessVersion, methodHeader, "tools/call", "Mcp-Name", "echo")))
			defer response.Body.Close()
			answer.Reset()
			must(io.Copy(&answer, response.Body))
			return answer.Bytes()
		}
	}
	servers := []struct {
		name string
		call call
	}{
		{"stdio/bare", overPipes(func(in, out *os.File) error { return bare.Run(b.Context(), &sdk.IOTransport{Reader: in, Writer: out}) })},
		{"stdio/toolcrib", overPipes(func(in, out *os.File) error { return ours.Serve(b.Context(), in, out) })},
		{"http/bare", overHTTP(sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return bare }, &sdk.StreamableHTTPOptions{Stateless: true}))},
		{"http/toolcrib", overHTTP(ours)},
	}
	const row = `{"id":9007199254740993,"name":"a row of the table"}`
	for _, size := range []struct {
		name string
		rows int
	}{{"small", 1}, {"100KB", 100_000 / len(row)}} {
		arguments := `{"rows":[` + strings.Repeat(row+",", size.rows-1) + row + `]}`
		request := fmt.Appendf(nil, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"echo","arguments":%s%s}}`+"\n", arguments, statelessMeta)
		for _, server := range servers {
			b.Run(size.name+"/"+server.name, func(b *testing.B) {
				b.ReportAllocs()
				var answer []byte
				for b.Loop() {
					answer = server.call(request)
				}
				contains(b, string(answer), `"structuredContent":`+arguments)
			})
		}
	}
}
