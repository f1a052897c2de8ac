package javascript

import "testing"

// Each script handles far more than fits in its memory, but keeps little at a time.
func TestCollectionsLetGo(t *testing.T) {
	for name, step := range map[string]string{
		"a WeakMap whose values hold their keys": `const key = {}; weakMap.set(key, [key, big()])`,
		"a WeakMap that is dropped":              `new WeakMap().set(weakMap, big())`,
		"a WeakSet":                              `weakSet.add(big())`,
		"a Map with an iterator left open":       `map.set(i, big()); map.delete(i - 10)`,
		"a queue":                                `if (array.push(big()) > 10) array.shift()`,
		"a stack":                                `array.push(big(), big()); array.pop(); array.splice(-1, 1, i)`,
	} {
		t.Run(name, func(t *testing.T) {
			source := `const weakMap = new WeakMap(), weakSet = new WeakSet(), map = new Map([[-1, 0]]), array = [];
				const open = map.keys(), big = () => Array(2000);
				for (let i = 0; i < 4000; i++) { ` + step + ` }
				return open.next().done`
			call := testCall(t, []byte("{}"))
			call.MaxMemory = 16 << 20
			if output, err := evaluate(t, builds().Shipped(), name, source, call); err != nil || string(output) != "false" {
				t.Fatalf("got %s, %v", output, err)
			}
		})
	}
}

// If each element made the array grow, this would run out of time.
func TestFillingAPresizedArrayIsLinear(t *testing.T) {
	const source = `const array = new Array(3e7);
		for (let i = 0; i < 4e5; i++) array[i] = [];
		return array.length`
	if output, err := evaluate(t, builds().Shipped(), "fill", source, testCall(t, []byte("{}"))); err != nil || string(output) != "30000000" {
		t.Fatalf("got %s, %v", output, err)
	}
}
