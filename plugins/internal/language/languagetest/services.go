package languagetest

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/engine/rogue"
	"github.com/toolcrib/toolcrib/plugins/internal/language"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// maxTables bounds what a request may build for the whole process, the first time that it is made.
const maxTables = 2 << 20

// A Prober asks each service of a language what a VM that had been taken over might.
// It takes real requests from a run of some scripts, and spoils their arguments.
type Prober struct {
	vm       *rogue.VM
	script   plugins.Script
	requests map[string][]wire.List // by service
}

// NewProber covers every service that the language has, whether or not the cases use it.
func NewProber(t testing.TB, d language.Definition, cases []Case) *Prober {
	p := &Prober{vm: &rogue.VM{Bytes: make([]byte, 64<<20)}, requests: map[string][]wire.List{}}
	p.record(t, d, cases)
	text, data, trace := wire.String("tool"), wire.Bytes("{}"), wire.List{wire.Number(0), wire.Number(1)}
	for _, services := range []engine.Services{engine.CommonServices, d.Services()} {
		for name := range services {
			if p.requests[name] == nil {
				p.requests[name] = []wire.List{{text, data, trace}, {data, wire.Number(1)}, {wire.Number(1), text}}
			}
		}
	}
	p.requests["fetch"] = append(p.requests["fetch"], wire.List{text, text, wire.List{text, text}, data})
	var err error
	if p.script, err = language.New(d, p.vm).Compile("tool", "return 1"); err != nil {
		t.Fatal(err)
	}
	return p
}

// record keeps a few requests to each service, which differ in their types or in a short word such as a method's name.
func (p *Prober) record(t testing.TB, d language.Definition, cases []Case) {
	const perService = 12
	services, seen := d.Services(), map[string]bool{}
	var mutex sync.Mutex // since a snapshot boots in the background
	for name, serve := range services {
		services[name] = func(r *engine.Run, args wire.List) (wire.Value, error) {
			mutex.Lock()
			if key := name + shape(args); !seen[key] && len(p.requests[name]) < perService {
				seen[key], p.requests[name] = true, append(p.requests[name], replaced(args, nil, nil).(wire.List))
			}
			mutex.Unlock()
			return serve(r, args)
		}
	}
	d.Services = func() engine.Services { return services }
	l := sandboxed(t, d)
	for _, c := range cases {
		call := Call(t, append([]byte(nil), c.Input...))
		if call.Log, call.Timeout = nil, time.Second; call.Input == nil {
			call.Input = []byte("{}")
		}
		_, _ = Evaluate(t, l, c.Name, c.Source, call) // only its requests matter
	}
}

func shape(args wire.List) (text string) {
	for i, arg := range args {
		switch arg := arg.(type) {
		case wire.String:
			if text += "s"; len(arg) < 16 && (i > 0 || len(args) > 1) && !strings.ContainsAny(string(arg), " .") {
				text += string(arg)
			}
		case wire.Number:
			if text += "n"; i == 0 && len(args) > 2 {
				text += fmt.Sprint(arg)
			}
		case wire.List:
			text += fmt.Sprint("l", len(arg))
		default:
			text += fmt.Sprint(arg == wire.Bool(true))
		}
	}
	return text
}

// places visits the path to each value within v.
func places(v wire.Value, path []int, visit func(path []int, v wire.Value)) {
	list, _ := v.(wire.List)
	for i, item := range list[:min(len(list), 8)] {
		inner := append(slices.Clip(path), i)
		visit(inner, item)
		places(item, inner, visit)
	}
}

// replaced copies v, with another value at the end of a path, if there is one.
func replaced(v wire.Value, path []int, with wire.Value) wire.Value {
	switch v := v.(type) {
	case wire.Bytes:
		return slices.Clone(v)
	case wire.BigInt:
		return wire.BigInt{Int: new(big.Int).Set(v.Int)} // services change their operands
	case wire.List:
		list := make(wire.List, len(v))
		for i, item := range v {
			switch {
			case len(path) == 0 || path[0] != i:
				list[i] = replaced(item, nil, nil)
			case len(path) == 1:
				list[i] = with
			default:
				list[i] = replaced(item, path[1:], with)
			}
		}
		return list
	}
	return v
}

