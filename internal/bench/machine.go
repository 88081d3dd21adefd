package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/klauspost/cpuid/v2"
)

// hardware describes the machine and the compiler.
func hardware() string {
	return fmt.Sprintf("%s, %d cores, %s of memory, %s/%s, %s", cpuid.CPU.BrandName, runtime.GOMAXPROCS(0),
		spellBytes(procBytes("/proc/meminfo", "MemTotal:")), runtime.GOOS, runtime.GOARCH, runtime.Version())
}

func residentMemory() int64 { return procBytes("/proc/self/status", "VmRSS:") }

// peakMemory returns the most that this process has had resident. Unlike
// getrusage's figure, it does not start from the parent's.
func peakMemory() int64 { return procBytes("/proc/self/status", "VmHWM:") }

// procBytes reads a size that Linux gives in KiB. Elsewhere it is 0.
func procBytes(path, key string) int64 {
	text, _ := os.ReadFile(path)
	_, after, _ := strings.Cut(string(text), key)
	var size int64
	_, _ = fmt.Sscan(after, &size)
	return size << 10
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
