package infer

import "github.com/rowcall/rowcall/internal/scalar"

// momentTally is what a column's dates and times look like.
type momentTally struct {
	widest          scalar.Type
	lowest, highest int32 // of the zones' offsets
	// dottedMonthFirst is set by 01.31.2026, which puts the other dotted dates in doubt.
	dottedMonthFirst bool
	dotted           int // the row of the first of those others, plus one
}

func (r *reading) momentTexts(row int, texts []string) {
	for i, text := range texts {
		m, ok := scalar.ParseMoment(text, r.convention.Order)
		if !ok && text != "" {
			// A date that only the other order reads is still that date.
			if m, ok = scalar.ParseMoment(text, r.opposite().Order); ok {
				r.counterProofs++
				r.moments.dottedMonthFirst = r.moments.dottedMonthFirst || m.Dotted
				m.Evidence, m.Dotted = scalar.Neutral, false
			}
		}
		if !ok || m.Type.Family() != r.family {
			r.other(row+i, text)
			continue
		}
		r.setMoment(row+i, &m)
	}
}

func (r *reading) setMoment(row int, m *scalar.Moment) {
	t := &r.moments
	if m.Type > t.widest {
		t.widest = m.Type
		r.builder.Widen(max(m.Type, r.builder.Type()))
	}
	if m.Zoned {
		t.lowest, t.highest = min(t.lowest, m.Offset), max(t.highest, m.Offset)
		if r.inUTC {
			m.Micros -= int64(m.Offset) * scalar.Second
		}
	}
	if m.Dotted {
		if m.Evidence == scalar.Proof {
			t.dottedMonthFirst = true
		} else if t.dotted == 0 {
			t.dotted = row + 1
		}
	}
	r.builder.SetMicros(row, m.Micros)
	r.weigh(row, m.Evidence)
}

// zonesDiffer reports whether the offsets differ by more than summer time.
func (r *reading) zonesDiffer() bool {
	const summerTime = 3600
	return int64(r.moments.highest)-int64(r.moments.lowest) > summerTime
}
