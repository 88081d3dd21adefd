//go:build !linux

package origin

import "os"

// mapFile maps nothing here. On Windows, a mapping would keep its owner from saving the file.
func mapFile(*os.File, int) []byte { return nil }

func unmapFile([]byte) {}
