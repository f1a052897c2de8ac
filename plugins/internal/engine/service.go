package engine

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// A Service is work that the host does for the VM. It may be asked the same thing
// twice (see wire.Host), and its arguments may be of any type. Given a light request
// (see aside.go) or Bytes, it must take no more than a few milliseconds, or call
// Run.Check as it goes. If it allocates more than every request is charged for (see
// charge.go), it must be Charged or call Run.Charge. To throw in the script it returns
// a Throw; an error ends the run.
type Service func(r *Run, args wire.List) (wire.Value, error)

// Services are looked up by name.
type Services map[string]Service

// Throw is a reply that makes the script throw.
func Throw(kind bytecode.ErrorKind, format string, args ...any) wire.Value {
	return wire.Thrown{Kind: uint32(kind), Message: fmt.Sprintf(format, args...)}
}

// MaxRequest bounds the text and the lists in one request, in bytes, and so the
// time and memory that a service can be made to spend.
const MaxRequest = 2 << 20

// Check returns the error that ends the run, if its time is up.
func (r *Run) Check() error { return r.machine.Check() }

// Location is the script's local time zone.
func (r *Run) Location() *time.Location { return cmp.Or(r.call.Location, time.UTC) }

// Serve is the VM's import, as wire.Host describes it.
func (r *Run) Serve(request, to, room uint32) (uint32, error) {
	memory, err := r.machine.Memory(0, r.machine.MemorySize())
	if err != nil {
		return 0, err
	}
	reply, err := r.answer(memory, request)
	if r.account.request = 0; err != nil {
		return 0, err
	}
	if uint64(to)+uint64(room) > uint64(len(memory)) {
		return 0, wire.ErrMalformed
	}
	size := wire.Size(reply)
	if size <= int(room) {
		wire.Append(memory[to:to:to+room], reply)
	}
	return uint32(min(size, maxMemory)), nil
}

func (r *Run) answer(memory []byte, request uint32) (wire.Value, error) {
	r.account.request = baseCharge
	name, args, err := wire.DecodeRequest(memory, request, (*requestBudget)(r))
	if errors.Is(err, wire.ErrTooLarge) {
		return Throw(bytecode.RangeError, "The argument is larger than the %d MiB that this operation takes", MaxRequest>>20), nil
	}
	if err != nil {
		return nil, err
	}
	if !r.isCall() && !slices.Contains(bootServices, string(name)) {
		return nil, fmt.Errorf("the library asked for the service %.40q ahead of a call", name)
	}
	if service := CommonServices[string(name)]; service != nil {
		return service(r, args)
	}
	if service := r.runtime.Services[string(name)]; service != nil {
		return r.serveByWeight(service, args, heavyRequest)
	}
	return nil, fmt.Errorf("the VM asked for the unknown service %.40q", name)
}

// bootServices give the same answer in every call, so a snapshot may keep it.
var bootServices = []string{"library", "neededFiles", "neededFunctions", "crash", "numberText", "bigArithmetic", "bigText"}

// CommonServices are those that the engine has for all languages.
var CommonServices = Services{
	"return":   (*Run).serveReturn,
	"fail":     (*Run).serveFail,
	"refuse":   (*Run).serveRefuse,
	"crash":    (*Run).serveCrash,
	"log":      (*Run).serveLog,
	"stack":    (*Run).serveStack,
	"subject":  (*Run).serveSubject,
	"source":   (*Run).serveSource,
	"emit":     (*Run).serveEmit,
	"progress": (*Run).serveProgress,
	"tools":    (*Run).serveTools,
	"callTool": (*Run).serveCallTool,
	"fetch":    (*Run).serveFetch,
	"response": (*Run).serveResponse,
	"abort":    (*Run).serveAbort,
	"failure":  (*Run).serveFailure,
	"wait":     (*Run).serveWait,
	"alarm":    (*Run).serveAlarm,

	"neededFiles":     (*Run).serveNeededFiles,
	"neededFunctions": (*Run).serveNeededFunctions,
}

func (r *Run) checkSize(document wire.Bytes) error {
	if len(document) > r.call.MaxOutput {
		return &plugins.LimitError{Limit: plugins.OutputLimit, Max: r.call.MaxOutput}
	}
	return nil
}

