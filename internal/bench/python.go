package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

//go:embed peers.py
var peersScript string

func pythonCommand(ctx context.Context, python string) *exec.Cmd {
	return exec.CommandContext(ctx, python, "-c", peersScript)
}

// python is Polars in a child process, which holds one table and one query,
// and times its own calls.
type python struct {
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
}

// request names a method of the script's Server, and its arguments.
type request struct {
	Method string
	Args   []any
}

func startPython(ctx context.Context, path string) (p *python, versions string, err error) {
	p = &python{process: pythonCommand(ctx, path)}
	p.process.Stderr = os.Stderr
	if p.requests, err = p.process.StdinPipe(); err != nil {
		return nil, "", err
	}
	replies, err := p.process.StdoutPipe()
	if err != nil {
		return nil, "", err
	}
	p.replies = json.NewDecoder(replies)
	if err := p.process.Start(); err != nil {
		return nil, "", err
	}
	if versions, err = ask[string](p, "versions"); err != nil {
		return nil, "", errors.Join(fmt.Errorf("%s needs the packages polars and fastexcel: %w", path, err), p.Close())
	}
	return p, versions, nil
}

func ask[Reply any](p *python, method string, args ...any) (reply Reply, err error) {
	if err := json.NewEncoder(p.requests).Encode(request{method, args}); err != nil {
		return reply, err
	}
	err = p.replies.Decode(&reply)
	return reply, err
}

func (p *python) Close() error { return errors.Join(p.requests.Close(), p.process.Wait()) }

func (*python) library() library { return polars }

func (p *python) prepare(_ context.Context, in input, q queryCase) (preparedQuery, error) {
	_, err := ask[struct{}](p, "prepare", in, q.polars, q.variants(), max(1, q.callers))
	return p, err
}

func (p *python) answer(_ context.Context, variant int) (answer, error) {
	return ask[answer](p, "answer", variant)
}

func (p *python) repeat(_ context.Context, budget time.Duration) ([]time.Duration, error) {
	return ask[[]time.Duration](p, "repeat", budget)
}
