package openapi

import (
	"fmt"
	"mime"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/spec"
)

// A mediaKind is a class of media types. Those that a tool handles best come first.
type mediaKind int

const (
	jsonMedia mediaKind = iota
	formMedia
	anyMedia // a range, such as */*
	textMedia
	streamMedia
	otherMedia
	binaryMedia
)

func kindOf(mediaType string) mediaKind {
	media, _, _ := mime.ParseMediaType(mediaType)
	major, minor, _ := strings.Cut(media, "/")
	switch {
	case strings.Contains(mediaType, "{"): // a header would take it for a placeholder
		return otherMedia
	case media == "*/*", media == "application/*", media == "application/*+json":
		return anyMedia
	case minor == "json", strings.HasSuffix(minor, "+json"):
		return jsonMedia
	case media == string(spec.FormBody):
		return formMedia
	case minor == "event-stream", strings.HasSuffix(minor, "ndjson"):
		return streamMedia
	case minor == "xml", strings.HasSuffix(minor, "+xml"):
		return otherMedia
	case major == "text" && minor != "*":
		return textMedia
	case slices.Contains([]string{"image", "audio", "video", "font"}, major),
		slices.Contains([]string{"octet-stream", "pdf", "zip", "gzip", "x-gzip", "x-tar"}, minor):
		return binaryMedia
	}
	return otherMedia
}

// A content is one of the forms that a body or a response can take.
type content struct {
	node
	mediaType string
	kind      mediaKind
}

// bestContent chooses among those of a Request Body or a Response, if it has any.
func bestContent(holder node) (best content, ok bool) {
	for mediaType, n := range holder.get("content").members() {
		if kind := kindOf(mediaType); !ok || kind < best.kind || mediaType == string(spec.JSONBody) {
			best, ok = content{n, fmt.Sprintf("%.200s", mediaType), kind}, true
		}
	}
	return best, ok
}
