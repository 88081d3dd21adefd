package sourcetest

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Spreadsheet is the content of a Google Sheet.
type Spreadsheet struct {
	Title string
	Tabs  []Tab
	// Locale is like "de_DE". Empty means "en_US".
	Locale string
}

// Tab is one tab of a [Spreadsheet].
type Tab struct {
	// ID is the tab's gid. Zero means its position in the spreadsheet.
	ID     int
	Name   string
	Hidden bool
	// Type is "OBJECT" for a chart, "DATA_SOURCE" for a Connected Sheet, or
	// empty for a grid.
	Type   string
	Rows   [][]Cell
	Merges []Merge
	// HiddenColumns counts from 0.
	HiddenColumns []int

	// FrozenRows and FrozenColumns count those that stay in view while the tab scrolls.
	FrozenRows, FrozenColumns int
	// Tables are the ranges made with Format > Convert to table.
	Tables []Table
	// Filter is the range of the tab's filter, with its header row. The zero Range is none.
	Filter Range
	// RowGroups are the grouped rows, and may be nested. Their columns are ignored.
	RowGroups []Range
}

// Range is a block of cells. Row and Column locate its top left cell, counted from 0.
type Range struct{ Row, Column, Rows, Columns int }

// Merge is a block of merged cells.
type Merge = Range

// Table is a table in a [Tab].
type Table struct {
	Name string
	// Range covers the header row, the data and any footer.
	Range Range
	// Footer says that the last row holds totals.
	Footer bool
}

// Cell is one cell of a [Tab]. The zero Cell is empty.
type Cell struct {
	value, format  object // as the API spells them
	shown, formula string
	bold           bool
}

// Row returns the cells that typing these texts would give: a plain number,
// TRUE or FALSE, a date like 2026-01-31, an empty cell, or else text.
func Row(typed ...string) []Cell {
	cells := make([]Cell, len(typed))
	for i, s := range typed {
		number, numberErr := strconv.ParseFloat(s, 64)
		day, dayErr := time.Parse(time.DateOnly, s)
		switch {
		case s == "":
		case numberErr == nil && strings.Trim(s, "-.0123456789") == "":
			cells[i] = Number(number)
		case s == "TRUE" || s == "FALSE":
			cells[i] = Bool(s == "TRUE")
		case dayErr == nil:
			cells[i] = Time(day).Format("DATE", "yyyy-mm-dd")
		default:
			cells[i] = Text(s)
		}
	}
	return cells
}

// Text returns a cell of text.
func Text(s string) Cell { return Cell{value: object{"stringValue": s}, shown: s} }

// Number returns a cell with a number. One that is not finite is the error #NUM!.
func Number(n float64) Cell {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return Error("NUM")
	}
	return Cell{value: object{"numberValue": n}, shown: strconv.FormatFloat(n, 'f', -1, 64)}
}

// Bool returns a cell with TRUE or FALSE.
func Bool(b bool) Cell {
	return Cell{value: object{"boolValue": b}, shown: strings.ToUpper(strconv.FormatBool(b))}
}

// Time returns a cell with the date and time that t has on its wall clock.
func Time(t time.Time) Cell {
	const unixDay, day = 25569, 86400 // serial numbers count days from 1899-12-30
	_, offset := t.Zone()
	return Number(unixDay+(float64(t.UnixMilli())/1000+float64(offset))/day).Format("DATE_TIME", "")
}

// Error returns a cell with an error of one of the API's types, such as "N_A"
// or "DIVIDE_BY_ZERO". Its message is not in English, since Google's need not be.
func Error(kind string) Cell { return ErrorWithMessage(kind, "Fehler") }

// ErrorWithMessage is [Error] with the message that Google gives it, in the
// spreadsheet's language.
func ErrorWithMessage(kind, message string) Cell {
	return Cell{value: object{"errorValue": object{"type": kind, "message": message}}, shown: "#" + kind, formula: "=Other!A1"}
}

// Loading returns a cell whose IMPORTRANGE has not finished.
func Loading() Cell { return Error("LOADING").Formula(`=IMPORTRANGE("other", "A:Z")`) }

// Format returns the cell with a number format: one of the API's types, such
// as "DATE" or "CURRENCY", and a pattern, which may be empty.
func (c Cell) Format(kind, pattern string) Cell {
	c.format = object{"type": kind}
	if pattern != "" {
		c.format["pattern"] = pattern
	}
	return c
}

