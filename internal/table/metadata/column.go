package metadata

import (
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Column is a column without its values and marks.
type Column struct {
	Name          string   `json:"name"`
	Type          string   `json:"type"`
	Unit          string   `json:"unit,omitempty"`
	Description   string   `json:"description,omitempty"`
	Aliases       []string `json:"aliases,omitempty"`
	SheetColumn   int      `json:"sheet_column"`
	CaseSensitive bool     `json:"case_sensitive,omitempty"`
	Unordered     string   `json:"unordered,omitempty"`
	DecimalMark   string   `json:"decimal_mark,omitempty"`
	GuessedMark   bool     `json:"guessed_mark,omitempty"`
	DateOrder     string   `json:"date_order,omitempty"`
	Notation      string   `json:"notation,omitempty"`
	InUTC         bool     `json:"in_utc,omitempty"`
	Zone          string   `json:"zone,omitempty"`
	Assumption    string   `json:"assumption,omitempty"`
	Calendar      string   `json:"calendar,omitempty"`
	SectionFrom   []int    `json:"section_from,omitempty"`
	LabelsOnce    bool     `json:"labels_once,omitempty"`
	Repeated      bool     `json:"repeated,omitempty"`
	FilledDown    rowSet   `json:"filled_down,omitempty"`
	Typed         typed    `json:"typed,omitzero"`
}

type typed struct {
	Places  uint8         `json:"places,omitempty"`
	Lost    bool          `json:"lost,omitempty"`
	Missing []missingMark `json:"missing,omitempty"`
	Rounded rowSet        `json:"rounded,omitempty"`
}

type missingMark struct {
	Text string `json:"text"`
	Rows rowSet `json:"rows"`
}

var (
	markNames  = map[scalar.Mark]string{scalar.Point: ".", scalar.Comma: ","}
	orderNames = map[scalar.Order]string{scalar.DayFirst: "day_first", scalar.MonthFirst: "month_first"}
)

// named returns the constant that has a name, or else zero.
func named[T comparable](names map[T]string, name string) (constant T) {
	for c, n := range names {
		if n == name {
			return c
		}
	}
	return constant
}

func columnOf(c *columnar.Column) Column {
	cells := c.Cells()
	t := &cells.Typed
	return Column{
		Name: c.Name, Type: c.Type.String(), Unit: c.Unit, Description: c.Description, Aliases: c.Aliases,
		SheetColumn: c.SheetColumn, CaseSensitive: c.CaseSensitive, Unordered: c.Unordered, Assumption: c.Assumption,
		DecimalMark: markNames[c.Convention.Mark], DateOrder: orderNames[c.Convention.Order], Notation: c.Convention.Notation.String(), InUTC: c.Convention.InUTC,
		GuessedMark: c.Convention.GuessedMark, Zone: c.Convention.Zone, Calendar: c.Calendar.String(), SectionFrom: c.SectionFrom, LabelsOnce: c.LabelsOnce, Repeated: c.Repeated, FilledDown: rowSetOf(cells.FilledDown),
		Typed: typed{
			Places: uint8(t.Places), Lost: t.Lost, Rounded: rowSetOf(t.Rounded),
			Missing: convert(t.Missing, func(m columnar.MissingMark) missingMark { return missingMark{m.Text, rowSetOf(m.Rows)} }),
		},
	}
}

func (c *Column) describes(cells *columnar.Cells, rows int) bool {
	return cells.Len == rows && cells.Type.String() == c.Type
}

// build completes cells, and returns their column.
func (c *Column) build(cells *columnar.Cells, sets *rowSetReader) *columnar.Column {
	cells.FilledDown = sets.bitmap(c.FilledDown)
	cells.Typed = columnar.Typed{Places: int(c.Typed.Places), Lost: c.Typed.Lost, Rounded: sets.bitmap(c.Typed.Rounded)}
	for _, m := range c.Typed.Missing {
		if rows := sets.bitmap(m.Rows); rows != nil {
			cells.Typed.Missing = append(cells.Typed.Missing, columnar.MissingMark{Text: m.Text, Rows: rows})
		}
	}
	return columnar.NewColumn(columnar.Spec{
		Name: c.Name, Type: cells.Type, Unit: c.Unit, Description: c.Description, Aliases: c.Aliases,
		SheetColumn: c.SheetColumn, CaseSensitive: c.CaseSensitive, Unordered: c.Unordered, Assumption: c.Assumption,
		Calendar: scalar.ParseCalendar(c.Calendar), SectionFrom: c.SectionFrom, LabelsOnce: c.LabelsOnce, Repeated: c.Repeated,
		Convention: scalar.Convention{
			Mark: named(markNames, c.DecimalMark), Order: named(orderNames, c.DateOrder), Notation: scalar.ParseNotation(c.Notation), InUTC: c.InUTC,
			GuessedMark: c.GuessedMark, Zone: c.Zone,
		},
	}, cells)
}
