package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"
)

// loadJob asks a fresh process to load one file.
type loadJob struct {
	input
	Library library
	Digest  bool   // also sum up what was read
	Store   string // the folder of the snapshot
	Profile string // where to write a CPU profile
}

// loadResult is what the process measured. Sizes are in bytes, and 0 if unknown.
type loadResult struct {
	Time time.Duration
	// Before is the whole process's resident memory as the load starts, and
	// Peak the most that it has had by the end.
	Before, Peak int64
	// Kept is the size of the tables, by the library's own count.
	Kept   int64
	Tables []tableDigest
}

// loadEntry is one side of a race between loads.
type loadEntry struct {
	library library
	file    *dataFile
}

func (b *bench) compareLoads(ctx context.Context, name string, c loadCase) error {
	var entries []loadEntry
	for _, l := range c.libraries {
		if l.isOurs() || b.peers && (!l.isPython() || b.python != "") {
			entries = append(entries, loadEntry{l, c.file})
		}
	}
	results, err := b.raceLoads(ctx, entries)
	if err != nil {
		return err
	}
	row := comparison{name: name, rows: c.file.rows(), target: c.target}
	for i, entry := range entries {
		row.timings = append(row.timings, timing{entry.library, results[i].Time})
		if results[i].Kept > 0 && entry.library != rowcallCSV {
			b.report.memory = append(b.report.memory, memoryUse{name, entry.library, results[i], i == 0 && c.hasMemoryTarget})
		}
	}
	b.report.loads = append(b.report.loads, row)
	return nil
}

// raceLoads has the entries take turns, and returns each one's medians.
func (b *bench) raceLoads(ctx context.Context, entries []loadEntry) ([]loadResult, error) {
	jobs := make([]loadJob, len(entries))
	for i, entry := range entries {
		in, err := entry.file.generate()
		if err != nil {
			return nil, err
		}
		jobs[i] = loadJob{input: in, Library: entry.library, Store: b.scratch}
		if entry.library == snapshot {
			if err := saveSnapshot(ctx, jobs[i]); err != nil {
				return nil, err
			}
		}
	}
	runs := make([][]loadResult, len(entries))
	for turn := range b.runs {
		for i, job := range jobs {
			job.Digest = turn == 0 && job.Library != inflating
			if i == 0 {
				job.Profile = b.nextProfile()
			}
			result, err := b.loadInChild(ctx, job)
			if err == nil && job.Digest {
				err = checkDigests(result.Tables, entries[i].file.digests(), job.Library.isTyped())
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", job.Library, err)
			}
			runs[i] = append(runs[i], result)
		}
	}
	medians := make([]loadResult, len(entries))
	for i, results := range runs {
		medians[i] = loadResult{
			Time:   medianOf(results, func(r loadResult) time.Duration { return r.Time }),
			Before: medianOf(results, func(r loadResult) int64 { return r.Before }),
			Peak:   medianOf(results, func(r loadResult) int64 { return r.Peak }),
			Kept:   medianOf(results, func(r loadResult) int64 { return r.Kept }),
		}
	}
	return medians, nil
}

func medianOf[T any, N ~int64](items []T, of func(T) N) N {
	values := make([]N, len(items))
	for i, item := range items {
		values[i] = of(item)
	}
	return median(values)
}

func median[N ~int64](values []N) N { return slices.Sorted(slices.Values(values))[len(values)/2] }

// jobVariable carries a loadJob to a child process.
const jobVariable = "ROWCALL_BENCH_JOB"

// childProgram returns this program. For rowcall it is built without cgo, as a
// user's would be, so that DuckDB's library does not count as rowcall's memory.
func (b *bench) childProgram(ctx context.Context, l library) (string, error) {
	if !l.isOurs() {
		return os.Executable()
	}
	program := filepath.Join(b.scratch, "pure.exe")
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}
	build := exec.CommandContext(ctx, "go", "build", "-o", program, ".")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return program, build.Run()
}

func (b *bench) loadInChild(ctx context.Context, job loadJob) (result loadResult, err error) {
	self, err := b.childProgram(ctx, job.Library)
	if err != nil {
		return result, err
	}
	encoded, err := json.Marshal(job)
	if err != nil {
		return result, err
	}
	child := exec.CommandContext(ctx, self)
	if job.Library.isPython() {
		child = pythonCommand(ctx, b.python)
	}
	child.Env, child.Stderr = append(os.Environ(), jobVariable+"="+string(encoded)), os.Stderr
	runtime.GC() // or this process may collect while the child is timed
	out, err := child.Output()
	if err != nil {
		return result, err
	}
	err = json.Unmarshal(out, &result)
	return result, err
}
