package redis_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/redis"
	"github.com/toolcrib/toolcrib/spec"
)

// Two replicas have a tool that may run once a minute.
func Example() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	for range 2 {
		store, err := redis.New(redis.Options{
			Redis:  goredis.UniversalOptions{Addrs: []string{os.Getenv("REDIS_ADDR")}},
			Prefix: "shop-production",
		})
		if err != nil {
			log.Fatal(err)
		}
		defer store.Close()

		h, err := host.New(ctx, host.Options{Limiter: store, Cache: store})
		if err != nil {
			log.Fatal(err)
		}
		defer h.Close(ctx)

		tool := spec.Tool{Name: "report", RateLimit: spec.RateLimit{QPS: 1.0 / 60}}
		if err := host.AddFunc(ctx, h, tool, func(context.Context, struct{}) (string, error) { return "done", nil }); err != nil {
			log.Fatal(err)
		}
		if result, err := h.Call(ctx, host.Request{Tool: "report"}); err != nil {
			fmt.Println(result.Err.Class, "for", result.Err.RetryAfter.Round(time.Minute))
		} else {
			fmt.Println(result.Text())
		}
	}
	// Output:
	// "done"
	// rate_limited for 1m0s
}
