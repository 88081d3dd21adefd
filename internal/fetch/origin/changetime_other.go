//go:build !linux && !darwin

package origin

import "io/fs"

func changeTime(fs.FileInfo) int64 { return 0 }
