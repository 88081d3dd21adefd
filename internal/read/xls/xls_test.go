package xls_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xls"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
	"github.com/rowcall/rowcall/internal/testkit/xlstest"
)

func record(id int, tail string, fields ...int) string {
	return string(xlstest.Record(id, []byte(tail), fields...))
}

func bof(version, kind int) string { return record(0x0809, "", version, kind, 0, 0) }

var eof = record(0x000A, "")

// formula returns a Formula record of a row counted from 1.
func formula(row, column int, value, tokens string) string {
	return record(0x0006, value+"\x00\x00\x00\x00\x00\x00"+string([]byte{byte(len(tokens)), 0})+tokens, row-1, column, 0)
}

func double(f float64) string {
	return string(binary.LittleEndian.AppendUint64(nil, math.Float64bits(f)))
}

func special(kind, value byte) string { return string([]byte{kind, 0, value, 0, 0, 0, 0xFF, 0xFF}) }

// stream returns a workbook with one sheet, S, from its records.
func stream(version int, globals, cells string) []byte {
	name := "\x01S"
	if version == 0x0600 {
		name = "\x01\x00S"
	}
	head := bof(version, 0x05) + globals
	offset := len(head) + len(record(0x0085, name, 0, 0, 0)) + len(eof)
	return []byte(head + record(0x0085, name, offset, 0, 0) + eof + bof(version, 0x10) + cells + eof)
}

func check(t *testing.T, data []byte, want string) *grid.Workbook {
	t.Helper()
	workbook, err := xls.Read(t.Context(), data, gridtest.Meter())
	if err != nil || !xls.Sniff(data) {
		t.Fatalf("got %v, sniffed: %v", err, xls.Sniff(data))
	}
	if got := gridtest.Outcome(t, workbook, nil); got != want {
		t.Errorf("got  %.500s\nwant %.500s", got, want)
	}
	return workbook
}

const (
	areaA1A4 = "\x25\x00\x00\x03\x00\x00\xc0\x00\xc0"
	attrSum  = "\x19\x10\x00\x00"
	firstA5  = "\x01\x04\x00\x00\x00"
)

