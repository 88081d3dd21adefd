package grid

// Declared is a range that the file itself says is a table. It may be stale:
// people type rows below it, and it may reach past the last filled row.
type Declared struct {
	Kind DeclaredKind
	// Name is the name of an Excel Table or a pivot table, and may be empty.
	Name string
	// Range covers the header rows, the data and the total rows.
	Range
	// HeaderRows counts the rows at the top of the range that are its header.
	HeaderRows int
	// TotalRows counts the rows at the bottom of the range that are declared
	// to be totals. Only a [Table] declares any.
	TotalRows int
}

// DeclaredKind is the feature of a spreadsheet program that declares a range.
type DeclaredKind uint8

// The kinds of declared range.
const (
	Table      DeclaredKind = iota // an Excel Table, or a table in Google Sheets
	AutoFilter                     // its first row holds the filter buttons
	PivotTable                     // without the report filters above it
)

// Declare adds a range to [Sheet.Declared], unless it contradicts itself or
// covers no row.
func (s *Sheet) Declare(d Declared) {
	rows := d.Rows.Last - d.Rows.First + 1
	if d.Rows.First >= 1 && rows >= max(1, d.HeaderRows+d.TotalRows) && d.Columns.First >= 0 && d.Columns.Last >= d.Columns.First {
		s.Declared = append(s.Declared, d)
	}
}
