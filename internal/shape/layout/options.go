package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// TableOptions is what the caller says about one table's layout.
type TableOptions struct {
	// Range is the table's cells, such as B4:F20, or the name of an Excel Table.
	Range string
	// HeaderRow is the number of the header's last row, negative for no header,
	// or 0 to find it.
	HeaderRow int
	// HeaderRows is how many rows the header has, or 0 to find that.
	HeaderRows int
	// KeepAllRows makes every row under the header data.
	KeepAllRows bool
}

// keepsAll reports whether the options make data of all that stands under the header.
func (o TableOptions) keepsAll() bool { return o.KeepAllRows || o.HeaderRow < 0 }

var cellRange = pattern(`^([A-Z]{1,3})(\d{0,8}):([A-Z]{1,3})(\d{0,8})$`)

// resolve returns the range that the options name: an Excel Table, or cells such
// as B4:F20. B4:F and B:F go on to the last row.
func (s *sheet) resolve(name string) (grid.Declared, bool) {
	if i := slices.IndexFunc(s.Declared, func(d grid.Declared) bool { return d.Name != "" && strings.EqualFold(d.Name, name) }); i >= 0 {
		return s.Declared[i], true
	}
	m := cellRange().FindStringSubmatch(strings.ToUpper(strings.ReplaceAll(name, "$", "")))
	if m == nil {
		return grid.Declared{}, false
	}
	column := func(letters string) (n int) {
		for _, letter := range letters {
			n = n*26 + int(letter-'A') + 1
		}
		return n - 1
	}
	top, _ := strconv.Atoi(m[2])
	bottom, _ := strconv.Atoi(m[4])
	r := grid.Range{Rows: grid.Span{First: top, Last: cmp.Or(bottom, everything.Last)}, Columns: grid.Span{First: column(m[1]), Last: column(m[3])}}
	return grid.Declared{Range: r}, r.Rows.First <= r.Rows.Last && r.Columns.First <= r.Columns.Last
}

// readRange reads the table in the range that the options give. It returns
// nil if there is no such range, or if it holds no cell.
func (c *cutter) readRange(whole *area, opts TableOptions) (*block, error) {
	if opts.Range == "" {
		return nil, nil
	}
	d, ok := whole.resolve(opts.Range)
	if !ok {
		return nil, nil
	}
	a := whole.crop(d.Range)
	if a.len == 0 {
		return nil, nil
	}
	declared := declaration{name: d.Name, last: d.Rows.Last, totalRows: d.TotalRows, records: d.Name != ""}
	if rows := cmp.Or(opts.HeaderRows, d.HeaderRows); opts.HeaderRow == 0 && rows > 0 {
		opts.HeaderRow, opts.HeaderRows = a.number(0)+rows-1, rows
	}
	return c.readWithOptions(a, opts, declared)
}

// readWithOptions reads the first table of an area as the options say.
func (c *cutter) readWithOptions(a *area, opts TableOptions, declared declaration) (*block, error) {
	declared.allData, declared.hasOptions = opts.keepsAll(), true
	return a.findBlock(c.ctx, a.givenHead(opts), declared)
}

// givenHead returns the head that the options describe, and finds what they leave open.
func (a *area) givenHead(opts TableOptions) head {
	if opts.HeaderRow < 0 {
		return head{}
	}
	first, end := a.indexOf(opts.HeaderRow-max(opts.HeaderRows, 1)+1), a.indexOf(opts.HeaderRow+1)
	if opts.HeaderRow > 0 && first < end {
		h := a.headOf(0, first, end)
		h.given = true
		return h
	}
	h := a.findHead(0)
	if opts.HeaderRows > 0 {
		first = min(h.titlesEnd(), a.len-1)
		return a.headOf(0, first, a.indexOf(a.number(first)+opts.HeaderRows))
	}
	return h
}

// applyOptions reads a block again as its options say, if they say anything.
func (c *cutter) applyOptions(b *block, opts TableOptions) (*block, error) {
	if opts.Range = ""; opts == (TableOptions{}) {
		return b, nil
	}
	rows := b.rows()
	if opts.keepsAll() {
		rows.Last = everything.Last
	}
	return c.readWithOptions(b.crop(grid.Range{Rows: rows, Columns: everything}), opts, declaration{name: b.declaration.name, last: rows.Last})
}
