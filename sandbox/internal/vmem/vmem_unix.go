//go:build unix

package vmem

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const anonymous = unix.MAP_PRIVATE | unix.MAP_ANON

func reserve(size int) ([]byte, error) { return unix.Mmap(-1, 0, size, unix.PROT_NONE, anonymous) }

func commit(b []byte) error { return unix.Mprotect(b, unix.PROT_READ|unix.PROT_WRITE) }

// decommit maps over b, because only on Linux does madvise promise zeros.
func decommit(b []byte) error {
	_, err := unix.MmapPtr(-1, 0, unsafe.Pointer(&b[0]), uintptr(len(b)), unix.PROT_NONE, anonymous|unix.MAP_FIXED)
	return err
}

func release(b []byte) error { return unix.Munmap(b) }