// document copies out JSON that the script made.
func (r *Run) document(data wire.Bytes) ([]byte, error) {
	err := r.checkSize(data)
	if err == nil {
		err = r.Charge(len(data))
	}
	if err != nil {
		return nil, err
	}
	return append([]byte(nil), data...), nil
}

// checkedDocument is for what goes straight to the caller. The host checks results and inputs itself.
func (r *Run) checkedDocument(data wire.Bytes) ([]byte, error) {
	document, err := r.document(data)
	if err != nil {
		return nil, err
	}
	check := func(*Run, wire.List) (wire.Value, error) {
		if fault := rawjson.Check(document, rawjson.MaxDepth); fault != nil {
			return nil, &plugins.ScriptError{Class: "Error", Message: "a chunk or update cannot be used: " + fault.Message}
		}
		return nil, nil
	}
	if len(document) > heavyRequest {
		_, err = r.serveAside(check, nil)
	} else {
		_, err = check(r, nil)
	}
	return document, err
}

// serveReturn takes the script's result. As with serveFail, the first outcome stands.
// The result outlives the run and its memory limit, so only MaxOutput bounds it.
func (r *Run) serveReturn(args wire.List) (wire.Value, error) {
	if r.ended {
		return nil, nil
	}
	if err := r.checkSize(args.Bytes(0)); err != nil {
		return nil, err
	}
	r.ended, r.output = true, append([]byte(nil), args.Bytes(0)...)
	return nil, nil
}

// serveFail takes the class, the message and the trace of an uncaught exception.
func (r *Run) serveFail(args wire.List) (wire.Value, error) {
	if r.ended {
		return nil, nil
	}
	r.ended = true
	thrown := r.program.errorAt(args.List(2), args.String(0).UTF8(), args.String(1).UTF8())
	r.failure, thrown.Fetch = thrown, r.operations.fetchBehind(thrown.Message)
	if r.runtime.Hint != nil {
		failure := Failure{Message: thrown.Message, Tools: r.call.Tools, MaxDepth: r.call.MaxDepth}
		if place := r.program.place(args.List(2)); place.IsAccess {
			failure.Accessed = place.Subject
		}
		thrown.Hint = r.runtime.Hint(failure)
	}
	return nil, nil
}

// serveRefuse takes a message and a trace, and ends the run where it stands.
func (r *Run) serveRefuse(args wire.List) (wire.Value, error) {
	return nil, r.program.errorAt(args.List(1), plugins.Unsupported, args.String(0).UTF8())
}

func (r *Run) serveCrash(args wire.List) (wire.Value, error) {
	return nil, fmt.Errorf("the language's library failed: %s", args.String(0).UTF8())
}

// serveLog takes a level and a text, and tells how many more bytes are wanted.
func (r *Run) serveLog(args wire.List) (wire.Value, error) {
	room := r.call.MaxLog - r.logged
	if r.call.Log == nil || room <= 0 {
		return wire.Number(0), nil
	}
	if len(args) > 0 {
		text := args.String(1).UTF8()
		text = strings.ToValidUTF8(text[:min(len(text), room)], "")
		r.logged += len(text) + 1 // so that empty lines count too
		r.call.Log(slog.Level(args.Int(0)), text)
	}
	return wire.Number(max(r.call.MaxLog-r.logged, 0)), nil
}

// serveStack writes a trace as V8 would.
func (r *Run) serveStack(args wire.List) (wire.Value, error) {
	var text strings.Builder
	for _, frame := range r.program.frames(args.List(0)) {
		if frame.Function == "" {
			fmt.Fprintf(&text, "\n    at %s", frame)
		} else {
			fmt.Fprintf(&text, "\n    at %.200s (%s)", frame.Function, frame)
		}
	}
	return wire.String(text.String()), nil
}

// serveSubject gives the source's words for what an instruction acts on.
func (r *Run) serveSubject(args wire.List) (wire.Value, error) {
	if place := r.program.place(args); place.Subject != "" && !place.IsAccess {
		return wire.String(place.Subject), nil
	}
	return nil, nil
}

// serveSource gives the text of one of the script's functions.
func (r *Run) serveSource(args wire.List) (wire.Value, error) {
	if f := r.program.function(bytecode.FunctionID(args.Int(0))); f != nil {
		return wire.String(r.program.source[f.start:f.end]), nil
	}
	return nil, nil
}
