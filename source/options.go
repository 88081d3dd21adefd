package source

import (
	"cmp"
	"context"
	"time"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/tabular"
)

// Options configures a source. Nil and the zero value read a file as its owner
// sees it; each field overrides one guess or default. Do not change its maps
// once it is in use.
//
// Options can be stored as JSON, which holds all but the host's own functions
// and Store. Set those again after reading it.
type Options struct {
	// Description says what the source holds. Tools show it, and discovery
	// searches it.
	Description string `json:"description,omitempty"`

	// Locale, a language tag such as "en-GB" or "de", says how to read dates and
	// numbers that are ambiguous throughout a column, such as 03/04/2026 and 1.234.
	// It also settles the encoding of a text file that is not Unicode.
	Locale string `json:"locale,omitempty"`
	// Encoding is a text file's encoding, by any name that a browser knows, such
	// as "windows-1252", "big5" or "shift_jis".
	Encoding string `json:"encoding,omitempty"`
	// Dialect is how a text file writes its cells.
	Dialect Dialect `json:"dialect,omitzero"`
	// Password, if not nil, is asked for the password of an encrypted XLSX or
	// XLS workbook each time that one is read. It is a function so that the
	// password is never stored, or printed with the options. A Store holds the
	// workbook's cells unencrypted.
	Password func(ctx context.Context) (string, error) `json:"-"`
	// HeaderRow is the number of the header's row in each sheet, or [NoHeader].
	// For a header of several rows, it is the last of them.
	HeaderRow int `json:"header_row,omitempty"`
	// HeaderRows is how many rows the header of each sheet has.
	HeaderRows int `json:"header_rows,omitempty"`
	// AllText turns type inference off: every cell is its trimmed text.
	AllText bool `json:"all_text,omitempty"`
	// KeepHiddenColumns reads the columns that a sheet hides.
	KeepHiddenColumns bool `json:"keep_hidden_columns,omitempty"`
	// Tables holds options by table name, and Columns by column name in any
	// table. Letter case does not matter. A name that matches nothing gives a warning.
	Tables  map[string]TableOptions  `json:"tables,omitempty"`
	Columns map[string]ColumnOptions `json:"columns,omitempty"`

	// Limits bounds what a load may take.
	Limits Limits `json:"limits,omitzero"`
	// Progress, if not nil, is told the share of a load that is done, which
	// rises to 1. Calls never overlap. It should return at once.
	Progress func(done float64) `json:"-"`

	// Approved lets tools that serve outside users see the source.
	// [Source.SetApproved] changes it later.
	Approved bool `json:"approved,omitempty"`
	// Key is the host's own lasting name for the source, such as its row's ID in
	// a database. It finds the source's version in the Store, and goes into the
	// dataset's opaque ID. A store needs it for any origin but a path or a link,
	// and a link with none does not answer from the store until it has been read.
	Key string `json:"key,omitempty"`

	// The rest is for a [Source], and [Load] ignores it.

	// Check, if not nil, sees each new version before it answers, along with the
	// version that it would replace, which is nil for the first. If it returns an
	// error, the update fails with that error and [ErrRejected].
	Check func(ctx context.Context, current, next *tabular.Dataset) error `json:"-"`
	// MaxAge is how long a version answers before a call starts a refresh. Zero
	// means a minute for a remote or [Stored] origin, and never for a file.
	// Negative means never.
	MaxAge time.Duration `json:"-"`
	// MaxWait is how long such a refresh may hold calls up, before they answer
	// from the stale version. Zero means two seconds, and negative no time at all.
	MaxWait time.Duration `json:"-"`
	// Store, such as a [Dir], keeps the last good version through a restart.
	// With none, nothing is written.
	Store Store `json:"-"`
}

// NoHeader is the HeaderRow that makes every row data.
const NoHeader = -1

// Dialect is how a text file writes its cells. Each character must be ASCII.
// One that is left zero is detected from the data.
type Dialect struct {
	Separator rune
	Quote     rune
	// Escape stands before a quote inside a quoted cell: the backslash, or the
	// quote itself.
	Escape rune
}

