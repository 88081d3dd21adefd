package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"golang.org/x/sync/errgroup"
)

// engine is a peer that answers queries from a table in memory.
type engine interface {
	io.Closer
	library() library
	// prepare loads the table afresh. The query that was prepared before can no longer be used.
	prepare(ctx context.Context, in input, q queryCase) (preparedQuery, error)
}

// preparedQuery is one library's form of a query.
type preparedQuery interface {
	// answer returns the rows for one of the query's variants.
	answer(ctx context.Context, variant int) (answer, error)
	// repeat times calls, each with the next variant, until the budget is spent.
	// It makes at least one.
	repeat(ctx context.Context, budget time.Duration) ([]time.Duration, error)
}

const (
	firstCalls      = 3 // how many are timed, each on a table that has just been loaded
	checkedVariants = 5 // about how many of a query's variants have their answers compared
)

var firstCallTarget = target{1, fasterPeer}

// compareQueries times a case's first and later calls, checks the peers' answers, and adds the case to the report.
func (b *bench) compareQueries(ctx context.Context, name string, q queryCase) error {
	ours, first, err := b.measureFirstCall(ctx, q)
	if err != nil {
		return err
	}
	in, err := q.file.generate()
	if err != nil {
		return err
	}
	entries := []preparedQuery{ours}
	row := queryResult{
		later: comparison{name: name, rows: q.file.rows(), target: q.target},
		first: comparison{target: firstCallTarget, timings: []timing{{rowcall, first.time}}},
		kept:  first.kept, index: first.index,
	}
	for _, peer := range b.engines {
		theirs, firstTime, err := b.timeFirstCalls(ctx, false, func() (preparedQuery, error) { return peer.prepare(ctx, in, q) })
		if err == nil {
			err = checkAnswers(ctx, q, ours, theirs)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", peer.library(), err)
		}
		entries, row.first.timings = append(entries, theirs), append(row.first.timings, timing{peer.library(), firstTime})
	}
	medians, err := b.raceQueries(ctx, entries)
	if err != nil {
		return err
	}
	for i, m := range medians {
		row.later.timings = append(row.later.timings, timing{row.first.timings[i].library, m})
	}
	b.report.queries = append(b.report.queries, row)
	return nil
}

// firstCall is rowcall's first call on a table, and the memory that it and the next one keep.
type firstCall struct {
	time  time.Duration
	kept  int64 // how much the live heap grew
	index indexSize
}

// measureFirstCall times rowcall's first call, and returns the query for later ones.
func (b *bench) measureFirstCall(ctx context.Context, q queryCase) (ours preparedQuery, first firstCall, err error) {
	var calls *toolCalls
	var before int64
	ours, first.time, err = b.timeFirstCalls(ctx, true, func() (_ preparedQuery, err error) {
		calls = nil // lets the last table go
		calls, err = prepareRowcall(ctx, q)
		before = liveHeap()
		return calls, err
	})
	if err != nil {
		return nil, first, err
	}
	// The first call may scan, and leave the index to the second.
	if _, err := ours.repeat(ctx, 0); err != nil {
		return nil, first, err
	}
	first.kept, first.index = liveHeap()-before, calls.largestIndex()
	return ours, first, nil
}

// timeFirstCalls times one call on each of several freshly loaded tables. It
// returns the query on the last of them, and the median time.
func (b *bench) timeFirstCalls(ctx context.Context, profiled bool, prepare func() (preparedQuery, error)) (preparedQuery, time.Duration, error) {
	var times []time.Duration
	for {
		entry, err := prepare()
		if err == nil {
			err = takeTurn(ctx, entry, 0, b.profileIf(profiled), "first", &times)
		}
		if err != nil {
			return nil, 0, err
		}
		if len(times) == min(b.runs, firstCalls) {
			return entry, median(times), nil
		}
	}
}

func (b *bench) profileIf(wanted bool) string {
	if !wanted {
		return ""
	}
	return b.nextProfile()
}

// checkAnswers compares two libraries on variants from the first to the last.
func checkAnswers(ctx context.Context, q queryCase, ours, theirs preparedQuery) error {
	variants := len(q.variants())
	for variant := 0; variant < variants; variant += 1 + variants/checkedVariants {
		got, err := ours.answer(ctx, variant)
		if err != nil {
			return err
		}
		want, err := theirs.answer(ctx, variant)
		if err != nil {
			return err
		}
		if err := q.order.compare(got, want); err != nil {
			return err
		}
	}
	return nil
}

// raceQueries has the entries take turns, and returns each one's median. The
// first is profiled.
func (b *bench) raceQueries(ctx context.Context, entries []preparedQuery) ([]time.Duration, error) {
	times := make([][]time.Duration, len(entries))
	for range b.runs {
		for i, entry := range entries {
			if err := takeTurn(ctx, entry, b.budget/time.Duration(b.runs), b.profileIf(i == 0), "later", &times[i]); err != nil {
				return nil, err
			}
		}
	}
	medians := make([]time.Duration, len(entries))
	for i := range medians {
		medians[i] = median(times[i])
	}
	return medians, nil
}

// takeTurn has an entry repeat its query, and adds the time of each call to times.
func takeTurn(ctx context.Context, entry preparedQuery, budget time.Duration, profilePath, label string, times *[]time.Duration) error {
	return profile(ctx, profilePath, label, func() error {
		more, err := entry.repeat(ctx, budget)
		*times = append(*times, more...)
		return err
	})
}

// repeatCalls is preparedQuery.repeat for a library in this process. With several
// callers, a time is that until all of them have their answers.
func repeatCalls[Answer any](ctx context.Context, q queryCase, next *int, budget time.Duration,
	call func(ctx context.Context, variant int) (Answer, error),
) (times []time.Duration, err error) {
	variants := len(q.variants())
	nextCall := func() func() error {
		variant := *next % variants
		*next++
		return func() error {
			_, err := call(ctx, variant)
			return err
		}
	}
	for end := time.Now().Add(budget); err == nil && (times == nil || time.Now().Before(end)); {
		start := time.Now()
		if q.callers == 0 {
			err = nextCall()()
		} else {
			var callers errgroup.Group
			for range q.callers {
				callers.Go(nextCall())
			}
			err = callers.Wait()
		}
		times = append(times, time.Since(start))
	}
	return times, err
}
