//go:build !linux

package vmem

func preferHugePages([]byte) {}
