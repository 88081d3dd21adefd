package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"
)

// liveHeap returns the bytes of the heap that are in use.
func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // a sync.Pool lasts through one collection
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// totalAllocated returns the bytes that this process has allocated so far.
func totalAllocated() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.TotalAlloc)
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
