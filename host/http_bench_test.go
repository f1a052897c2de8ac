package host

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/spec"
)

// BenchmarkHTTP sets an HTTP tool beside the code that one would write for the same request.
func BenchmarkHTTP(b *testing.B) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		reply(w, 200, "application/json", `{"id":1234567890123456789,"status":"shipped","items":[{"sku":"A-1","qty":2},{"sku":"B-7","qty":1}]}`)
	}))
	defer server.Close()
	input := raw(`{"id":25000000,"fields":"status items"}`)

	s := site{newFixture(b, onLoopback(Options{})), &mock{Server: server}}
	const schemas = "input: {type: object, required: [id], properties: {id: {type: integer}, fields: {type: string}}}, output: {type: object}"
	s.tool("order", "GET", "/orders/{id}{?fields}", "", schemas)
	s.tool("secret", "GET", "/orders/{id}{?fields}", "credentialRef: key", schemas)
	s.guests.languages = languages(s.guests.box)
	s.must(s.Add(b.Context(), spec.Tool{Name: "script", Permissions: spec.Permissions{Net: []string{"127.0.0.1"}}, Script: &spec.Script{
		Language: spec.JavaScript, Source: "return (await fetch(`" + server.URL + "/orders/${input.id}?fields=${input.fields}`)).json()",
	}}))
	tool := func(name string) func(context.Context) error {
		return func(ctx context.Context) error {
			_, err := s.Call(ctx, Request{Tool: name, Input: input})
			return err
		}
	}

	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}}
	defer client.CloseIdleConnections()
	byHand := func(ctx context.Context) error {
		var in struct {
			ID     int64
			Fields string
		}
		if err := json.Unmarshal(input, &in); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
		defer cancel()
		req, err := http.NewRequestWithContext(ctx, "GET", server.URL+"/orders/"+strconv.FormatInt(in.ID, 10)+"?fields="+url.QueryEscape(in.Fields), nil)
		if err != nil {
			return err
		}
		resp, err := client.Do(req)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		_, err = io.ReadAll(resp.Body)
		return err
	}

	for _, way := range []struct {
		name string
		call func(context.Context) error
	}{{"by-hand", byHand}, {"tool", tool("order")}, {"tool-with-secret", tool("secret")}, {"script", tool("script")}} {
		b.Run(way.name, func(b *testing.B) {
			b.ReportAllocs()
			b.SetParallelism(8)
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					if err := way.call(b.Context()); err != nil {
						b.Error(err)
						return
					}
				}
			})
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "calls/s")
		})
	}
}
