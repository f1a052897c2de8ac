package interfaces

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"time"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/toolcrib"
	"github.com/toolcrib/toolcrib/bench/workload"
)

// serveOrders answers /SIZE with the job's input of that size.
func serveOrders() *httptest.Server {
	routes := http.NewServeMux()
	for _, scale := range []int{workload.Small, workload.Large} {
		body := lender().Input(scale)
		routes.HandleFunc("GET /"+strconv.Itoa(len(body)), func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Content-Length", strconv.Itoa(len(body)))
			_, _ = w.Write(body) // the client sees a failure
		})
	}
	return httptest.NewServer(routes)
}

// download turns the job into getting its input from the server.
func download(c *engine.Case) {
	c.Input, c.Want = fmt.Appendf(nil, `{"size":%d}`, len(c.Input)), c.Input
	c.Schemas.Input = []byte(`{"type":"object","required":["size"],"properties":{"size":{"type":"integer"}}}`)
}

func (f *Fixture) httpTool(request toolcrib.Fields) func(*engine.Case) (engine.Call, error) {
	request["method"], request["url"] = http.MethodGet, f.server.URL+"/{size}"
	return func(c *engine.Case) (engine.Call, error) {
		download(c)
		return f.host.PrepareAs(*c, toolcrib.Fields{"implementation": "http", "http": request})
	}
}

func (f *Fixture) fetch(c *engine.Case) (engine.Call, error) {
	download(c)
	c.Source = "return (await fetch(`" + f.server.URL + "/${input.size}`)).json()"
	fields := toolcrib.Script(*c)
	fields["x-permissions"] = toolcrib.Fields{"net": []string{f.server.Listener.Addr().String()}}
	return f.host.PrepareAs(*c, fields)
}

func (f *Fixture) byHand(c *engine.Case) (engine.Call, error) {
	download(c)
	return func(input []byte) ([]byte, error) {
		var in struct{ Size int }
		if err := json.Unmarshal(input, &in); err != nil {
			return nil, err
		}
		ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
		defer cancel()
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, f.server.URL+"/"+strconv.Itoa(in.Size), nil)
		if err != nil {
			return nil, err
		}
		response, err := f.server.Client().Do(request)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		return io.ReadAll(response.Body)
	}, nil
}
