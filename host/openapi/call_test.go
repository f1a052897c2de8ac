package openapi_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers/gorillamux"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/openapi"
)

const secret = "ada:open-sesame"

// serveShop answers a request that fits shop.yaml with a description of it, and any other with 400.
func serveShop(t *testing.T) string {
	doc, err := openapi3.NewLoader().LoadFromFile("testdata/shop.yaml")
	must(t, err)
	doc.Servers = openapi3.Servers{{URL: "/v1"}}
	router, err := gorillamux.NewRouter(doc)
	must(t, err)
	options := &openapi3filter.Options{SkipSettingDefaults: true, AuthenticationFunc: authenticate}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		route, params, err := router.FindRoute(r)
		if err == nil {
			err = openapi3filter.ValidateRequest(r.Context(), &openapi3filter.RequestValidationInput{Request: r, PathParams: params, Route: route, Options: options})
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "text/plain")
		fmt.Fprint(w, r.Method, " ", r.RequestURI)
		for _, name := range []string{"X-Flags", "X-Range", "Id", "Content-Type"} {
			if value := r.Header.Get(name); value != "" {
				fmt.Fprintf(w, " [%s]", value)
			}
		}
		fmt.Fprint(w, strings.TrimRight(" "+string(body), " "))
	}))
	t.Cleanup(server.Close)
	return server.URL + "/v1/"
}

func authenticate(_ context.Context, in *openapi3filter.AuthenticationInput) error {
	r := in.RequestValidationInput.Request
	user, password, _ := r.BasicAuth()
	given := map[string]string{
		"token":   strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "),
		"login":   user + ":" + password,
		"key":     r.URL.Query().Get("key"),
		"session": strings.TrimPrefix(r.Header.Get("Cookie"), "sid="),
	}
	if given[in.SecuritySchemeName] != secret {
		return in.NewError(nil)
	}
	return nil
}

func openShop(t *testing.T, opts openapi.Options) *host.Host {
	opts.BaseURL = serveShop(t)
	result, err := openapi.Import(t.Context(), os.DirFS("testdata"), "shop.yaml", opts)
	must(t, err)
	h, err := host.New(t.Context(), host.Options{
		AllowNet: []string{"127.0.0.1"},
		Approve:  func(context.Context, host.Approval) (bool, error) { return true, nil },
		Secrets:  func(context.Context, host.SecretRequest) (string, error) { return secret, nil },
	})
	must(t, err)
	t.Cleanup(func() { must(t, h.Close(context.Background())) })
	must(t, h.Add(t.Context(), result.Tools()...))
	return h
}

func call(t *testing.T, h *host.Host, tool, input string) string {
	result, _ := h.Call(t.Context(), host.Request{Tool: tool, Input: []byte(input)})
	var text string
	if json.Unmarshal(result.Output, &text) != nil {
		return result.Text()
	}
	return text
}

func TestRequestsFitTheDocument(t *testing.T) {
	h := openShop(t, openapi.Options{})
	for _, c := range [][3]string{
		{"list_orders", `{}`, "GET /v1/orders"},
		{"list_orders", `{"q": "", "page": null, "paid": false, "tag": []}`, "GET /v1/orders?q=&paid=false"},
		{"list_orders", `{"tag": ["a", "b"], "fields": ["a", "b"], "select": ["c", "d"]}`, "GET /v1/orders?tag=a&tag=b&fields=a,b&%24select=c,d"},
		{"list_orders", `{"ids": [1234567890123456789, 25000000]}`, "GET /v1/orders?ids%5B%5D=1234567890123456789&ids%5B%5D=25000000"},
		{"list_orders", `{"any": ["a", "b"], "all": ["c", "d"]}`, "GET /v1/orders?any=a%7Cb&all=c%20d"},
		{"list_orders", `{"total": {"min": 1, "max": 2}, "weight": {"max": 3}}`, "GET /v1/orders?max=3&total%5Bmin%5D=1&total%5Bmax%5D=2"},
		{"list_orders", `{"where": {"min": 1}, "query_credential": "x"}`, "GET /v1/orders?where=%7B%22min%22%3A1%7D&credential=x"},
		{"list_orders", `{"X-Flags": ["a", "b"], "X-Range": {"min": 1, "max": 2}}`, "GET /v1/orders [a,b] [min=1,max=2]"},
		{"get_shelves_row_bins_at", `{"row": ["a", "b"], "bins": ["c", "d"], "at": {"min": 1, "max": 2}}`, "GET /v1/shelves/a,b/.c.d/;min=1;max=2"},
		{
			"create_order", `{"item":{"sku":9007199254740993,"parts":[{"sku":1}]},"note":null}`,
			`POST /v1/orders [application/json] {"item":{"sku":9007199254740993,"parts":[{"sku":1}]},"note":null}`,
		},
		{
			"update_order", `{"path_id": "a b/c?#50%表", "query_id": "q", "header_id": "h", "id": 7, "body_credential": "\"\\\n{{id}}"}`,
			`PATCH /v1/orders/a%20b%2Fc%3F%2350%25%E8%A1%A8?id=q [h] [application/merge-patch+json] {"id":7,"{{credential}}":"\"\\\n{{id}}"}`,
		},
		{"delete_order", `{"id": "7", "why": "late"}`, `DELETE /v1/orders/7?key=[redacted] [application/json] {"why":"late"}`},
		{"ship_order", `{"id": "7"}`, "POST /v1/orders/7"},
		{"describe_order", `{"id": "7", "body": "<a> & \"b\""}`, `PUT /v1/orders/7 [text/plain] <a> & "b"`},
		{"pay", `{"body": {"kind":"card","number":"1"}}`, `POST /v1/payments [application/json] {"kind":"card","number":"1"}`},
		{
			"refund", `{"amount": 5, "a_b": "x&y=z", "codes": ["a", "b"], "limits": {"max": 9}}`,
			"POST /v1/refunds [application/x-www-form-urlencoded] amount=5&a%26b=x%26y%3Dz&codes=a,b&limits%5Bmax%5D=9",
		},
	} {
		if got := call(t, h, c[0], c[1]); got != c[2] {
			t.Errorf("%s %s\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

func TestInputThatCannotBeSentIsRefused(t *testing.T) {
	h := openShop(t, openapi.Options{})
	for _, c := range [][3]string{
		{"list_orders", `{"page": 0}`, "schema_validation_failed"},
		{"list_orders", `{"pgae": 1}`, "schema_validation_failed"},
		{"list_orders", `{"any": ["a|b"]}`, "invalid_arguments"},
		{"list_orders", `{"total": {"a][b": 1}}`, "invalid_arguments"},
		{"create_order", `{"item": {"sku": 9223372036854775808}}`, "schema_validation_failed"},
		{"create_order", `{"item": {"sku": 1, "parts": [{}]}}`, "item.parts[0].sku is required"},
		{"create_order", `{"id": 1, "item": {"sku": 1}}`, "schema_validation_failed"},
		{"pay", `{"body": {"kind": "cheque"}}`, "schema_validation_failed"},
	} {
		wantIn(t, call(t, h, c[0], c[1]), c[2])
	}
}

func TestOutputSchemasHoldTheServerToTheDocument(t *testing.T) {
	h := openShop(t, openapi.Options{OutputSchemas: true})
	wantIn(t, call(t, h, "create_order", `{"item": {"sku": 1}}`), "the output does not fit")
}