var oddValues = wire.List{
	nil, wire.Bool(true), wire.List{}, wire.List{wire.List{}}, wire.Bytes("\xff"), wire.BigInt{Int: big.NewInt(0)}, wire.BigInt{Int: big.NewInt(-1)},
	wire.String(""), wire.String("\xed\xa0\x80"), wire.String("é😀\x00"), wire.String("-"), wire.String("0x"), wire.String("1e999999999"), wire.String("1e-99999999999999999999"),
	wire.Number(0), wire.Number(-1), wire.Number(0.5), wire.Number(19_999), wire.Number(-19_999), wire.Number(999_999_999), wire.Number(-999_999_999),
	wire.Number(1 << 32), wire.Number(-1 << 53), wire.Number(5e-324), wire.Number(math.MaxFloat64), wire.Number(math.Inf(-1)), wire.Number(math.NaN()),
}

// hugeValues are just within the sizes at which requests, or some of the services, stop.
var hugeValues = sync.OnceValue(func() (values wire.List) {
	for _, size := range []int{4<<10 - 64, 19_000, 128<<10 - 64, engine.MaxRequest - 4096} {
		for _, text := range [][2]string{
			{"", "a"}, {"", "é"}, {"", "ﷺ"}, {"", "ΐΣ'"}, {"a", "\u0301"}, {"", "\xed\xa0\x80"}, {"", "7"}, {"0x", "f"}, {"", " "}, {"", "%E9&"}, {"", "(a|"}, {"", "[^a]*"}, {"", "d "},
			{"http://", "é"}, {"http://", "@"}, {"http://a?", "é&%"}, {"data:,", "é %"}, {"a://", "<"}, {"file:", "/"}, {"", "~*"},
			{"", `[^\p{L}a]`}, {"", `\b$`}, {"", "a:\n"}, {"- [", ":,"}, {"a: {", "a,"},
		} {
			width := len(wire.Append(nil, wire.String(strings.Repeat(text[1], 8))))/8 - 1
			if size < 1<<20 {
				width = len(text[1])
			}
			values = append(values, wire.String(text[0]+strings.Repeat(text[1], size/width)))
		}
	}
	for _, bits := range []int{66_000, 1 << 19, 1 << 20, 8 * (engine.MaxRequest - 4096)} {
		values = append(values, wire.BigInt{Int: new(big.Int).SetBytes(bytes.Repeat([]byte{0xA7}, bits/8))})
	}
	var bomb bytes.Buffer
	zipper := gzip.NewWriter(&bomb)
	_, _ = zipper.Write(bytes.Repeat([]byte{0xE9}, 1<<20))
	_ = zipper.Close() // a buffer takes it all
	return append(values, wire.FromLatin1(bomb.Bytes()), wire.Number(1<<20-1),
		wire.Bytes(bytes.Repeat([]byte("\xffa"), 16<<20)), wire.Bytes(bytes.Repeat([]byte("é"), 8<<20)), wire.Bytes("["+strings.Repeat("0,", 8<<20-2)+"0]"),
		slices.Repeat(wire.List{wire.String("en")}, 50_000), slices.Repeat(wire.List{wire.Number(0)}, 50_000))
})

// spoiled gives each request to a service cut short, and with each of values in each place.
// If alike is set, a value replaces only those of its own type.
func (p *Prober) spoiled(service string, values wire.List, alike bool) (all []wire.List) {
	for _, request := range p.requests[service] {
		for count := range len(request) + 1 {
			all = append(all, request[:count])
		}
		for _, value := range values {
			var first wire.Value
			places(request, nil, func(path []int, old wire.Value) {
				if alike && reflect.TypeOf(old) != reflect.TypeOf(value) {
					return
				}
				one := replaced(request, path, value)
				all = append(all, one.(wire.List))
				// Division is slowest by a number of half the length.
				if n, ok := value.(wire.BigInt); ok && first != nil {
					all = append(all, replaced(first, path, wire.BigInt{Int: new(big.Int).Rsh(n.Int, uint(n.BitLen()/2))}).(wire.List))
				} else if ok {
					first = one
				}
			})
		}
	}
	return all
}

type cost struct {
	time, unchecked    time.Duration
	allocated, charged uint64
}

// ask makes a request, which may fail in any way but a panic, and gives what it cost.
// All that it allocates, garbage included, must have been charged to the call.
func (p *Prober) ask(t testing.TB, service string, args wire.List) cost {
	c := p.measure(t, service, args)
	if c.allocated > c.charged && c.allocated < c.charged+maxTables {
		c = p.measure(t, service, args)
	}
	if c.allocated > c.charged {
		t.Errorf("%s allocated %d KiB, and was charged %d", describe(service, args), c.allocated>>10, c.charged>>10)
	}
	return c
}

