# Only lint needs more than Go. Pass flags with ARGS, as in
#   make bench ARGS='-sets javascript -time 20ms'

PLATFORMS := $(foreach os,linux darwin windows,$(os)/amd64 $(os)/arm64)

.PHONY: test build bench generate lint race stress cross test262

test:
	go test $(ARGS) ./...

build:
	go build -trimpath -o bin/ ./cmd/toolcrib

# -mod=mod lets its go.mod follow an upgrade in the root's.
bench:
	go -C bench run -mod=mod . $(ARGS)

generate:
	go generate ./...

lint:
	@unformatted=$$(gofmt -l .) && [ -z "$$unformatted" ] || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet ./...
	go -C bench vet ./...
	golangci-lint run ./...
	cd bench && golangci-lint run ./...

race:
	go test -race $(ARGS) ./host/... ./sandbox/...

stress:
	go test ./plugins/groovy -stress $(ARGS)

cross:
	@for platform in $(PLATFORMS); do \
		echo "$$platform"; \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go build ./... || exit 1; \
	done

test262:
	@[ -d "$(TEST262)" ] || { echo "usage: make test262 TEST262=PATH, a checkout of tc39/test262"; exit 2; }
	TEST262="$$(cd "$(TEST262)" && pwd)" go test ./plugins/javascript -run Test262 -timeout 1h $(ARGS)
