package extism

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	sdk "github.com/extism/go-sdk"

	"github.com/toolcrib/toolcrib/sandbox"
)

// A manifest is what is kept of the SDK's. A limit that is not set is the largest value.
type manifest struct {
	binary    []byte
	libraries []sandbox.Library
	config    map[string]string

	timeout              time.Duration
	maxMemory            uint64
	maxResponse, maxVars int64
}

const pageSize = 64 << 10

func readManifest(ctx context.Context, from sdk.Manifest) (m manifest, err error) {
	switch {
	case len(from.Wasm) == 0:
		return m, errors.New("the manifest has no Wasm")
	case len(from.Wasm) > 1+sandbox.MaxLibraries:
		return m, fmt.Errorf("the manifest has %d Wasm modules: the limit is %d", len(from.Wasm), 1+sandbox.MaxLibraries)
	case len(from.AllowedHosts) > 0:
		return m, errors.New("the manifest has AllowedHosts: grant them in the tool's x-permissions.net instead")
	case len(from.AllowedPaths) > 0:
		return m, errors.New("the manifest has AllowedPaths, and a plugin is given no files")
	}
	var memory sdk.ManifestMemory
	if from.Memory != nil {
		memory = *from.Memory
	}
	const maxMilliseconds = uint64(math.MaxInt64 / time.Millisecond)
	m = manifest{
		config:      maps.Clone(from.Config),
		timeout:     limit(time.Duration(min(from.Timeout, maxMilliseconds)) * time.Millisecond),
		maxMemory:   limit(uint64(memory.MaxPages) * pageSize),
		maxResponse: limit(memory.MaxHttpResponseBytes),
		maxVars:     limit(memory.MaxVarBytes),
	}
	m.binary, m.libraries, err = readModules(ctx, from.Wasm)
	return m, err
}

// readModules picks the main module as the SDK does: the first that is named
// "main" or has no name, or else the last.
func readModules(ctx context.Context, sources []sdk.Wasm) (main []byte, libraries []sandbox.Library, err error) {
	found, size := false, 0
	for i, source := range sources {
		wasm, err := readWasm(ctx, source)
		size += len(wasm.Data)
		switch isMain := wasm.Name == "" || wasm.Name == "main"; {
		case err != nil:
		case size > sandbox.MaxBinary:
			err = fmt.Errorf("the plugin comes to %d bytes: the limit is %d", size, sandbox.MaxBinary)
		case !found && (isMain || i == len(sources)-1):
			main, found = wasm.Data, true
		case isMain:
			err = errors.New("there is already a main module: give each of the others the Name by which it is imported")
		case wasm.Name == kernelModule:
			err = fmt.Errorf("the Name %q is the kernel's", wasm.Name)
		default:
			libraries = append(libraries, sandbox.Library{Name: wasm.Name, Binary: wasm.Data})
		}
		if err != nil {
			return nil, nil, fmt.Errorf("wasm[%d]: %w", i, err)
		}
	}
	return main, libraries, nil
}

// limit takes zero for not set. The SDK takes it for none allowed, so that
// setting only MaxPages there turns vars and responses off.
func limit[T ~int64 | ~uint64](n T) T {
	if n > 0 {
		return n
	}
	return math.MaxInt64
}

func readWasm(ctx context.Context, source sdk.Wasm) (wasm sdk.WasmData, err error) {
	switch source := source.(type) {
	case sdk.WasmData, *sdk.WasmData:
	case sdk.WasmFile:
		err = checkFile(source.Path)
	case *sdk.WasmFile:
		err = checkFile(source.Path)
	default:
		err = fmt.Errorf("the manifest's Wasm is a %T: nothing is downloaded, so give a WasmData or a WasmFile", source)
	}
	if err == nil {
		wasm, err = source.ToWasmData(ctx)
	}
	if err != nil {
		return wasm, err
	}
	wasm.Data = slices.Clone(wasm.Data) // What was hashed must be what is compiled.
	if wasm.Hash != "" {
		if sum := sha256.Sum256(wasm.Data); !strings.EqualFold(wasm.Hash, hex.EncodeToString(sum[:])) {
			return wasm, fmt.Errorf("the module's SHA-256 is %x, and the manifest's Hash is %.80q", sum, wasm.Hash)
		}
	}
	return wasm, nil
}

// checkFile comes first because the SDK reads a file to its end, whatever it is.
func checkFile(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", path)
	case info.Size() > sandbox.MaxBinary:
		return fmt.Errorf("%s has %d bytes: the limit is %d", path, info.Size(), sandbox.MaxBinary)
	}
	return nil
}
