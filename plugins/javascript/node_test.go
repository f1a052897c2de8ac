package javascript

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/plugins"
)

var (
	nodeSeed     = flag.Int("node", 0, "compare large batches, made from this seed, with Node itself")
	updateSample = flag.Bool("updatenode", false, "rewrite Node's answers in testdata/node")
)

const batchZone = "America/New_York"

// TestAgainstNode runs the seeded cases of each testdata/node/batches/*.js. Node 20's
// answers to a sample of them are beside the script.
func TestAgainstNode(t *testing.T) {
	zone, err := time.LoadLocation(batchZone)
	paths, _ := filepath.Glob("testdata/node/batches/*.js")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no zone or no scripts: %v", err)
	}
	input := `{"seed": 1, "count": 200}`
	if *nodeSeed != 0 {
		input = fmt.Sprintf(`{"seed": %d, "count": 10000}`, *nodeSeed)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".js"), func(t *testing.T) {
			source := readFile(t, "testdata/batch.js") + readFile(t, path) + `return lines.join('\n') + '\n'`
			want := nodeAnswers(t, strings.TrimSuffix(path, ".js")+".txt", source, input)
			inEachBuild(t, func(t *testing.T, l plugins.Language) {
				if strings.HasSuffix(t.Name(), "stress") {
					t.Skip("the scripts of TestScripts cover the collector")
				}
				call := testCall(t, []byte(input))
				call.Location = zone
				compareLines(t, l, source, call, want)
			})
		})
	}
}

func nodeAnswers(t *testing.T, samplePath, source, input string) string {
	if *nodeSeed == 0 && !*updateSample {
		return strings.ReplaceAll(readFile(t, samplePath), "\r\n", "\n")
	}
	node := exec.CommandContext(t.Context(), "node")
	node.Env, node.Stderr = append(os.Environ(), "TZ="+batchZone, "LC_ALL=en_US.UTF-8"), os.Stderr
	node.Stdin = strings.NewReader(fmt.Sprintf("process.stdout.write((input => {%s})(%s))", source, input))
	answers, err := node.Output()
	if err == nil && *updateSample {
		err = os.WriteFile(samplePath, answers, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(answers)
}

func compareLines(t *testing.T, l plugins.Language, source string, call plugins.Call, answers string) {
	var text string
	output, err := evaluate(t, l, "batch.js", source, call)
	if err == nil {
		err = json.Unmarshal(output, &text)
	}
	got, want := strings.Split(text, "\n"), strings.Split(answers, "\n")
	if err != nil || len(got) != len(want) {
		t.Fatalf("got %d lines, want %d: %v", len(got), len(want), err)
	}
	for i := range got {
		if got[i] != want[i] {
			t.Errorf("\n got %s\nwant %s", got[i], want[i])
		}
	}
}
