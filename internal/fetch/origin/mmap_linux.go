package origin

import (
	"os"
	"syscall"
)

// mapFile returns a read-only mapping of a file, or nil if its file system has none.
func mapFile(file *os.File, size int) []byte {
	data, _ := syscall.Mmap(int(file.Fd()), 0, size, syscall.PROT_READ, syscall.MAP_PRIVATE)
	return data
}

func unmapFile(data []byte) { _ = syscall.Munmap(data) }
