//go:build wasip1

package main

import "encoding/binary"

// This file does what an Extism PDK would. The host keeps blocks of bytes, which
// a plugin names by their addresses, and reads or writes 8 bytes or 1 at a time.

//go:wasmimport extism:host/env alloc
func alloc(length uint64) uint64

//go:wasmimport extism:host/env length
func length(block uint64) uint64

//go:wasmimport extism:host/env load_u8
func loadByte(address uint64) uint32

//go:wasmimport extism:host/env load_u64
func loadWord(address uint64) uint64

//go:wasmimport extism:host/env store_u8
func storeByte(address uint64, value uint32)

//go:wasmimport extism:host/env store_u64
func storeWord(address, value uint64)

//go:wasmimport extism:host/env input_offset
func inputBlock() uint64

//go:wasmimport extism:host/env output_set
func setOutput(address, length uint64)

//go:wasmimport extism:host/env error_set
func setError(block uint64)

//go:wasmimport extism:host/env config_get
func getConfig(key uint64) uint64

func read(block uint64) []byte {
	data := make([]byte, length(block))
	i := 0
	for ; i+8 <= len(data); i += 8 {
		binary.LittleEndian.PutUint64(data[i:], loadWord(block+uint64(i)))
	}
	for ; i < len(data); i++ {
		data[i] = byte(loadByte(block + uint64(i)))
	}
	return data
}

func write(data []byte) (block uint64) {
	block = alloc(uint64(len(data)))
	i := 0
	for ; i+8 <= len(data); i += 8 {
		storeWord(block+uint64(i), binary.LittleEndian.Uint64(data[i:]))
	}
	for ; i < len(data); i++ {
		storeByte(block+uint64(i), uint32(data[i]))
	}
	return block
}

func input() []byte { return read(inputBlock()) }

func config(key string) string { return string(read(getConfig(write([]byte(key))))) }

// output and fail return the status for an export to return.
func output(data []byte) int32 {
	setOutput(write(data), uint64(len(data)))
	return 0
}

func fail(err error) int32 {
	setError(write([]byte(err.Error())))
	return 1
}
