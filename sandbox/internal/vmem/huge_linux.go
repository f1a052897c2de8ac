package vmem

import "golang.org/x/sys/unix"

// preferHugePages saves a page fault every 4 KiB, where the kernel allows it.
func preferHugePages(b []byte) { _ = unix.Madvise(b, unix.MADV_HUGEPAGE) }
