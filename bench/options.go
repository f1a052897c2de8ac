package main

import (
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

type options struct {
	sections, sets, engines []string
	only                    *regexp.Regexp // nil chooses every name
	rounds                  int
	turn                    time.Duration
	chart, dump, profile    string
}

func parseFlags(args []string) (options, error) {
	o := options{sets: []string{"workloads", "javascript", "tuned", "groovy"}, engines: allEngines}
	for _, s := range sections {
		o.sections = append(o.sections, s.name)
	}
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	choose := func(name, usage string, chosen *[]string, others ...string) {
		known := slices.Concat(*chosen, others)
		flags.Func(name, fmt.Sprintf("%s (default %s)", usage, strings.Join(*chosen, ",")), func(list string) error {
			*chosen = strings.Split(list, ",")
			for _, choice := range *chosen {
				if !slices.Contains(known, choice) {
					return fmt.Errorf("%q is not one of %s", choice, strings.Join(known, ", "))
				}
			}
			return nil
		})
	}
	choose("sections", "`names` of the parts to run", &o.sections)
	choose("sets", "`names` of the sets of scripts; aside and javascript-idioms run only when named", &o.sets, aside, "javascript-idioms")
	choose("engines", "`names` of the engines to run", &o.engines)
	flags.Func("run", "run only the scripts and interfaces whose whole names match this `regexp`", func(pattern string) (err error) {
		o.only, err = regexp.Compile("^(?:" + pattern + ")$")
		return err
	})
	flags.IntVar(&o.rounds, "rounds", 5, "turns that each engine takes at each case")
	flags.DurationVar(&o.turn, "time", 40*time.Millisecond, "length of a turn")
	flags.StringVar(&o.chart, "chart", "", "draw the scripts' ratios in this SVG `file`")
	flags.StringVar(&o.dump, "dump", "", "time nothing, and write the scripts, inputs and answers to this `folder`")
	flags.StringVar(&o.profile, "cpuprofile", "", "write a CPU profile to this `file`")
	_ = flags.Parse(args) // it exits on an error
	if o.rounds < 1 {
		return o, errors.New("-rounds must be at least 1")
	}
	return o, nil
}

// chosen reports whether -run matches any of the names that something goes by.
func (o *options) chosen(names ...string) bool {
	return o.only == nil || slices.ContainsFunc(names, o.only.MatchString)
}
