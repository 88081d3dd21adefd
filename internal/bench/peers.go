package main

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
)

// available returns the libraries that this run can time, given its flags.
func (b *bench) available(libraries []library) []library {
	return slices.DeleteFunc(slices.Clone(libraries), func(l library) bool {
		return !l.isOurs() && (!b.peers || l.isPython() && b.python == "" || l == duckDBCommand && b.duckDB == "")
	})
}

// startPeers starts the engines that answer queries, and notes every peer's version.
func (b *bench) startPeers(ctx context.Context) error {
	if !b.peers {
		return nil
	}
	duck, version, err := startDuckDB(ctx)
	if err != nil {
		return err
	}
	b.engines, b.versions = []engine{duck}, []string{version, "excelize " + moduleVersion("github.com/xuri/excelize/v2")}
	if b.duckDB != "" {
		out, err := exec.CommandContext(ctx, b.duckDB, "-csv", "-noheader", "-c", "SELECT version()").Output()
		if err != nil {
			return err
		}
		b.versions = append(b.versions, string(duckDBCommand)+" "+strings.TrimSpace(string(out)))
	}
	if b.python == "" {
		return nil
	}
	python, version, err := startPython(ctx, b.python)
	if err != nil {
		return err
	}
	b.engines, b.versions = append(b.engines, python), append(b.versions, version)
	return nil
}

func (b *bench) stopPeers() (err error) {
	for _, peer := range b.engines {
		err = errors.Join(err, peer.Close())
	}
	return err
}
