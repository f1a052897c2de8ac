// Probe is a plugin with one small export for each thing that a test does to it.
// Its input and output are text. It imports little, so that it compiles quickly.
package main

import (
	"os"
	"strconv"
	"strings"
	"time"
)

func main() {}

//go:wasmimport extism:host/env alloc
func alloc(uint64) uint64

//go:wasmimport extism:host/env free
func free(uint64)

//go:wasmimport extism:host/env length
func length(uint64) uint64

//go:wasmimport extism:host/env load_u8
func load(uint64) uint32

//go:wasmimport extism:host/env store_u8
func store(uint64, uint32)

//go:wasmimport extism:host/env input_offset
func inputBlock() uint64

//go:wasmimport extism:host/env output_set
func setOutput(uint64, uint64)

//go:wasmimport extism:host/env error_set
func setError(uint64)

//go:wasmimport extism:host/env var_get
func getVar(uint64) uint64

//go:wasmimport extism:host/env var_set
func setVar(uint64, uint64)

//go:wasmimport extism:host/env log_info
func logInfo(uint64)

//go:wasmimport extism:host/env http_request
func request(uint64, uint64) uint64

//go:wasmimport extism:host/env http_status_code
func status() int32

//go:wasmimport extism:host/user toolcrib_emit
func emit(uint64)

//go:wasmimport extism:host/user toolcrib_progress
func progress(uint64)

//go:wasmimport extism:host/user toolcrib_call_tool
func callTool(uint64, uint64) uint64

func read(block uint64) string {
	data := make([]byte, length(block))
	for i := range data {
		data[i] = byte(load(block + uint64(i)))
	}
	return string(data)
}

func write(text string) uint64 {
	block := alloc(uint64(len(text)))
	for i := range len(text) {
		store(block+uint64(i), uint32(text[i]))
	}
	return block
}

func input() string      { return read(inputBlock()) }
func output(text string) { setOutput(write(text), uint64(len(text))) }

func number() uint64 {
	n, _ := strconv.ParseUint(input(), 10, 64)
	return n
}

//go:wasmexport echo
func echo() { setOutput(inputBlock(), length(inputBlock())) }

//go:wasmexport now
func now() { output(strconv.FormatInt(time.Now().UnixMilli(), 10)) }

var visits int

//go:wasmexport visit
func visit() {
	visits++
	before := read(getVar(write("seen")))
	setVar(write("seen"), write("yes"))
	_, err := os.ReadDir("/")
	output("visits " + strconv.Itoa(visits) + ", var [" + before + "] then [" + read(getVar(write("seen"))) +
		"], environment " + strconv.Itoa(len(os.Environ())) + ", files " + strconv.FormatBool(err == nil))
}

//go:wasmexport spin
func spin() {
	for {
	}
}

//go:wasmexport sleep
func sleep() { time.Sleep(time.Hour) }

var hoard [][]byte

// hold takes so many MiB of each kind of memory that its input names.
//
//go:wasmexport hold
func hold() {
	for _, field := range strings.Fields(input()) {
		kind, size, _ := strings.Cut(field, "=")
		n, _ := strconv.Atoi(size)
		for i := range n {
			switch kind {
			case "heap":
				hoard = append(hoard, make([]byte, 1<<20))
			case "blocks":
				alloc(1 << 20)
			case "freed":
				free(alloc(1 << 20))
			case "vars":
				setVar(write(strconv.Itoa(i)), alloc(1<<20))
			case "var":
				setVar(write("same"), alloc(1<<20))
			case "crumbs":
				for range 1 << 20 / 96 {
					alloc(1)
				}
			}
		}
	}
}

//go:wasmexport zeros
func zeros() { setOutput(alloc(number()), number()) }

//go:wasmexport stray
func stray() { load(number()) }

//go:wasmexport complain
func complain() { setError(inputBlock()) }

//go:wasmexport status
func fail() int32 { return int32(number()) }

//go:wasmexport chatter
func chatter() {
	for range number() {
		os.Stdout.WriteString("one ")
		os.Stdout.WriteString("line\r\n")
		logInfo(write("logged"))
	}
	os.Stderr.WriteString("unfinished")
}

// fetch takes lines that each hold a request, and may hold a body after a tab.
//
//go:wasmexport fetch
func fetch() {
	for line := range strings.SplitSeq(input(), "\n") {
		head, body, _ := strings.Cut(line, "\t")
		response := request(write(head), write(body))
		if text := strconv.Itoa(int(status())) + " "; length(response) > 1000 {
			output(text + strconv.Itoa(int(length(response))) + " bytes")
		} else {
			output(text + read(response))
		}
		free(response)
	}
}

//go:wasmexport stream
func stream() {
	progress(write(`{"percent": 50}`))
	emit(write("first"))
	emit(write("second"))
}

//go:wasmexport delegate
func delegate() {
	name, arguments, _ := strings.Cut(input(), " ")
	output(read(callTool(write(name), write(arguments))))
}

// primes counts those below its input.
//
//go:wasmexport primes
func primes() {
	composite, count := make([]bool, number()), 0
	for i := 2; i < len(composite); i++ {
		if !composite[i] {
			count++
			for j := i * i; j < len(composite); j += i {
				composite[j] = true
			}
		}
	}
	output(strconv.Itoa(count))
}
