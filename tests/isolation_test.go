package tests

import (
	"strconv"
	"testing"
	"time"
)

func TestNothingOfOneCallReachesTheNext(t *testing.T) {
	first := add(t, `
globalThis.secret = input.secret;
Array.prototype.map = () => 'patched';
Object.prototype.polluted = true;
Symbol.for('key');
/(\w+)/.test(input.secret);
setTimeout(() => { globalThis.late = true }, 1);
Promise.resolve().then(() => { globalThis.job = true });
return 'left'`)
	second := add(t, `
await new Promise(done => setTimeout(done, 5));
return [typeof secret, typeof late, typeof job, [1].map(n => n + 1), ({}).polluted ?? null, RegExp.$1 ?? '']`)
	for range 3 {
		first.gives(t, `{"secret":"hunter2"}`, `"left"`)
		second.gives(t, "{}", `["undefined","undefined","undefined",[2],null,""]`)
	}
}

func TestRandomDiffersBetweenCalls(t *testing.T) {
	random, seen := add(t, "return Math.random()"), map[string]bool{}
	for range 100 {
		seen[random.output(t, "{}")] = true
	}
	if len(seen) != 100 {
		t.Errorf("100 calls gave %d values", len(seen))
	}
}

func TestClockIsTheHosts(t *testing.T) {
	clock := add(t, "return Date.now()")
	before := time.Now().UnixMilli()
	now, err := strconv.ParseInt(clock.output(t, "{}"), 10, 64)
	if after := time.Now().UnixMilli(); err != nil || now < before || now > after {
		t.Errorf("the script saw %d between %d and %d (%v)", now, before, after, err)
	}
}

func TestScriptsHaveNoAmbientAuthority(t *testing.T) {
	add(t, "return [typeof require, typeof process, typeof Buffer, Object.keys(tools), typeof $host, typeof $intrinsics]").
		gives(t, "{}", `["undefined","undefined","undefined",[],"undefined","undefined"]`)
}

// A tool that is run often starts from a snapshot of its own.
func TestAWarmToolIsFreshToo(t *testing.T) {
	tool := add(t, `
const before = [Date.prototype.mark ?? null, new Date(0).getUTCFullYear(), Object.keys(tools)];
Date.prototype.mark = Date.prototype.getUTCFullYear = 'patched';
return before`)
	for range 100 {
		tool.gives(t, "{}", "[null,1970,[]]")
	}
}