var recordCases = []struct {
	name string
	data []byte
	want string
}{
	{
		"packed numbers",
		stream(0x0600, "", record(0x00BD, "", 0, 0, 0, 12345<<2|3, 0, 0, 0, 0x3FF8, 0, -7<<2|2, -1, 2)),
		"A1=123.45 B1=1.5 C1=-7",
	},
	{
		"labels and errors",
		stream(0x0600, "", record(0x0204, "\x00 \xe9t", 0, 0, 0, 5)+record(0x003C, "\x01\x2d\x4ex\x00")+record(0x0205, "\x07\x01", 0, 1, 0)),
		`A1="ét中x" B1=#DIV/0!`,
	},
	{
		"rich and phonetic strings, miscounted",
		stream(0x0600, record(0x00FC, "\x01\x00\x0c\x01\x00\x03\x00\x00\x00aRU", 0, 0, 1, 0)+record(0x003C, "NSext\x01\x00\x00b"), record(0x00FD, "", 0, 0, 0, 1, 0)),
		`A1="b"`,
	},
	{
		"saved values",
		stream(0x0600, "", formula(1, 0, double(2.5), "")+formula(1, 1, special(0, 0), "")+record(0x0207, "\x00hi", 2)+formula(1, 2, special(1, 1), "")+
			formula(1, 3, special(2, 0x2A), "")+formula(1, 4, special(3, 0), "\x17\x00\x00")+formula(1, 5, special(3, 0), "\x1e\x01\x00\x1e\x01\x00\x03")),
		`A1=formula:2.5 B1=formula:"hi" C1=formula:TRUE D1=formula:#N/A F1=formula:?`,
	},
	{
		"sums",
		stream(0x0600, "", formula(5, 0, double(1), areaA1A4+attrSum)+formula(5, 1, double(2), areaA1A4+attrSum)+
			formula(6, 0, double(3), "\x1e\x09\x00"+areaA1A4+"\x42\x02\x58\x01")+formula(7, 0, double(4), areaA1A4+"\x42\x01\x04\x00")+
			formula(8, 0, double(5), areaA1A4+attrSum+"\x1e\x01\x00\x03")+formula(9, 0, double(6), areaA1A4+"\x42\x01\x05\x00")),
		"A5=sum:1 B5=formula:2 A6=sum:3 A7=sum:4 A8=formula:5 A9=formula:6",
	},
	{
		"other totals",
		stream(0x0600, "", formula(1, 0, double(1), "\x24\x01\x00\x00\xc0\x24\x02\x00\x00\xc0\x03")+formula(5, 0, double(2), "\x24\x01\x00\x00\xc0\x24\x02\x00\x00\xc0\x03")),
		"A1=below:1 A5=plus:2",
	},
	{
		"a shared sum",
		stream(0x0600, "", formula(5, 0, double(1), firstA5)+record(0x04BC, "\x2d\xfc\xff\xff\xff\x00\xc0\x00\xc0"+attrSum, 4, 4, 0x0100, 0x0200, 13)+
			formula(5, 1, double(2), firstA5)),
		"A5=sum:1 B5=sum:2",
	},
	{
		"an embedded chart",
		stream(0x0600, "", record(0x0203, double(1), 0, 0, 0)+bof(0x0600, 0x20)+record(0x0203, double(9), 0, 0, 0)+eof+record(0x0203, double(2), 1, 0, 0)),
		"A1=1 A2=2",
	},
	{
		"BIFF5 in Cyrillic",
		stream(0x0500, record(0x0042, "", 1251)+record(0x041E, "\x0500000", 164)+record(0x00E0, "", 0, 164),
			record(0x0204, "\xc4\xe0", 0, 0, 0, 2)+formula(5, 0, double(7), "\x25\x00\xc0\x03\xc0\x00\x00"+attrSum)),
		`A1="Да" A5=sum:7@00000`,
	},
	{"BIFF5 in Japanese", stream(0x0500, record(0x0042, "", 932), record(0x0204, "\x93\x8c", 0, 0, 0, 2)), `A1="東"`},
	{"BIFF5 from DOS", stream(0x0500, record(0x0042, "", 850), record(0x0204, "\x82", 0, 0, 0, 1)), `A1="é"`},
}

func TestRecords(t *testing.T) {
	for _, tc := range recordCases {
		t.Run(tc.name, func(t *testing.T) {
			check(t, tc.data, "S: "+tc.want)
			check(t, xlstest.Container("BOOK", tc.data), "S: "+tc.want)
		})
	}
	if check(t, stream(0x0600, record(0x0022, "", 1), ""), "S:").Sheets[0].Epoch != grid.Epoch1904 {
		t.Error("the date system is not 1904")
	}
}

func sample() []xlstest.Sheet {
	noon := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	return []xlstest.Sheet{
		{Name: "Old", Hidden: true, Rows: [][]xlstest.Cell{{xlstest.Number(1)}}},
		{
			Name: "売上",
			Rows: [][]xlstest.Cell{
				{xlstest.Text(" café "), {}, xlstest.Text(""), xlstest.Bool(true)},
				{xlstest.Number(-70000), xlstest.Formatted(0.125, "0%"), xlstest.Date(noon), xlstest.DateTime(noon)},
			},
			Merges:        []grid.Range{{Rows: grid.Span{First: 1, Last: 1}, Columns: grid.Span{Last: 1}}},
			HiddenColumns: []int{2},
		},
	}
}

func TestWorkbook(t *testing.T) {
	data := xlstest.Write(sample()...)
	sheet := check(t, data, "Old (hidden):\n"+`売上: A1="café" D1=TRUE A2=-70000 B2=0.125@% C2=46023@date D2=46023.5@datetime`).Sheets[1]
	if !slices.Equal(sheet.Merges, sample()[1].Merges) || !slices.Equal(sheet.HiddenColumns, []grid.Span{{First: 2, Last: 2}}) {
		t.Errorf("merges %v, hidden columns %v", sheet.Merges, sheet.HiddenColumns)
	}
}

