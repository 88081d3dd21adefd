// Package replicatest has three processes write to one catalog while they are
// being killed, and checks all that they acknowledged and answered.
package replicatest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const (
	replicas = 3
	// killOneIn is how many operations there are for each that a kill is aimed at.
	killOneIn = 12
)

var (
	tenants = []string{"acme", "globex"}
	keys    = []string{"prices", "stock"}
)

// An operation is one request to a replica, and what came of it.
type operation struct {
	Kind   kind
	Tenant string
	Key    string
	Value  int // what an upload holds, which no other does

	answer
	// start and end are on a clock that only orders the operations.
	start, end int64
}

type kind string

const (
	upload kind = "upload"
	remove kind = "delete"
	read   kind = "read"
)

// answer is a replica's reply.
type answer struct {
	Done    bool // false if the replica was killed first
	Problem string
	// A read gives these. Read is 0 if there was no source.
	Read, Version int
}

// Run performs a number of seeded operations on the store at a location, which
// the test binary's [Serve] opens.
func Run(t *testing.T, location string, operations int, seed uint64) {
	var (
		clock   atomic.Int64
		history = make([]operation, operations, operations+len(tenants)*len(keys))
		drivers sync.WaitGroup
	)
	for n := range replicas {
		drivers.Go(func() {
			random, r := rand.New(rand.NewPCG(seed, uint64(n))), replica{location: location, clock: &clock}
			defer r.stop()
			for i := n; i < operations; i += replicas {
				op := &history[i]
				op.Kind = []kind{upload, upload, upload, remove, read, read, read, read}[random.IntN(8)]
				op.Tenant, op.Key, op.Value = tenants[random.IntN(len(tenants))], keys[random.IntN(len(keys))], i+1
				r.perform(t.Context(), op, random.IntN(killOneIn) == 0, random.Float64())
			}
		})
	}
	drivers.Wait()

	restarted := replica{location: location, clock: &clock}
	defer restarted.stop()
	for _, tenant := range tenants {
		for _, key := range keys {
			last := operation{Kind: read, Tenant: tenant, Key: key}
			restarted.perform(t.Context(), &last, false, 0)
			history = append(history, last)
		}
	}
	check(t, history)
}

// replica is the parent's end of one process, which it starts again after each kill.
type replica struct {
	location string
	clock    *atomic.Int64
	process  *exec.Cmd
	requests io.WriteCloser
	answers  *json.Decoder
	usual    time.Duration // how long its last write took
}

func (r *replica) start(ctx context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	process := exec.CommandContext(ctx, self)
	process.Env, process.Stderr = append(os.Environ(), locationVariable+"="+r.location), os.Stderr
	if r.requests, err = process.StdinPipe(); err != nil {
		return err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	r.process, r.answers = process, json.NewDecoder(answers)
	return r.answers.Decode(new(answer)) // It says that it is ready.
}

func (r *replica) stop() {
	if r.process != nil {
		_ = r.process.Process.Kill()
		_ = r.process.Wait()
		r.process = nil
	}
}

// perform sends an operation. If kill is set, the process is killed after the
// given share of the time that a write usually takes.
func (r *replica) perform(ctx context.Context, op *operation, kill bool, share float64) {
	if r.process == nil {
		if err := r.start(ctx); err != nil {
			op.Problem = fmt.Sprint("starting a replica: ", err)
			return
		}
	}
	op.start = r.clock.Add(1)
	defer func() { op.end = r.clock.Add(1) }()
	started, process := time.Now(), r.process.Process
	err := json.NewEncoder(r.requests).Encode(op)
	if kill {
		defer r.stop()
		defer time.AfterFunc(time.Duration(share*float64(r.usual)), func() { _ = process.Kill() }).Stop()
	}
	if err == nil {
		err = r.answers.Decode(&op.answer)
	}
	switch {
	case err != nil && !kill:
		op.Problem = fmt.Sprint("the replica died: ", err)
		r.stop()
	case err == nil && op.Kind == upload:
		r.usual = time.Since(started)
	}
}
