package gsheets_test

import (
	"errors"
	"testing"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
	"github.com/rowcall/rowcall/source"
	st "github.com/rowcall/rowcall/source/sourcetest"
)

// holding returns a spreadsheet whose column Value has one cell.
func holding(cell st.Cell) st.Spreadsheet {
	return book(st.Tab{Name: "A", Rows: [][]st.Cell{st.Row("Name", "Value"), {st.Text("a"), cell}}})
}

func TestLoadingInAnyLanguage(t *testing.T) {
	const imported = `=IMPORTXML(A1;"//a")`
	fake := newFake(t)
	for want, cells := range map[error][]st.Cell{
		source.ErrChanging: {
			st.ErrorWithMessage("N_A", "Daten werden geladen…"), st.ErrorWithMessage("ERROR", "Duomenys keliami..."),
			st.ErrorWithMessage("N_A", "データを読み込んでいます..."),
			st.Text("Cargando...").Formula(imported), st.Text("Wird geladen…").Formula(imported), st.Text("Chargement en cours…").Formula(imported),
			st.Text("Загрузка…").Formula(imported), st.Text("読み込み中...").Formula(imported), st.Text("جارٍ التحميل...").Formula(imported),
		},
		nil: {
			st.ErrorWithMessage("N_A", "Wert „mehr…“ wurde nicht gefunden."), st.Text("Cargando..."), st.Text("Cargando...").Formula("=A9"),
			st.Text("Read more...").Formula(imported), st.Text("Unloading...").Formula(imported), st.Text("Loading bay").Formula(imported),
			st.Text("Loading of ships resumes at the port after…").Formula(imported),
		},
	} {
		for _, cell := range cells {
			if _, err := load(t, fake.Connection(), fake.Put(id, holding(cell))); !errors.Is(err, want) {
				t.Errorf("%v gave %v, want %v", cell, err, want)
			}
		}
	}
}

func TestCurrencyOfTheLocale(t *testing.T) {
	fake := newFake(t)
	for locale, want := range map[string]string{"en_US": "$", "en_GB": "£", "de_DE": "€", "de_CH": "CHF", "pt_BR": "R$", "ja": "¥", "iw_IL": "₪", "hr_HR": "€", "?": ""} {
		content := holding(st.Number(9.5).Format("CURRENCY", ""))
		content.Locale = locale
		if got := mustLoad(t, fake.Connection(), fake.Put(id, content)).Table("A").Column("Value").Unit(); got != want {
			t.Errorf("%s has the unit %q, want %q", locale, got, want)
		}
	}
}

func TestEvidence(t *testing.T) {
	fake := newFake(t)
	from, _ := fake.Connection().Origin(fake.Put(id, book(st.Tab{
		Name:       "A",
		Rows:       [][]st.Cell{{st.Text("a").Bold(), st.Text("b")}, {st.Text("  c"), st.Number(1).Format("PERCENT", "")}},
		FrozenRows: 1, FrozenColumns: 2,
		Tables:    []st.Table{{Name: "Orders", Range: st.Range{Rows: 5, Columns: 2}, Footer: true}, {Name: "Rates", Range: st.Range{Row: 7, Rows: 2, Columns: 1}}},
		Filter:    st.Range{Column: 3, Rows: 9, Columns: 2},
		RowGroups: []st.Range{{Row: 1, Rows: 5}, {Row: 2, Rows: 2}},
	})))
	content, err := opaque.Open(from).Fetch(t.Context(), gridtest.Meter())
	if err != nil {
		t.Fatal(err)
	}
	const want = "A1=bold A2=indent2 table:Orders=A1:B5/1/1 table:Rates=A8:A9/1/0 filter:=D1:E9/1/0 frozen=1,2 " +
		"rows2-2=level1 rows3-4=level2 rows5-6=level1 summary-above"
	if got := gridtest.Evidence(content.Workbook.Sheets[0]); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
