package linear

import (
	"math"
	"testing"
)

func TestMemory(t *testing.T) {
	Reset(1, 2)
	*At[uint64](4097) = 0x0807060504030201
	Copy(4098, 4097, 8)
	Fill(4099, 9, 2)
	CopyString(4101, "a")
	if got, want := string(Bytes()[4097:4106]), "\x01\x01\x09\x09a\x05\x06\x07\x08"; got != want {
		t.Errorf("memory holds %q, want %q", got, want)
	}
	if !Grow(1) || Grow(1) || Pages() != 2 {
		t.Errorf("grew to %d pages under a limit of 2", Pages())
	}
	Reset(1, 1)
	if got := *At[uint64](4097); got != 0 {
		t.Errorf("Reset left %#x", got)
	}
}

func TestAccessPastTheEndPanics(t *testing.T) {
	Reset(1, 2)
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	At[uint32](PageSize - 3)
}

func TestSaturation(t *testing.T) {
	for _, c := range []struct {
		f   float64
		i32 int32
		i64 int64
	}{
		{math.NaN(), 0, 0},
		{-1.9, -1, -1},
		{1 << 31, math.MaxInt32, 1 << 31},
		{1 << 63, math.MaxInt32, math.MaxInt64},
		{math.Inf(-1), math.MinInt32, math.MinInt64},
	} {
		if i32, i64 := Int32(c.f), Int64(c.f); i32 != c.i32 || i64 != c.i64 {
			t.Errorf("%v gives %d and %d, want %d and %d", c.f, i32, i64, c.i32, c.i64)
		}
	}
}
