package stress

import (
	"math"
	"time"
)

// steps is the number of counters to each doubling, which keeps a quantile within 0.6%.
const steps = 64

// A histogram counts durations on a logarithmic scale, in constant space, so that
// measuring adds nothing to the memory that is measured.
type histogram struct {
	counts [64 * steps]int64
	total  int64
}

// A Bucket counts the calls that took less than Below, and at least half as long.
type Bucket struct {
	Below Milliseconds `json:"below_ms"`
	Calls int64        `json:"calls"`
}

func (h *histogram) add(d time.Duration) {
	h.counts[int(steps*math.Log2(float64(max(d, 1))))]++
	h.total++
}

func timeAt(step float64) Milliseconds {
	return Milliseconds(math.Exp2(step/steps) / float64(time.Millisecond))
}

// quantile gives zero if nothing was counted.
func (h *histogram) quantile(q float64) Milliseconds {
	left := int64(math.Ceil(q * float64(h.total)))
	for step, n := range h.counts {
		if left -= n; n > 0 && left <= 0 {
			return timeAt(float64(step) + 0.5)
		}
	}
	return 0
}

// buckets gives each doubling from the fastest call to the slowest.
func (h *histogram) buckets() []Bucket {
	buckets := []Bucket{}
	for step, left := 0, h.total; left > 0; step += steps {
		bucket := Bucket{Below: timeAt(float64(step + steps))}
		for _, n := range h.counts[step : step+steps] {
			bucket.Calls += n
		}
		if left -= bucket.Calls; left < h.total {
			buckets = append(buckets, bucket)
		}
	}
	return buckets
}
