# docs/design.md says what each target does and needs. Pass flags with ARGS, as in
#   make bench ARGS='-sets javascript -time 20ms'

PLATFORMS := $(foreach os,linux darwin windows,$(os)/amd64 $(os)/arm64)

.PHONY: test redis build bench generate lint race stress cross test262 schemas fuzz random soak limits typescript

test:
	go test $(ARGS) ./...

# The tests start their own servers, from the redis-server on the PATH.
redis:
	go test ./host/redis -count=1 $(ARGS) -redis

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
	go test ./plugins/groovy -timeout 30m -stress $(ARGS)

# Runs each fuzz target whose name matches FUZZ, as in
#   make fuzz FUZZ=Groovy FUZZTIME=1m
# A finding is saved under its package's testdata/fuzz, where it is a test from then on.
FUZZTIME ?= 10m
fuzz:
	@targets=$$(grep -rEo --include='*_test.go' '^func Fuzz[A-Za-z]+' . | sed 's|/[^/]*:func |:|' | grep -E ':.*($(or $(FUZZ),.))' | sort); \
	[ -n "$$targets" ] || { echo "no fuzz target matches $(FUZZ)"; exit 2; }; \
	for target in $$targets; do \
		echo "$$target"; \
		go test $${target%:*} -run '^$$' -fuzz "^$${target#*:}$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x $(ARGS) || failed="$$failed $$target"; \
	done; \
	[ -z "$$failed" ] || { echo "failed:$$failed"; exit 1; }

# Compares random programs in every build of the VM and in Node 20. ARGS='-firstprogram 5000' gives others.
PROGRAMS ?= 2000
random:
	go test ./plugins/javascript -run '^TestRandomPrograms$$' -count 1 -v -timeout 0 -programs $(PROGRAMS) $(ARGS)

CALLS ?= 1000000
soak:
	go test ./tests -run '^TestSoak$$' -count 1 -v -timeout 1h -soak $(CALLS) $(ARGS)

# Adds the limits that take seconds, or hundreds of megabytes.
limits:
	go test ./tests/limits ./sandbox/internal/meter -count 1 $(ARGS) -heavy

cross:
	@for platform in $(PLATFORMS); do \
		echo "$$platform"; \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go build ./... || exit 1; \
	done

test262:
	@[ -d "$(TEST262)" ] || { echo "usage: make test262 TEST262=PATH, a checkout of tc39/test262"; exit 2; }
	TEST262="$$(cd "$(TEST262)" && pwd)" go test ./plugins/javascript -run Test262 -timeout 1h $(ARGS)

# The formats' published schemas are not ours to distribute. The folder holds anguscopilot-tool.json,
# agent-tool-interface.json and agenttool/agenttool-*.schema.json.
schemas:
	@[ -d "$(SCHEMAS)" ] || { echo "usage: make schemas SCHEMAS=PATH, a folder of the published schemas"; exit 2; }
	SCHEMAS="$$(cd "$(SCHEMAS)" && pwd)" go test ./spec ./host -run 'PublishedSchemas|AgentToolSchemas' -count 1 $(ARGS)

# Drives the MCP server with the official TypeScript clients. It needs Node 20 and npm.
typescript: build
	cd tests/typescript && npm ci --ignore-scripts --no-audit --no-fund && node --test $(ARGS) client.test.js
