package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/pprof"

	pprofile "github.com/google/pprof/profile"
)

// nextProfile names a file for one more part of the profile, or returns "" if none
// is wanted. The profile is taken in parts, so that the peers and the harness stay out of it.
func (b *bench) nextProfile() string {
	if b.cpuProfile == "" {
		return ""
	}
	b.profiles = append(b.profiles, filepath.Join(b.scratch, fmt.Sprint(len(b.profiles), ".prof")))
	return b.profiles[len(b.profiles)-1]
}

// profile runs work and, if there is a path, profiles it under the tag call=label.
func profile(ctx context.Context, path, label string, work func() error) (err error) {
	if path == "" {
		return work()
	}
	var part bytes.Buffer
	if err := pprof.StartCPUProfile(&part); err != nil {
		return err
	}
	pprof.Do(ctx, pprof.Labels("call", label), func(context.Context) { err = work() })
	pprof.StopCPUProfile()
	return errors.Join(err, os.WriteFile(path, part.Bytes(), 0o600))
}

func (b *bench) mergeProfiles() error {
	if len(b.profiles) == 0 {
		return nil
	}
	parts := make([]*pprofile.Profile, len(b.profiles))
	for i, path := range b.profiles {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if parts[i], err = pprofile.ParseData(data); err != nil {
			return err
		}
	}
	merged, err := pprofile.Merge(parts)
	if err != nil {
		return err
	}
	file, err := os.Create(b.cpuProfile)
	if err != nil {
		return err
	}
	return errors.Join(merged.Write(file), file.Close())
}