// Formula returns the cell as the result of a formula, such as "=SUM(B2:B9)".
func (c Cell) Formula(formula string) Cell {
	c.formula = formula
	return c
}

// Bold returns the cell in a bold font.
func (c Cell) Bold() Cell {
	c.bold = true
	return c
}

func (c Cell) json() object {
	cell := object{}
	if c.value != nil {
		cell["effectiveValue"], cell["userEnteredValue"], cell["formattedValue"] = c.value, c.value, c.shown
	}
	if c.formula != "" {
		cell["userEnteredValue"] = object{"formulaValue": c.formula}
	}
	if c.format != nil || c.bold {
		format := object{"textFormat": object{"bold": c.bold}}
		if c.format != nil {
			format["numberFormat"] = c.format
		}
		cell["effectiveFormat"] = format
	}
	return cell
}

// size returns the size of the tab's grid, which is that of a new tab until
// the cells outgrow it.
func (t *Tab) size() (rows, columns int) {
	columns = 26
	for _, row := range t.Rows {
		columns = max(columns, len(row))
	}
	return max(1000, len(t.Rows)), columns
}

// json returns the tab without its cells. Like the service, it leaves out some
// zeros and sends others.
func (t *Tab) json(index int) object {
	properties := object{"sheetId": t.ID, "title": t.Name, "index": index, "sheetType": "GRID"}
	if t.Type != "" {
		properties["sheetType"] = t.Type
	}
	if t.Hidden {
		properties["hidden"] = true
	}
	if rows, columns := t.size(); t.Type != "OBJECT" {
		size := object{"rowCount": rows, "columnCount": columns}
		if t.FrozenRows > 0 {
			size["frozenRowCount"] = t.FrozenRows
		}
		if t.FrozenColumns > 0 {
			size["frozenColumnCount"] = t.FrozenColumns
		}
		properties["gridProperties"] = size
	}
	return t.withLayout(object{"properties": properties})
}

// withLayout adds the tab's merges, tables, filter and row groups to its JSON.
func (t *Tab) withLayout(tab object) object {
	var merges, tables, groups []object
	for _, merge := range t.Merges {
		merges = append(merges, t.rangeJSON(merge))
	}
	for _, table := range t.Tables {
		color := object{"themeColor": "ACCENT1"}
		rows := object{"headerColorStyle": color}
		if table.Footer {
			rows["footerColorStyle"] = color
		}
		tables = append(tables, object{"name": table.Name, "range": t.rangeJSON(table.Range), "rowsProperties": rows})
	}
	for _, group := range t.RowGroups {
		groups = append(groups, object{"range": object{"dimension": "ROWS", "startIndex": group.Row, "endIndex": group.Row + group.Rows}})
	}
	if t.Filter != (Range{}) {
		tab["basicFilter"] = object{"range": t.rangeJSON(t.Filter)}
	}
	return withList(withList(withList(tab, "merges", merges), "tables", tables), "rowGroups", groups)
}

func (t *Tab) rangeJSON(r Range) object {
	o := object{"startRowIndex": r.Row, "endRowIndex": r.Row + r.Rows, "startColumnIndex": r.Column, "endColumnIndex": r.Column + r.Columns}
	if t.ID != 0 {
		o["sheetId"] = t.ID
	}
	return o
}

// data returns the rows from first up to end, counted from 0, without the
// empty cells and rows at their ends.
func (t *Tab) data(first, end int) object {
	var rows []object
	for _, row := range t.Rows[min(first, len(t.Rows)):min(end, len(t.Rows))] {
		cells := make([]object, len(row))
		for i, cell := range row {
			cells[i] = cell.json()
		}
		rows = append(rows, withList(object{}, "values", cells))
	}
	_, width := t.size()
	columns := make([]object, width)
	for i := range columns {
		columns[i] = object{"pixelSize": 100}
	}
	for _, i := range t.HiddenColumns {
		if 0 <= i && i < width {
			columns[i]["hiddenByUser"] = true
		}
	}
	data := withList(object{"columnMetadata": columns}, "rowData", rows)
	if first > 0 {
		data["startRow"] = first
	}
	return data
}

// withList adds a list to o without the empty objects at its end. It leaves out
// a list that is then empty.
func withList(o object, name string, list []object) object {
	for len(list) > 0 && len(list[len(list)-1]) == 0 {
		list = list[:len(list)-1]
	}
	if len(list) > 0 {
		o[name] = list
	}
	return o
}
