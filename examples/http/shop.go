package main

import (
	"fmt"
	"io"
	"net/http"
)

const shopKey = "sk-example-key"

var orders = map[string]string{
	"7":                   `{"id":7,"status":"packed","cents":450}`,
	"1234567890123456789": `{"id":1234567890123456789,"status":"shipped","cents":1999}`,
}

// shop is the API that the tools call.
func shop() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /orders/{id}", func(w http.ResponseWriter, r *http.Request) {
		order, ok := orders[r.PathValue("id")]
		if !ok { // like many an API, it is careless with the key
			http.Error(w, "no such order for "+r.Header.Get("Authorization"), http.StatusNotFound)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, order)
	})
	mux.HandleFunc("POST /orders/{id}/notes", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusCreated)
		_, _ = io.Copy(w, r.Body)
	})
	mux.HandleFunc("GET /orders/{id}/events", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for _, status := range []string{"shipped", "delivered"} {
			fmt.Fprintf(w, "data: %s\n\n", status)
			_ = http.NewResponseController(w).Flush()
		}
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+shopKey {
			http.Error(w, "who are you?", http.StatusUnauthorized)
			return
		}
		mux.ServeHTTP(w, r)
	})
}
