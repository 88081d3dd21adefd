package origin

import (
	"io/fs"
	"syscall"
)

// changeTime returns when the file last changed. No program can set that, so
// it tells apart two files of one size that a build gave the same date.
func changeTime(info fs.FileInfo) int64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return stat.Ctim.Nano()
	}
	return 0
}
