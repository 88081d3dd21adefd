package catalog

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// Detail is what a host shows of a source. It is for the source's owner and not
// for a model: it names hidden columns, and its error may name a path.
type Detail struct {
	Key string `json:"key"`
	// Link is empty for an upload.
	Link string `json:"link,omitempty"`
	// State is processing only while this replica is refreshing a link.
	State source.State `json:"state"`
	// Version is 0 before the first good version.
	Version int `json:"version"`
	// Loaded is when that version was made, and Checked when its origin was last
	// seen to hold it.
	Loaded  time.Time `json:"loaded,omitzero"`
	Checked time.Time `json:"checked,omitzero"`
	Contents
	Settings Settings `json:"settings"`
	// Error is why the state is failed.
	Error *Failure `json:"error,omitempty"`
}

// Contents describes the tables of a version.
type Contents struct {
	// Name is the file's name or the spreadsheet's title.
	Name     string            `json:"name,omitempty"`
	Format   string            `json:"format,omitempty"`
	Tables   []Table           `json:"tables,omitempty"`
	Warnings []tabular.Warning `json:"warnings,omitempty"`
}

// Table describes one table.
type Table struct {
	Name    string   `json:"name"`
	Rows    int      `json:"rows"`
	Columns []Column `json:"columns"`
}

// Column describes one column.
type Column struct {
	Name string       `json:"name"`
	Type tabular.Type `json:"type"`
	Unit string       `json:"unit,omitempty"`
}

// Failure is an error in a form that can be stored and sent.
type Failure struct {
	// Code names the kind of error, such as "empty" or "denied". The manual lists them.
	Code    string    `json:"code"`
	Message string    `json:"message"`
	Time    time.Time `json:"time,omitzero"`
}

// failureCodes gives an error the code of the first cause that it wraps.
var failureCodes = []struct {
	cause error
	code  string
}{
	{source.ErrRejected, "rejected"}, // first, since it wraps any error of the host's
	{source.ErrEmpty, "empty"},
	{source.ErrDamaged, "damaged"},
	{source.ErrPassword, "password"},
	{source.ErrUnsupported, "unsupported"},
	{source.ErrLimit, "limit"},
	{source.ErrFormatChanged, "format_changed"},
	{source.ErrNoConnection, "no_connection"},
	{source.ErrLink, "link"},
	{source.ErrDenied, "denied"},
	{source.ErrWithdrawn, "withdrawn"},
	{source.ErrUnavailable, "unavailable"},
	{source.ErrChanging, "changing"},
	{source.ErrNotSaved, "not_saved"},
	{source.ErrSnapshot, "store_damaged"},
	{tabular.ErrDenied, "view"},
}

func failureOf(err error) *Failure {
	f := &Failure{Code: "other", Message: err.Error(), Time: time.Now()}
	for _, known := range failureCodes {
		if errors.Is(err, known.cause) {
			f.Code = known.code
			break
		}
	}
	return f
}

func contentsOf(d *tabular.Dataset) Contents {
	info := d.Info()
	c := Contents{Name: info.Name, Format: info.Format, Warnings: info.Warnings}
	for _, t := range d.Tables() {
		table := Table{Name: t.Name(), Rows: t.Len()}
		for _, column := range t.Columns() {
			table.Columns = append(table.Columns, Column{column.Name(), column.Type(), column.Unit()})
		}
		c.Tables = append(c.Tables, table)
	}
	return c
}

// Detail returns the source's detail. It loads no table and starts no refresh.
func (e *Entry) Detail(ctx context.Context) (*Detail, error) {
	s, err := e.readExisting(ctx, stored.HeaderOnly)
	if err != nil {
		return nil, err
	}
	return e.detailOf(ctx, s), nil
}

func (e *Entry) detailOf(ctx context.Context, s *state) *Detail {
	d := &Detail{
		Key: s.Key, Link: s.Link, State: source.Ready, Contents: s.Contents, Settings: s.Settings,
		Error: cmp.Or(s.Failure, s.ViewFailure),
	}
	if s.Withdrawn { // No failure is stored if a query, and not an update, found the link withdrawn.
		d.Error = new(*cmp.Or(s.Failure, &Failure{Message: source.ErrWithdrawn.Error()}))
		d.Error.Code = "withdrawn"
	}
	if s.hasTables() {
		d.Version, d.Loaded, d.Checked = s.Version, s.Loaded, e.object().LastChecked(ctx, s.Record)
	}
	if s.Link != "" && s.Failure != nil && d.Checked.After(s.Failure.Time) {
		d.Error = s.ViewFailure // The link has been read since.
	}
	// A refresh that a call started is known only to the replica that ran it.
	if l := e.tenant.catalog.memory.peekSource(e.name); l != nil && l.holds(s) {
		status := l.source.Status()
		if err := cmp.Or(status.Err, status.SaveErr); err != nil {
			d.Error = failureOf(err)
			d.Error.Time = time.Time{}
		}
		if status.State == source.Processing {
			d.State = source.Processing
			return d
		}
	}
	if d.Error != nil {
		d.State = source.Failed
	}
	return d
}
