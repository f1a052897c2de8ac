package vm

import "github.com/toolcrib/toolcrib/plugins/internal/wire"

// The bodies of HTTP responses, which are bytes until the script asks for more.

func installBodies() {
	h := homeOf("intrinsics")
	h.method("readBytes", 1, readBytes)
	h.method("parseBody", 1, parseBody)
}

// readBytes is $readBytes(id): an operation's result, as it is.
func readBytes(c call) Value {
	what := wire.Data + uint32(c.arg(0))
	b := newBytes(hostRead(what, heapTop, 0))
	hostRead(what, b.data(), b.length())
	return b.value()
}

// parseBody is $parseBody(buffer). It reads UTF-8 as JSON, with large integers exact.
func parseBody(c call) Value {
	const byteOrderMark = 0xBFBBEF
	length := View(c.arg(0)).size()
	at := allocateLarge(uint64(length) + 8) // the parser wants zeros after it
	copyBytes(at, View(c.arg(0)).data(), length)
	if wordAt(at)&0xFFFFFF == byteOrderMark {
		at, length = at+3, length-3
	}
	return parseDocument(at, length, true)
}
