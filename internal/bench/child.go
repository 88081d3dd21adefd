package main

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"
)

// This file runs each load in a process of its own, so that it starts with a cold heap and its peak memory is its own.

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

// jobVariable carries a loadJob to a child process.
const jobVariable = "ROWCALL_BENCH_JOB"

// childProgram returns this program. For rowcall it is built without cgo, as a
// user's would be, so that DuckDB's library does not count as rowcall's memory.
func (b *bench) childProgram(ctx context.Context, l library) (string, error) {
	if !l.isOurs() {
		return os.Executable()
	}
	return b.build(ctx, "loader", ".")
}

// build compiles the program in a folder without cgo, once in a run, and returns its path.
func (b *bench) build(ctx context.Context, name, folder string) (string, error) {
	program := filepath.Join(b.scratch, name+".exe")
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}
	build := exec.CommandContext(ctx, "go", "build", "-o", program, ".")
	build.Dir, build.Env, build.Stderr = folder, append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return program, build.Run()
}

// loadInChild has a fresh process do a job.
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

func isChild() bool { return os.Getenv(jobVariable) != "" }

// runChild does the process's loadJob, and prints the loadResult.
func runChild(ctx context.Context) error {
	var job loadJob
	if err := json.Unmarshal([]byte(os.Getenv(jobVariable)), &job); err != nil {
		return err
	}
	load, err := startLoader(ctx, job.Library)
	if err != nil {
		return err
	}
	debug.FreeOSMemory() // so that the load cannot hide in what starting up left behind
	var (
		tables loaded
		result = loadResult{Before: residentMemory()}
	)
	err = profile(ctx, job.Profile, "load", func() (err error) {
		start := time.Now()
		tables, err = load(ctx, job)
		result.Time, result.Peak = time.Since(start), peakMemory()
		return err
	})
	if err != nil {
		return err
	}
	if result.Kept, err = tables.kept(ctx); err != nil {
		return err
	}
	if job.Digest {
		if result.Tables, err = tables.digests(ctx); err != nil {
			return err
		}
	}
	return json.NewEncoder(os.Stdout).Encode(result)
}
