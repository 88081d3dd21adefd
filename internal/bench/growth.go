package main

import "context"

// checkGrowth times rowcall alone on a file and on one of ten times its rows.
func (b *bench) checkGrowth(ctx context.Context, group string, small, large *dataFile) {
	add := func(name string, format func(int64) string, from, to int64) {
		b.report.growth = append(b.report.growth, growth{name, small.rows(), format, from, to})
	}
	b.try(ctx, group+"/load", func(name string) error {
		results, err := b.raceLoads(ctx, []loadEntry{{rowcall, large}, {rowcall, small}})
		if err != nil {
			return err
		}
		to, from := results[0], results[1]
		add(name, formatTime, int64(from.Time), int64(to.Time))
		add(name+", memory kept", formatBytes, from.Kept, to.Kept)
		add(name+", peak less memory before", formatBytes, from.Peak-from.Before, to.Peak-to.Before)
		return nil
	})
	onSmall := mainQueries(small)
	for i, onLarge := range mainQueries(large) {
		b.try(ctx, group+"/"+onLarge.name, func(name string) error {
			to, firstTo, err := b.measureFirstCall(ctx, onLarge)
			if err != nil {
				return err
			}
			from, firstFrom, err := b.measureFirstCall(ctx, onSmall[i])
			if err != nil {
				return err
			}
			medians, err := b.raceQueries(ctx, []preparedQuery{to, from})
			if err != nil {
				return err
			}
			add(name, formatTime, int64(medians[1]), int64(medians[0]))
			add(name+", first call", formatTime, int64(firstFrom.time), int64(firstTo.time))
			return nil
		})
	}
}
