// Bench times Toolcrib beside goja and modernc.org/quickjs, and checks every
// answer. Run it from this folder, or with make bench.
//
// Every engine compiles a script once, and then each call starts from fresh state
// and goes from JSON text to JSON text. Toolcrib also validates, schedules and
// enforces its limits; the peers do none of that. The engines take turns in
// rounds, so that a change in the machine's speed falls on all alike.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"strings"
	"time"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/goja"
	"github.com/toolcrib/toolcrib/bench/engine/quickjs"
	"github.com/toolcrib/toolcrib/bench/engine/toolcrib"
)

// subject is the engine under test. The others are its peers.
const subject = "toolcrib"

type options struct {
	sets, engines []string
	only          *regexp.Regexp
	rounds        int
	turn          time.Duration
	memoryMB      int
	starts        int
	profile, dump string
}

func main() {
	if err := run(parseFlags(os.Args[1:]), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parseFlags(args []string) options {
	var o options
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	sets := flags.String("sets", "workloads", "folders of workload/ or files of testdata/corpus, such as `workloads,tuned`")
	engines := flags.String("engines", "toolcrib,goja,quickjs", "`names` of the engines to run")
	flags.Func("run", "run only the cases whose whole names match this `regexp`", func(pattern string) (err error) {
		o.only, err = regexp.Compile("^(?:" + pattern + ")$")
		return err
	})
	flags.IntVar(&o.rounds, "rounds", 7, "turns that each engine takes at each case")
	flags.DurationVar(&o.turn, "time", 200*time.Millisecond, "length of a turn")
	flags.IntVar(&o.memoryMB, "memory", 64, "Toolcrib's memoryLimitMb")
	flags.IntVar(&o.starts, "starts", 9, "new processes to time for each engine; 0 for none")
	flags.StringVar(&o.profile, "cpuprofile", "", "write a CPU profile to this `file`")
	flags.StringVar(&o.dump, "dump", "", "time nothing, and write the cases to files in this `folder`")
	_ = flags.Parse(args) // it exits on an error
	o.sets, o.engines = strings.Split(*sets, ","), strings.Split(*engines, ",")
	return o
}

func run(o options, out io.Writer) error {
	known := map[string]engine.Engine{subject: toolcrib.New(o.memoryMB), "goja": goja.Prepare, "quickjs": quickjs.Prepare}
	for _, name := range o.engines {
		if known[name] == nil {
			return fmt.Errorf("no engine is called %q", name)
		}
	}
	if o.rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	if o.profile != "" {
		file, err := os.Create(o.profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}

	fmt.Fprintf(out, "%s %s/%s, %d cores. Time a call: the median of %d rounds of %v.\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), o.rounds, o.turn)
	report := report{out: out, engines: o.engines}
	for _, set := range o.sets {
		cases, err := readSet(set, o.only)
		if err != nil {
			return err
		}
		if o.dump != "" {
			if err := dump(o.dump, cases); err != nil {
				return err
			}
			continue
		}
		report.begin(set, cases)
		for _, c := range cases {
			entrants := make([]*entrant, len(o.engines))
			for i, name := range o.engines {
				entrants[i] = enter(known[name], c)
			}
			race(entrants, o.rounds, o.turn)
			report.row(c.Name, entrants)
		}
		report.end()
	}
	if o.starts > 0 && o.dump == "" {
		entrants, err := raceFirstResults(o.engines, o.starts)
		if err != nil {
			return err
		}
		report.begin("new process", nil)
		report.row("first result", entrants)
		report.end()
	}
	if report.failures > 0 {
		return fmt.Errorf("%s failed %d of the cases", subject, report.failures)
	}
	return nil
}
