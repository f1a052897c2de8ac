package spec

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"
)

const amount = `(\d+(?:\.\d+)?|\.\d+)`

var (
	durationTerm = regexp.MustCompile(`^` + amount + ` ?(ns|us|µs|ms|min|s|m|h|d) ?`)
	isoDuration  = regexp.MustCompile(`^P(?:` + amount + `D)?(?:T(?:` + amount + `H)?(?:` + amount + `M)?(?:` + amount + `S)?)?$`)
)

// parseDuration reads a duration as manifests write it: 500ms, 30s, 5m, 5min,
// 1h30m, 1d or PT30S. A bare number is refused.
func parseDuration(text string) (time.Duration, error) {
	rest := text
	if part := isoDuration.FindStringSubmatch(text); part != nil && !strings.HasSuffix(text, "T") {
		rest = ""
		for i, unit := range []string{"d", "h", "m", "s"} {
			if part[i+1] != "" {
				rest += part[i+1] + unit
			}
		}
	} else if decimalNumber.MatchString(text) {
		return 0, fmt.Errorf("%.32s needs a unit, such as s or ms", text)
	}
	var total time.Duration
	for more := true; more; more = rest != "" {
		term := durationTerm.FindStringSubmatch(rest)
		if term == nil {
			return 0, fmt.Errorf("%.32q is not a duration such as 500ms, 30s, 5m, 1h30m, 1d or PT30S", text)
		}
		unit, times := term[2], time.Duration(1)
		switch unit {
		case "min":
			unit = "m"
		case "d":
			unit, times = "h", 24
		}
		d, err := time.ParseDuration(term[1] + unit)
		if err != nil || d > (math.MaxInt64-total)/times {
			return 0, fmt.Errorf("%.32q is longer than the limit of 292 years", text)
		}
		total, rest = total+d*times, rest[len(term[0]):]
	}
	return total, nil
}
