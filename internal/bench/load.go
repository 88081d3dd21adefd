package main

import (
	"context"
	"fmt"
	"time"
)

// loadEntry is one side of a race between loads.
type loadEntry struct {
	library library
	file    *dataFile
}

// compareLoads times a case, and adds its times and its memory to the report.
func (b *bench) compareLoads(ctx context.Context, name string, c loadCase) error {
	var entries []loadEntry
	for _, l := range b.available(c.libraries) {
		entries = append(entries, loadEntry{l, c.file})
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
				err = checkDigests(result.Tables, entries[i].file.digestsFor(job.Library), job.Library.isTyped())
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