func TestFullSheet(t *testing.T) {
	sheet := xlstest.Sheet{Name: "S"}
	var want strings.Builder
	for row := 1; row <= 1<<16; row++ {
		text := fmt.Sprint(row, strings.Repeat([]string{"abc", "é", "中😀"}[row%3], row%61))
		sheet.Rows = append(sheet.Rows, []xlstest.Cell{xlstest.Text(text)})
		fmt.Fprintf(&want, " A%d=%q", row, text)
	}
	data := xlstest.Write(sheet)
	check(t, data, "S:"+want.String())

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	meter := gridtest.Meter()
	meter.Progress = func(int64, int64) { cancel() }
	if _, err := xls.Read(ctx, data, meter); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after the context ended", err)
	}
}

func TestRefusals(t *testing.T) {
	whole := xlstest.Write(sample()...)
	entry := func(name string, field int, value uint32) []byte { // alters a directory entry
		data := slices.Clone(whole)
		binary.LittleEndian.PutUint32(data[bytes.Index(data, []byte(name))+field:], value)
		return data
	}
	limits := grid.Limits{InputBytes: 1 << 20, Columns: 10, Cells: 100, CellBytes: 100}
	for name, tc := range map[string]struct {
		data  []byte
		cause error
	}{
		"empty":             {nil, grid.ErrEmpty},
		"encrypted package": {xlstest.Container("EncryptedPackage", nil), grid.ErrPassword},
		"FilePass":          {stream(0x0600, record(0x002F, "", 1), ""), grid.ErrPassword},
		"Word":              {xlstest.Container("WordDocument", nil), grid.ErrUnsupported},
		"BIFF4":             {[]byte(record(0x0409, "", 0, 0x10, 0) + eof), grid.ErrUnsupported},
		"unknown code page": {stream(0x0500, record(0x0042, "", 1361), record(0x0204, "\x88\x61", 0, 0, 0, 2)), grid.ErrUnsupported},
		"half a download":   {whole[:len(whole)/2], grid.ErrDamaged},
		"its own child":     {entry("W\x00o\x00r\x00k", 76, 1), grid.ErrDamaged},
		"a size that lies":  {entry("W\x00o\x00r\x00k", 120, math.MaxUint32), grid.ErrDamaged},
		"no such string":    {stream(0x0600, record(0x00FC, "", -1, -1, -1, -1), record(0x00FD, "", 0, 0, 0, 0, 0)), grid.ErrDamaged},
		"a short cell":      {stream(0x0600, "", record(0x0203, "", 0, 0, 0)), grid.ErrDamaged},
		"columns":           {stream(0x0600, "", record(0x0203, double(1), 0, 10, 0)), grid.ErrLimit},
		"a long text":       {xlstest.Write(xlstest.Sheet{Rows: [][]xlstest.Cell{{xlstest.Text(strings.Repeat("x", 101))}}}), grid.ErrLimit},
		"cells":             {xlstest.Write(xlstest.Sheet{Rows: slices.Repeat([][]xlstest.Cell{{xlstest.Number(1)}}, 101)}), grid.ErrLimit},
	} {
		if _, err := xls.Read(t.Context(), tc.data, &grid.Meter{Limits: limits}); !errors.Is(err, tc.cause) {
			t.Errorf("%s: got %v, want %v", name, err, tc.cause)
		}
	}
	records := xlstest.Stream(sample()...)
	for size := 1; size < len(records); size++ {
		if _, err := xls.Read(t.Context(), records[:size], gridtest.Meter()); !errors.Is(err, grid.ErrDamaged) {
			t.Fatalf("cut to %d bytes: got %v", size, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(xlstest.Write(sample()...))
	f.Add(xlstest.Stream(sample()...))
	f.Add(report())
	for _, tc := range recordCases {
		f.Add(tc.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		workbook, err := xls.Read(t.Context(), data, gridtest.Meter())
		gridtest.Outcome(t, workbook, err)
	})
}
