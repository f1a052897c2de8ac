package gofunc

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// plainIntegers rewrites the numbers in valid JSON, such as 5.0 and 1e2, that are
// integers to JSON Schema but not to encoding/json. It gives nil if there are none.
func plainIntegers(data []byte) (out []byte) {
	scan, copied := rawjson.NewScanner(data, 0), 0
	defer scan.Release()
	for i, end := 0, 0; i < len(data); i = max(end, i+1) {
		switch rawjson.KindOf(data[i]) {
		case rawjson.String:
			end, _ = scan.String(i)
		case rawjson.Number:
			end, _ = scan.Number(i)
			if digits, ok := integerOf(string(data[i:end])); ok {
				out, copied = append(append(out, data[copied:i]...), digits...), end
			}
		}
	}
	if out == nil {
		return nil
	}
	return append(out, data[copied:]...)
}

// integerOf gives the digits of a number that is written otherwise, and may fit an integer type.
func integerOf(text string) (digits string, ok bool) {
	const longest = 40
	// The float only spares the exact arithmetic a huge exponent.
	rough, _ := strconv.ParseFloat(text, 64)
	if len(text) > longest || math.Abs(rough) > math.MaxUint64 || rough == 0 && strings.ContainsAny(text, "123456789") {
		return "", false
	}
	exact, ok := new(big.Rat).SetString(text)
	if !ok || !exact.IsInt() {
		return "", false
	}
	digits = exact.Num().String()
	return digits, digits != text
}
