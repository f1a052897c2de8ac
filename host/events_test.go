package host

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

func TestChunksHaveBackPressure(t *testing.T) {
	onFakeTime(t, Options{}, func(t *testing.T, f *fixture) {
		made := 0
		count := func(ctx context.Context, in raw) (raw, error) {
			for made = 1; made <= 3; made++ {
				if err := Emit(ctx, made); err != nil {
					return nil, err
				}
			}
			return in, nil
		}
		f.fn(spec.Tool{Name: "t", Streaming: true}, count)
		f.fn(spec.Tool{Name: "undeclared"}, count)
		f.check(f.Call(t.Context(), Request{Tool: "t", OnChunk: func(chunk raw) error {
			if time.Sleep(time.Second); string(chunk) != string(encode(made)) {
				t.Errorf("the tool is at chunk %d while its reader is at %s", made, chunk)
			}
			return nil
		}})).gives(`{}`).took(3 * time.Second)
		r := f.check(f.Call(t.Context(), Request{Tool: "t", OnChunk: func(raw) error { return io.ErrClosedPipe }})).fails(Canceled)
		if made != 1 || !errors.Is(r.Err, io.ErrClosedPipe) {
			t.Errorf("after a failed read, the tool made %d chunks and gave %v", made, r.Err)
		}
		f.call("t", `1`).gives(`1`)
		f.call("undeclared", `1`).fails(ExecutionFailed, "streaming")
	})
}

func TestProgress(t *testing.T) {
	f := newFixture(t, Options{})
	f.fn(cachedTool("t"), func(ctx context.Context, in raw) (raw, error) { // whose updates cross goroutines
		return in, errors.Join(Report(ctx, "begun"), Report(ctx, 150), Report(ctx, raw(`{"percent":0,"current_step":"a","total_steps":2}`)))
	})
	var got []Progress
	r := f.check(f.Call(t.Context(), Request{Tool: "t", OnProgress: func(p Progress) { got = append(got, p) }}))
	if len(got) != 3 || got[0].Message != "begun" || got[0].Percent != nil || *got[1].Percent != 100 ||
		*got[2].Percent != 0 || got[2].Step != "a" || got[2].TotalSteps != 2 || got[2].Sequence != 3 || got[2].ID != r.ID {
		t.Errorf("got %+v", got)
	}
}

func TestEachCallEndsWithOneEvent(t *testing.T) {
	var last []EventType
	f := newFixture(t, Options{OnEvent: func(_ context.Context, e Event) {
		if e.Err != nil {
			last = append(last, e.Type)
		}
	}})
	f.must(AddFunc(t.Context(), f.Host, spec.Tool{Name: "t"}, func(_ context.Context, class Class) (raw, error) { return nil, &Error{Class: class} }))
	for class, want := range map[Class]string{
		Timeout: "timed_out timed_out", Canceled: "canceled canceled", PermissionDenied: "failed denied",
		ApprovalRejected: "failed rejected", ResultTooLarge: "failed too_large", RateLimited: "failed failed",
	} {
		last = nil
		event, status, _ := strings.Cut(want, " ")
		record := string(encode(f.call("t", string(encode(class))).fails(class).Result))
		if len(last) != 1 || string(last[0]) != "tool.invocation."+event || !strings.Contains(record, `"status":"`+status+`"`) {
			t.Errorf("%s ended with %v and %s", class, last, record)
		}
	}
}

// A transcript is all that some calls leave behind, by kind of Agent Tool record.
type transcript struct {
	records map[string][]string
	log     bytes.Buffer
}

// transcribe makes calls that repeat the word "marker" everywhere they can.
func transcribe(t *testing.T, safety spec.Safety) *transcript {
	tr := &transcript{records: map[string][]string{}}
	record := func(kind string, value any) {
		text, err := json.Marshal(value)
		if err != nil {
			t.Error(err)
		}
		tr.records[kind] = append(tr.records[kind], string(text))
	}
	f := newFixture(t, Options{
		Rules:   []Rule{{Effect: Ask}},
		Approve: func(context.Context, Approval) (bool, error) { return true, nil },
		OnEvent: func(_ context.Context, e Event) { record("event", e) },
		Logger:  slog.New(slog.NewTextHandler(&tr.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	f.fn(spec.Tool{Name: "child"}, echo)
	tool := granted("t", "child")
	tool.Safety, tool.Streaming = safety, true
	tool.Interface = spec.Interface{MaxInlineChars: 3, Rendering: raw(`{"icon":"box"}`), ExternalMappings: []raw{raw(`{"protocol":"mcp"}`)}}
	f.script(tool, func(ctx context.Context, call plugins.Call) (raw, error) {
		call.Log(slog.LevelError, "marker\nforged")
		call.Progress(call.Input)
		if err := call.Emit(ctx, call.Input); err != nil || string(call.Input) == `"marker fails"` {
			return nil, errors.New("marker")
		}
		return call.CallTool(ctx, "child", call.Input)
	})
	for _, input := range []string{`"marker"`, `"marker fails"`} {
		r := f.check(f.Call(t.Context(), Request{Tool: "t", Input: raw(input), CallID: "call_1", OnProgress: func(p Progress) { record("progress", p) }}))
		if record("result", r.Result); len(r.Logs) != 1 || !strings.Contains(string(r.Output)+r.Text(), "marker") {
			t.Errorf("the caller got %s and the logs %v", r.Text(), r.Logs)
		}
	}
	return tr
}

func TestRecordsCarryRenderingAndMappings(t *testing.T) {
	tr := transcribe(t, spec.Safe)
	for _, kind := range []string{"event", "result"} {
		for _, want := range []string{`"rendering":{"icon":"box"}`, `"external_mappings":[{"protocol":"mcp"}]`, `"native_call_id":"call_1"`, "marker"} {
			if !strings.Contains(strings.Join(tr.records[kind], ""), want) {
				t.Errorf("no %s has %s", kind, want)
			}
		}
	}
	for _, want := range []string{`msg="tool call succeeded" tool=t`, `class=execution_failed error=marker`, `level=DEBUG msg="tool printed"`, `text="marker\nforged"`} {
		if !strings.Contains(tr.log.String(), want) {
			t.Errorf("the log lacks %s:\n%s", want, &tr.log)
		}
	}
}

func TestSensitiveDataIsNotRecorded(t *testing.T) {
	tr := transcribe(t, spec.Sensitive)
	for _, text := range append(append(tr.records["event"], tr.records["result"]...), tr.log.String()) {
		if strings.Contains(text, "marker") {
			t.Errorf("it shows in %s", text)
		}
	}
}

func TestRecordsFitTheAgentToolSchemas(t *testing.T) {
	if os.Getenv("SCHEMAS") == "" {
		t.Skip("make schemas runs it")
	}
	dir := filepath.Join(os.Getenv("SCHEMAS"), "agenttool")
	for _, safety := range []spec.Safety{spec.Safe, spec.Sensitive} {
		for kind, records := range transcribe(t, safety).records {
			schema, err := jsonschema.NewCompiler().Compile(filepath.Join(dir, "agenttool-"+kind+".schema.json"))
			if err != nil {
				t.Fatal(err)
			}
			for _, text := range records {
				value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
				if err = errors.Join(err, schema.Validate(value)); err != nil {
					t.Errorf("%s: %v", text, err)
				}
			}
		}
	}
}