func (p *Prober) measure(t testing.TB, service string, args wire.List) cost {
	var allocated uint64
	defer func() {
		if fault := recover(); fault != nil {
			t.Fatalf("%s panicked: %v\n%s", describe(service, args), fault, debug.Stack())
		}
	}()
	request, to, room := p.vm.Request(service, args...)
	p.vm.Act = func(run *engine.Run) error {
		before := fuzzing.Allocated()
		_, err := run.Serve(request, to, room)
		allocated = fuzzing.Allocated() - before
		return cmp.Or(err, errAnswered)
	}
	call := Call(t, []byte("{}"))
	call.MaxMemory = 1 << 30 // so that nothing is refused before it is measured
	call.Log, call.Progress = func(slog.Level, string) {}, func(json.RawMessage) {}
	call.Emit = func(context.Context, json.RawMessage) error { return nil }
	call.Fetch = func(context.Context, plugins.Request) (plugins.Response, error) { return plugins.Response{}, nil }
	call.Tools, call.CallTool = []string{"tool"}, func(context.Context, string, json.RawMessage) (json.RawMessage, error) { return nil, nil }
	started := time.Now()
	if _, err := p.script.Run(t.Context(), call); err != nil && strings.Contains(err.Error(), "a service panicked") {
		panic(err)
	}
	c := cost{time.Since(started), p.vm.Unchecked, allocated, p.vm.Reserved}
	if service == "return" { // a result has a limit of its own
		c.charged += uint64(min(len(args.Bytes(0)), call.MaxOutput))
	}
	return c
}

var errAnswered = errors.New("the request was answered")

func describe(service string, args wire.List) string {
	var parts []string
	for _, arg := range args {
		switch arg := arg.(type) {
		case wire.List:
			parts = append(parts, describe("", arg[:min(len(arg), 8)]))
		case wire.BigInt:
			parts = append(parts, fmt.Sprintf("<%d bits>", arg.BitLen()))
		case wire.String, wire.Bytes:
			parts = append(parts, fmt.Sprintf("%.16q:%d", arg, reflect.ValueOf(arg).Len()))
		default:
			parts = append(parts, fmt.Sprint(arg))
		}
	}
	return service + "(" + strings.Join(parts, ", ") + ")"
}

// Test gives each service every odd value, and a sample of the huge ones.
func (p *Prober) Test(t *testing.T) {
	const patience, bytesPerService = 2 * time.Second, 2 << 20
	random := rand.New(rand.NewPCG(1, 2))
	for _, service := range slices.Sorted(maps.Keys(p.requests)) {
		t.Run(service, func(t *testing.T) {
			huge := p.spoiled(service, hugeValues(), true)
			random.Shuffle(len(huge), reflect.Swapper(huge))
			requests := p.spoiled(service, oddValues, false)
			for size := 0; size < bytesPerService && len(huge) > 0; huge = huge[1:] {
				requests, size = append(requests, huge[0]), size+min(wire.Size(huge[0]), 1<<20)+64<<10
			}
			for _, args := range requests {
				if c := p.ask(t, service, args); c.time > patience {
					t.Errorf("%s took %v", describe(service, args), c.time)
				}
			}
		})
	}
}

// Benchmark gives each service all the values. It reports the most that one request
// takes, allocates, and can outlast a deadline by.
func (p *Prober) Benchmark(b *testing.B) {
	for _, service := range slices.Sorted(maps.Keys(p.requests)) {
		b.Run(service, func(b *testing.B) {
			var worst cost
			var slowest, latest wire.List
			for b.Loop() {
				for _, args := range append(p.spoiled(service, oddValues, false), p.spoiled(service, hugeValues(), true)...) {
					c := p.ask(b, service, args)
					for retries := 3; retries > 0 && (c.time > worst.time*5/4 || c.unchecked > worst.unchecked*5/4); retries-- { // it may have been the machine
						again := p.ask(b, service, args)
						c.time, c.unchecked = min(c.time, again.time), min(c.unchecked, again.unchecked)
					}
					if worst.allocated = max(worst.allocated, c.allocated); c.time > worst.time {
						worst.time, slowest = c.time, args
					}
					if c.unchecked > worst.unchecked {
						worst.unchecked, latest = c.unchecked, args
					}
				}
			}
			b.ReportMetric(worst.time.Seconds()*1000, "worst-ms")
			b.ReportMetric(worst.unchecked.Seconds()*1000, "worst-ms-late")
			b.ReportMetric(float64(worst.allocated)/(1<<20), "worst-MiB")
			b.Logf("slowest: %s; latest: %s", describe(service, slowest), describe(service, latest))
		})
	}
}
