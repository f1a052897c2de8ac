package mcp

import (
	"net/http"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// argumentsHeader carries a call's arguments past the SDK. It never is on the wire.
const argumentsHeader = "Toolcrib-Arguments"

// setAside moves the arguments of a large call into header, and gives what is
// left of the message. The SDK would scan them many times over, and once decode
// them whole, which takes longer than most tools do. Anything else, and whatever
// is amiss, is left for the SDK to judge.
func setAside(message []byte, header http.Header) []byte {
	header.Del(argumentsHeader)
	if len(message) < 2<<10 || rawjson.Check(message, rawjson.MaxDepth) != nil {
		return message
	}
	envelope := rawjson.Read(message)
	arguments := envelope.Get("params", "arguments")
	if arguments.Kind() != rawjson.Object || envelope.Get("method").Text() != "tools/call" {
		return message
	}
	header.Set(argumentsHeader, string(arguments.Raw()))
	return slices.Concat(message[:arguments.Start], []byte("{}"), message[arguments.End:])
}

// putBack undoes setAside.
func putBack(req *sdk.CallToolRequest) {
	if req.Extra != nil && req.Extra.Header.Get(argumentsHeader) != "" {
		req.Params.Arguments = []byte(req.Extra.Header.Get(argumentsHeader))
	}
}
