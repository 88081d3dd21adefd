package source_test

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"iter"
	"log"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/rowcall/rowcall/source"
)

func ExampleStructs() {
	type order struct {
		Customer string
		Price    float64 `rowcall:"Unit price,unit=EUR"`
		Weight   string
		Shipped  time.Time
	}
	orders, err := source.Load(context.Background(), source.Structs("Orders", []order{
		{"Acme", 12.5, "9 kg", time.Date(2026, 1, 31, 0, 0, 0, 0, time.UTC)},
		{"Total", 12.5, "9 kg", time.Time{}}, // a customer, and never taken for a total
	}), nil)
	if err != nil {
		log.Fatal(err)
	}
	table := orders.Tables()[0]
	for _, c := range table.Columns() {
		fmt.Printf("%s: %s %q\n", c.Name(), c.Type(), c.Unit())
	}
	fmt.Println(table.Len(), "rows")
	// Output:
	// Customer: text ""
	// Unit price: number "EUR"
	// Weight: number "kg"
	// Shipped: date ""
	// 2 rows
}

func sequence(rows ...[]any) iter.Seq2[[]any, error] {
	return func(yield func([]any, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	}
}

func TestRowsKeepTheirValues(t *testing.T) {
	evening := time.Date(2026, 1, 31, 20, 30, 0, 0, time.FixedZone("", -5*3600))
	file, err := source.Load(t.Context(), source.Bytes("t.csv", []byte("N\n1.2340\n")), nil)
	if err != nil {
		t.Fatal(err)
	}
	cell := file.Tables()[0].Row(0)[0]
	for want, values := range map[string][]any{
		"A:number\n= 1.234 / 1234567890123456 / ":                 {1.234, int64(1234567890123456), math.NaN()},
		"A:number\n= 1.234 / 2.5":                                 {cell, float32(2.5)},
		"A:number\n= 20260128 /  / 7":                             {20260128, (*int)(nil), new(uint8(7))},
		"A\n= 9223372036854775807 / 1":                            {math.MaxInt64, 1},
		"A\n= 00123 / 00124":                                      {"00123", []byte("00124")},
		"A:number$\n= 1200 / 5":                                   {"$1,200.00", "$5"},
		"A:boolean\n= true / ":                                    {true, sql.NullBool{}},
		"A:datetime\n= 2026-01-31T20:30:00 / 2026-02-01T00:00:00": {&evening, sql.NullTime{Time: evening.Add(210 * time.Minute), Valid: true}},
		"A:duration\n= 01:30:00":                                  {90 * time.Minute},
		"A\n= January":                                            {time.January},
		"A\n= A / Total / Source: us":                             {"A", "Total", "Source: us"},
		"A\n=":                                                    {},
	} {
		var rows [][]any
		for _, v := range values {
			rows = append(rows, []any{v})
		}
		d, err := source.Load(t.Context(), source.Rows("t", []source.Column{{Name: "A"}}, sequence(rows...)), &source.Options{Locale: "de"})
		if err != nil {
			t.Errorf("%v: %v", values, err)
		} else if got := strings.TrimSpace(render(d)); got != strings.TrimSpace(want) {
			t.Errorf("%v read as\n%s\nwant\n%s", values, got, want)
		}
	}
}

func TestBadRowsAreRefused(t *testing.T) {
	one := []source.Column{{Name: "A"}}
	for want, from := range map[string]*source.Origin{
		"row 2 has 2 values for 1 columns": source.Rows("t", one, sequence([]any{1}, []any{1, 2})),
		`row 1, column "A": a []int`:       source.Rows("t", one, sequence([]any{[]int{1}})),
		"not UTF-8":                        source.Rows("t", one, sequence([]any{[]byte{0xff}})),
		"lost":                             source.Rows("t", one, func(yield func([]any, error) bool) { yield(nil, errors.New("lost")) }),
		"broken":                           source.Rows("t", one, func(func([]any, error) bool) { panic("broken") }),
		"no columns":                       source.Rows("t", nil, sequence()),
		"need a name":                      source.Rows(" ", one, sequence()),
		"rows is nil":                      source.Rows("t", one, nil),
		"int is not a struct":              source.Structs("t", []int{1}),
		"row 1 is nil":                     source.Structs("t", []*struct{ A int }{nil}),
		"function is nil":                  source.SQL("t", nil),
	} {
		if _, err := source.Load(t.Context(), from, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// database is a driver that answers every query with its rows.
type database struct {
	driver.Conn
	rows [][]driver.Value
	end  error
}

func (d *database) Connect(context.Context) (driver.Conn, error) { return d, nil }
func (*database) Driver() driver.Driver                          { return nil }
func (*database) Close() error                                   { return nil }

func (d *database) QueryContext(context.Context, string, []driver.NamedValue) (driver.Rows, error) {
	return &databaseRows{d.rows, d.end}, nil
}

type databaseRows struct {
	left [][]driver.Value
	end  error
}

func (*databaseRows) Columns() []string { return []string{"id", "id", "rate"} }
func (*databaseRows) Close() error      { return nil }

func (*databaseRows) ColumnTypeDatabaseTypeName(i int) string {
	return []string{"INT8", "TEXT", "NUMERIC"}[i]
}

func (r *databaseRows) Next(row []driver.Value) error {
	if len(r.left) == 0 {
		return r.end
	}
	copy(row, r.left[0])
	r.left = r.left[1:]
	return nil
}

func TestSQLFollowsTheDatabase(t *testing.T) {
	data := &database{rows: [][]driver.Value{{int64(1), "a", []byte("1.234")}, {nil, nil, nil}}, end: io.EOF}
	db := sql.OpenDB(data)
	defer func() { _ = db.Close() }()
	s, err := source.Open(t.Context(), source.SQL("Rates", func(ctx context.Context) (*sql.Rows, error) { return db.QueryContext(ctx, "") }), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	check := func(rows string) {
		t.Helper()
		d, err := s.Dataset(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if got, want := render(d), "id:number|id (2)|rate:number\n= "+rows+"\n"; got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
	check("1|a|1.234 / ||")

	data.rows = [][]driver.Value{{int64(2), "b", []byte("2.500")}}
	if err := s.Refresh(t.Context()); err != nil {
		t.Fatal(err)
	}
	check("2|b|2.5")

	data.rows, data.end = [][]driver.Value{{int64(3), "c", nil}}, io.ErrUnexpectedEOF
	if err := s.Refresh(t.Context()); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a result that was cut off gave %v", err)
	}
	check("2|b|2.5")
}
