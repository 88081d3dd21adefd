package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/klauspost/cpuid/v2"
)

// hardware describes the machine and the compiler.
func hardware() string {
	return fmt.Sprintf("%s, %d cores, %s of memory, %s/%s, %s", cpuid.CPU.BrandName, runtime.GOMAXPROCS(0),
		formatBytes(procBytes("/proc/meminfo", "MemTotal:")), runtime.GOOS, runtime.GOARCH, runtime.Version())
}

func moduleVersion(path string) string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range build.Deps {
			if module.Path == path {
				return module.Version
			}
		}
	}
	return unknown
}