// TableOptions configures one table. It overrides the source's [Options].
type TableOptions struct {
	// Description and Aliases, the table's other names, are shown by tools and
	// searched by discovery.
	Description string   `json:"description,omitempty"`
	Aliases     []string `json:"aliases,omitempty"`
	// Range is where the table lies in its sheet: cells such as "B4:F20", "B4:F"
	// to go on to the last row, or the name of an Excel Table. If the sheet's
	// first table has one, the rest of the sheet is read only where "Name (2)"
	// and so on have one too.
	Range string `json:"range,omitempty"`
	// Locale, HeaderRow and HeaderRows are as in [Options]. With a Range and no
	// HeaderRow, HeaderRows counts from the top of the range.
	Locale     string `json:"locale,omitempty"`
	HeaderRow  int    `json:"header_row,omitempty"`
	HeaderRows int    `json:"header_rows,omitempty"`
	// KeepAllRows makes every row under the header data: none is taken for a
	// total, a section's label, a note, a repeated header or the start of another
	// table, and no label is filled down.
	KeepAllRows bool `json:"keep_all_rows,omitempty"`
	// Columns holds options by column name.
	Columns map[string]ColumnOptions `json:"columns,omitempty"`
}

// ColumnOptions configures one column. It overrides its table's options.
type ColumnOptions struct {
	// Description and Aliases, the column's other names, are shown by tools
	// and searched by discovery.
	Description string   `json:"description,omitempty"`
	Aliases     []string `json:"aliases,omitempty"`
	// Locale is as in [Options].
	Locale string `json:"locale,omitempty"`
	// Type, such as new(tabular.Text), is the column's type. Cells of any other
	// type become invalid cells, however many they are.
	Type *tabular.Type `json:"type,omitempty"`
	// CaseSensitive says whether letter case matters in a text column. By
	// default it does only for opaque identifiers such as 0015g00000XyZaB.
	CaseSensitive *bool `json:"case_sensitive,omitempty"`
}

// Limits bounds one load. A source that exceeds any of them is refused at once, with
// [ErrLimit]. A field that is zero or less takes its default.
type Limits struct {
	InputBytes      int64 `json:"input_bytes,omitempty"`       // of the file; 1 GiB by default
	InflatedBytes   int64 `json:"inflated_bytes,omitempty"`    // of a workbook once unpacked; 4 GiB
	Columns         int   `json:"columns,omitempty"`           // in a row; 16,384
	Cells           int64 `json:"cells,omitempty"`             // in all tables; 100 million
	CellBytes       int   `json:"cell_bytes,omitempty"`        // in one cell; 1 MiB
	CopiedTextBytes int64 `json:"copied_text_bytes,omitempty"` // of long texts that a workbook stores once and several columns hold; 256 MiB
	Tables          int   `json:"tables,omitempty"`            // in the source; 10,000
	TotalColumns    int   `json:"total_columns,omitempty"`     // in all tables; 100,000
}

func (l Limits) withDefaults() grid.Limits {
	d := grid.DefaultLimits()
	return grid.Limits{
		InputBytes:      cmp.Or(max(l.InputBytes, 0), d.InputBytes),
		InflatedBytes:   cmp.Or(max(l.InflatedBytes, 0), d.InflatedBytes),
		Columns:         cmp.Or(max(l.Columns, 0), d.Columns),
		Cells:           cmp.Or(max(l.Cells, 0), d.Cells),
		CellBytes:       cmp.Or(max(l.CellBytes, 0), d.CellBytes),
		CopiedTextBytes: cmp.Or(max(l.CopiedTextBytes, 0), d.CopiedTextBytes),
		Tables:          cmp.Or(max(l.Tables, 0), d.Tables),
		TotalColumns:    cmp.Or(max(l.TotalColumns, 0), d.TotalColumns),
	}
}
