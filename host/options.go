package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/spec"
)

// Options configure a [Host]. The zero value has the default limits. It gives no secret
// and no approval, and lets a tool reach only the public hosts that its manifest names.
//
// The functions here are called from many goroutines at once.
type Options struct {
	// AllowNet lists what tools may reach: host names, *.suffixes, addresses and
	// CIDRs. When it is empty, a tool reaches the public hosts that its manifest names.
	AllowNet []string
	// AllowNetOnly holds tools to AllowNet even when it is empty, and they then reach nothing.
	AllowNetOnly bool
	// Secrets resolves the credentials that manifests name. A manifest cannot be
	// trusted with any secret it asks for, so check the destination, as
	// [BindSecrets] does. It is asked for each request, and its error is shown to the model.
	Secrets func(context.Context, SecretRequest) (string, error)
	// Network has TLS settings and a proxy.
	Network Network

	// Approve is asked about each call that needs approval. Without it, those
	// calls fail as [PermissionDenied]. A call holds no slot while it waits.
	Approve func(context.Context, Approval) (bool, error)
	// Rules allow, deny or ask about calls.
	Rules []Rule
	// Matchers serve as a tool's permission_matcher, beside glob, exact and url.
	Matchers map[string]Matcher
	// Classifiers decide the traits that a tool declares as "classifier:NAME".
	Classifiers map[string]Classifier
	// Policies are what tools can refer to without a profile document.
	Policies Policies
	// Hooks run around every call, in order.
	Hooks []Hook

	// Beans are the values that javaBean manifests name. Each is a [Plugin], or has
	// methods of the form
	//
	//	func([context.Context,] [In,] [emit func(Chunk) error]) ([Out,] [error])
	Beans map[string]any

	// OnEvent is told each step of each call. The call waits for it.
	OnEvent func(context.Context, Event)
	// Tracer puts calls in traces and metrics. Package otel has one.
	Tracer Tracer
	// Logger receives a record of each call, with its error but not its input or
	// output, and what scripts print. Nil logs nothing.
	Logger *slog.Logger

	// Location is the local time zone of scripts. Nil is UTC, whatever the machine's zone.
	Location *time.Location

	// Limiter and Cache share tools' rate limits and cached results between
	// replicas. Package redis has both. Without them, each Host keeps its own.
	Limiter Limiter
	Cache   Cache

	// Limits bound each call, and all calls together.
	Limits Limits
	// Sandbox can name a directory that keeps compiled code between processes.
	Sandbox sandbox.Options
}

// A SecretRequest asks for the value of a secret.
type SecretRequest struct {
	Name        string // as the manifest has it
	Tool        string
	Tenant      string
	Destination string // the host that the secret would be sent to
	Origin      string // the same as scheme://host:port
}

// Limits bound what tools may use. A zero field has the default that is given
// here. Sizes are in bytes unless their names say otherwise.
type Limits struct {
	ScriptTimeout  time.Duration // of a script or plugin whose manifest sets none: 5 s
	HTTPTimeout    time.Duration // of an HTTP tool whose manifest sets none: 30 s
	MaxTimeout     time.Duration // of any tool; a manifest that asks for more is refused: 24 h
	ScriptMemoryMB int           // of a script or plugin whose manifest sets none: 64
	MemoryBudgetMB int           // the memory limits of all running calls together: 4,096

	MaxRunning int // calls at once: 256
	MaxWaiting int // calls in the queue: 10,000

	MaxInput  int // of a call: 16 MiB
	MaxOutput int // of a result, a chunk or a response body: 16 MiB
	MaxSource int // of a script: 2 MiB, which is also the most that it can be
	MaxDepth  int // of nesting in an input or output: 1,000
	MaxLog    int // of what one call prints: 64 KiB

	MaxCallDepth  int // of a script's function calls, past which it throws: 10,000
	MaxOperations int // fetches and tool calls that one script makes: 1,000
	MaxNesting    int // of tools that call tools: 8

	MaxInlineChars int           // of a result that a model is given whole: 30,000
	ResultBytes    int           // of the longer results that are kept for reading: 64 MiB
	ResultTTL      time.Duration // for which they are kept: 1 h
	CacheBytes     int           // of the cache: 64 MiB
}

// complete fills in the defaults and checks the rest.
func (o *Options) complete() error {
	const mib = 1 << 20
	l := &o.Limits
	errs := []error{
		orDefault("ScriptTimeout", &l.ScriptTimeout, 5*time.Second),
		orDefault("HTTPTimeout", &l.HTTPTimeout, 30*time.Second),
		orDefault("MaxTimeout", &l.MaxTimeout, 24*time.Hour),
		orDefault("ScriptMemoryMB", &l.ScriptMemoryMB, 64),
		orDefault("MemoryBudgetMB", &l.MemoryBudgetMB, 4096),
		orDefault("MaxRunning", &l.MaxRunning, 256),
		orDefault("MaxWaiting", &l.MaxWaiting, 10_000),
		orDefault("MaxInput", &l.MaxInput, 16*mib),
		orDefault("MaxOutput", &l.MaxOutput, 16*mib),
		orDefault("MaxSource", &l.MaxSource, spec.MaxSourceSize),
		orDefault("MaxDepth", &l.MaxDepth, 1000),
		orDefault("MaxLog", &l.MaxLog, 64<<10),
		orDefault("MaxCallDepth", &l.MaxCallDepth, 10_000),
		orDefault("MaxOperations", &l.MaxOperations, 1000),
		orDefault("MaxNesting", &l.MaxNesting, 8),
		orDefault("MaxInlineChars", &l.MaxInlineChars, 30_000),
		orDefault("ResultBytes", &l.ResultBytes, 64*mib),
		orDefault("ResultTTL", &l.ResultTTL, time.Hour),
		orDefault("CacheBytes", &l.CacheBytes, 64*mib),
		checkRules("Options.Rules", o.Rules),
	}
	if l.MaxSource > spec.MaxSourceSize {
		errs = append(errs, fmt.Errorf("the limit MaxSource is %d, and cannot be raised above %d", l.MaxSource, spec.MaxSourceSize))
	}
	for name, rules := range o.Policies.Rules {
		errs = append(errs, checkRules(fmt.Sprintf("Policies.Rules[%q]", name), rules))
	}
	return errors.Join(errs...)
}

func orDefault[T int | time.Duration](name string, limit *T, standard T) error {
	if *limit < 0 {
		return fmt.Errorf("the limit %s is %v, and must not be negative", name, *limit)
	}
	if *limit == 0 {
		*limit = standard
	}
	return nil
}
