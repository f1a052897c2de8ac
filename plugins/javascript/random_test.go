package javascript

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins"
)

var (
	programCount = flag.Uint64("programs", 0, "compare this many random programs with Node too")
	firstProgram = flag.Uint64("firstprogram", 1, "the seed of the first random program")
)

// TestRandomPrograms requires all builds to agree on what each program logs, and reduces one where they do not.
func TestRandomPrograms(t *testing.T) {
	g, prelude := readGrammar(t, "testdata/random/grammar.txt"), readFile(t, "testdata/random/prelude.txt")
	count, peers := uint64(10), []peer{}
	if *programCount > 0 {
		count, peers = *programCount, append(peers, startNode(t))
	}
	for name, l := range builds().All() {
		peers = append(peers, peer{name, func(source string) (string, error) { return runProgram(t, l, source) }})
	}
	for seed := *firstProgram; seed < *firstProgram+count; seed++ {
		p := &derivation{grammar: g, seed: seed, pruned: map[uint64]bool{}}
		source := prelude + p.text()
		want, err := peers[0].run(source)
		if err != nil && strings.Contains(err.Error(), "Script execution timed out") {
			t.Logf("program %d is too much for Node, as one that keeps doubling a string is", seed)
			continue
		}
		if err != nil {
			small := p.reduce(func(text string) bool { _, err := peers[0].run(prelude + text); return err != nil })
			t.Errorf("program %d, reduced:\n%s\n%s fails: %v", seed, small, peers[0].name, err)
			continue
		}
		for _, other := range peers[1:] {
			if got, err := other.run(source); err != nil || got != want {
				small := p.reduce(func(text string) bool { return difference(peers[0], other, prelude+text) != "" })
				t.Errorf("program %d, reduced:\n%s\n%s", seed, small, difference(peers[0], other, prelude+small))
				break
			}
		}
	}
}

// A peer runs a program and gives its log.
type peer struct {
	name string
	run  func(source string) (string, error)
}

func runProgram(t *testing.T, l plugins.Language, source string) (log string, err error) {
	output, err := evaluate(t, l, "random.js", source, testCall(t, []byte("{}")))
	if err == nil {
		err = json.Unmarshal(output, &log)
	}
	return log, err
}

// difference shows the first line where other's log departs from that of the reference.
func difference(reference, other peer, source string) string {
	want, err := reference.run(source)
	if err != nil {
		return ""
	}
	got, err := other.run(source)
	if err != nil {
		return fmt.Sprintf("%s fails: %v", other.name, err)
	}
	gotLines, wantLines := strings.Split(got+"(the end)", "\n"), strings.Split(want+"(the end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			return fmt.Sprintf("line %d of the log\n%14s: %.300s\n%14s: %.300s", i+1, reference.name, wantLines[i], other.name, gotLines[i])
		}
	}
	return ""
}

const nodeServer = `
process.on('unhandledRejection', () => {});
require('readline').createInterface(process.stdin).on('line', line => {
  const reply = { error: 'it never ended' };
  const script = '(async () => {' + JSON.parse(line) + '})().then(log => { reply.log = log, reply.error = "" }, e => { reply.error = "" + e })';
  try {
    require('vm').runInNewContext(script, { reply }, { timeout: 10000, microtaskMode: 'afterEvaluate' });
  } catch (error) {
    reply.error = String(error);
  }
  console.log(JSON.stringify(reply));
});`

func startNode(t *testing.T) peer {
	node := exec.CommandContext(t.Context(), "node", "-e", nodeServer)
	node.Env, node.Stderr = append(os.Environ(), "TZ=UTC"), os.Stderr
	in, _ := node.StdinPipe() // Start reports what these would
	out, _ := node.StdoutPipe()
	if err := node.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = node.Wait() }) // it is killed
	requests, replies := json.NewEncoder(in), json.NewDecoder(out)
	return peer{"node", func(source string) (string, error) {
		var reply struct{ Log, Error string }
		if requests.Encode(source) != nil || replies.Decode(&reply) != nil {
			t.Fatal("Node has ended")
		}
		if reply.Error != "" {
			return "", errors.New(reply.Error)
		}
		return reply.Log, nil
	}}
}

// A grammar gives each rule's alternatives. Its file explains the notation.
type grammar map[string][]alternative

type alternative struct{ needs, text string }

var (
	alternativeSyntax = regexp.MustCompile(`^(?:([a-z])\? )?(.*)$`)
	referenceSyntax   = regexp.MustCompile(`@([a-z]+)(?:/([+=])([a-z]*)/)?`)
)

func readGrammar(t *testing.T, path string) grammar {
	g, rule := grammar{}, ""
	for line := range strings.Lines(readFile(t, path)) {
		text := strings.TrimSpace(line)
		if text == "" || line[0] == '#' {
			continue
		}
		if line[0] != ' ' {
			if rule, text, _ = strings.Cut(text, ":"); text == "" {
				continue
			}
		}
		for choice := range strings.SplitSeq(text, " | ") {
			parts := alternativeSyntax.FindStringSubmatch(strings.TrimSpace(choice))
			g[rule] = append(g[rule], alternative{parts[1], strings.ReplaceAll(parts[2], "⏎", "\n")})
		}
	}
	for _, choices := range g {
		for _, reference := range referenceSyntax.FindAllStringSubmatch(fmt.Sprint(choices), -1) {
			if g[reference[1]] == nil {
				t.Fatalf("%s has no rule %s", path, reference[1])
			}
		}
	}
	return g
}

// A derivation is one program. Each of its nodes has a seed of its own, so that pruning one changes no other.
type derivation struct {
	grammar grammar
	seed    uint64
	pruned  map[uint64]bool
	nodes   []uint64 // those that could be pruned, parents first
}

const maxDerivationDepth = 8

func (d *derivation) text() string {
	d.nodes = nil
	return d.expand("program", "", d.seed, 0)
}

func (d *derivation) expand(rule, context string, seed uint64, depth int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	choices := slices.DeleteFunc(slices.Clone(d.grammar[rule]), func(a alternative) bool { return !strings.Contains(context, a.needs) })
	choice := random.IntN(len(choices))
	if d.pruned[seed] || depth > maxDerivationDepth && strings.Contains(choices[choice].text, "@") {
		choice = 0
	}
	if choice > 0 {
		d.nodes = append(d.nodes, seed)
	}
	if len(choices) > 1 {
		depth++
	}
	return referenceSyntax.ReplaceAllStringFunc(choices[choice].text, func(reference string) string {
		parts := referenceSyntax.FindStringSubmatch(reference)
		inner := parts[3]
		if parts[2] != "=" {
			inner += context
		}
		return d.expand(parts[1], inner, random.Uint64(), depth)
	})
}

// reduce prunes each node without which the program still fails.
func (d *derivation) reduce(fails func(text string) bool) string {
	for i := 0; i < len(d.nodes); {
		node := d.nodes[i]
		if d.pruned[node] = true; !fails(d.text()) {
			d.pruned[node] = false
			d.text()
			i++
		}
	}
	return d.text()
}
