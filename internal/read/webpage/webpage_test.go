package webpage_test

import (
	"encoding/base64"
	"errors"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/textenc"
	"github.com/rowcall/rowcall/internal/read/webpage"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
)

// forExcel starts a page that says it is an export, so that any table will do.
const forExcel = `<html xmlns:x="urn:schemas-microsoft-com:office:excel">`

var cases = map[string]struct{ page, cells, layout string }{
	"end tags left out": {
		`<table><thead><tr><th>a<th>b<tbody><tr><td><font>1<td><p>2<tr><td>3</table>`,
		`: A1="a" B1="b" A2="1" B2="2" A3="3"`, "A1=bold B1=bold",
	},
	"text as a browser shows it": {
		"<table><tr><td>\n a\n  <i>b</i>c<br>d &amp; e<script>x</script><span hidden>key</span></td><td>&nbsp;</td><td>12<sup>1</sup></td><td>=\"007\"</td>" +
			`<td><input type="checkbox" checked disabled></td><td>&nbsp;&nbsp;<b>in</b></td><td/><td>a<![if !supportAnnotations]><a>[1]</a><![endif]></td></tr></table>`,
		`: A1="a bc\nd & e" C1="12^1" D1="007" E1="TRUE" F1="in" H1="a"`, "F1=bold F1=indent2",
	},
	"spans": {
		`<table><tr><td rowspan=2>a<td colspan=2>b<td rowspan=99999999999>c<tr><td>d<td>e<td>f<tr><td colspan=2 style="mso-ignore:colspan">g<tbody><tr><td colspan=3><td>h</table>`,
		`: A1="a" B1="b" D1="c" B2="d" C2="e" E2="f" A3="g" D4="h"`, "merges[{{1 2} {0 0}} {{1 1} {1 2}} {{1 3} {3 3}}]",
	},
	"hidden columns": {
		`<style><!-- /* c */ @import "x"; table td.cost {display: none !important} @media print { .a {display:none} } --></style>` +
			`<table><col span=2><col style="display:none"><tr><td class=a>a<td class="a cost">b<td>c<tr><td>1<td class=cost>2<td>3</table>`,
		`: A1="a" B1="b" C1="c" A2="1" B2="2" C2="3"`, "hidden[{1 1} {2 2}]",
	},
	"a tag that is seen again after a rule for it": {
		`<p><span class=note>Stock</span></p><style>.note {display: none}</style><table><tr><td>a<span class=note>private</span></table>`, `: A1="Stock" A2="a"`, "",
	},
	"a hidden cell in a column that is shown": {
		`<table><tr><td>a<td>b<tr><td hidden>private<td>2</table>`, `: A1="a" B1="b" B2="2"`, "",
	},
	"hidden cells that the header has no place for": {
		`<table><tr><td>a<td>b<tr><td hidden>id<td>1<td>2</table>`, `: A1="a" B1="b" A2="1" B2="2"`, "",
	},
	"a hidden table is left out, and a hidden row is data": {
		`<div style="display:none"><p>private<table><tr><td>private</table></div><table><tr><td>a<tr style="display:none"><td>1</table>`, `: A1="a" A2="1"`, "",
	},
	"titles, and tables inside tables": {
		`<a href=/>Home</a><h1>Stock</h1><table><tr><td><table><caption>North</caption><tr><td>a<td>b<tr><td><table><tr><td><img><td>x</table><td>1</table></table><p>Printed today`,
		`: A1="Stock" A3="North" A4="a" B4="b" A5="x" B5="1"`, "A1=bold",
	},
	"exact values": {
		`<style>td {mso-number-format:General} .d {mso-number-format:"Short Date"} .m {mso-number-format:"\0022$\0022\#\,\#\#0\;\\-0"; font-weight:700}</style>` +
			`<!--[if gte mso 9]><xml><x:ExcelWorksheet><x:Name>R&amp;D</x:Name><x:FreezePanes/><x:SplitHorizontal>1</x:SplitHorizontal></x:ExcelWorksheet></xml><![endif]-->` +
			`<table><tr><td x:num>1.234<td class=d x:num="46053">1/31/26<td x:num="46053">31.01.2026<td sdval="0.125" sdnum="1033;0;0%">13%<td sdval="1" sdnum="1033;0;BOOLEAN">TRUE` +
			`<tr><td><tr><td class=m x:num="1234.5" x:fmla="=SUM(A1:A2)">$1,235</table>`,
		`R&D: A1=1.234 B1=46053@date C1="31.01.2026" D1=0.125@% E1="TRUE" A3=sum:1234.5@$`, "A3=bold frozen=1,0",
	},
	"a font on each row that is never closed": {
		strings.Repeat("<font>", 600) + `<table><tr><td>a<span hidden>b</span></table>`, `: A1="a"`, "",
	},
}

func TestCells(t *testing.T) {
	for name, c := range cases {
		book, err := webpage.Read(t.Context(), []byte(forExcel+c.page), gridtest.Meter())
		if got := gridtest.Outcome(t, book, err); got != c.cells {
			t.Errorf("%s: error %v\n got %s\nwant %s", name, err, got, c.cells)
		} else if got := gridtest.Layout(book.Sheets[0]); got != c.layout {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.layout)
		}
	}
}

func TestOnlyAPageWithDataIsRead(t *testing.T) {
	const records = `<table><tr><th>User<th>Result<th>Tries<tr><td>Ann<td>Error<td>3<tr><td>Bo<td>Denied<td>1</table>`
	for page, want := range map[string]error{
		`<table><tr><td>Town<td>Owner<tr><td>Ashby<td>Zoë</table>`:                           nil,
		`<table><tr><th>Town<th>Vans</table>`:                                                nil,
		`<table><tr><th>Town<tr><td>Ashby</table>`:                                           nil,
		`<title>Stock</title><table><tr><td>Part<td>Qty<tr><td>a<td>1<tr><td>b<td>2</table>`: nil,
		`<title>Login errors</title><form><input type=hidden>` + records + `</form>`:         nil,
		`<b>Report</b><br><table><tr><td>` + records + `</body></html>`:                      nil,

		`<table><tr><td>User<td><input name=u><td>a<tr><td>Password<td><input type=PASSWORD><td>b</table>`:                     grid.ErrUnsupported,
		`<h2>Bienvenido</h2><table><tr><td>Usuario<td><input><tr><td>Código<td><input><tr><td><td><button>Ir</button></table>`: grid.ErrUnsupported,
		`<table><tr><td>Your session has expired.<tr><td><a href=/>Start again</a></table>`:                                    grid.ErrUnsupported,
		`<table><tr><td>Error<td>503<tr><td>Reason<td>Try later</table>`:                                                       grid.ErrUnsupported,
		`<title>Hiba</title><table><tr><td>Kód<td>503<tr><td>Ok<td>Karbantartás</table>`:                                       grid.ErrUnsupported,
		`<title>Portal</title><table><tr><td><a>Home</a><td><a>Help</a><td><a>About</a><tr><td>x<td>Please wait</table>`:       grid.ErrUnsupported,
		`<title>x</title><table>` + strings.Repeat(`<tr><th>Module<td>0`, 8) + `</table>`:                                      grid.ErrUnsupported,
		`<title>x</title><table>` + strings.Repeat(`<tr><td>Request:<td>17`, 8) + `</table>`:                                   grid.ErrUnsupported,
		`<title>Sign in</title><table><tr><td>Acme<td>Portal<td>v2<tr><td>News<td>Use your company account<td>Help</table>`:    grid.ErrUnsupported,
		`<title>502 Bad Gateway</title><table><tr><th>Browser<th>Proxy<th>Host<tr><td>Working<td>Working<td>Down</table>`:      grid.ErrUnsupported,
		`<table role=presentation><tr><td>a<td>b<tr><td>c<td>d</table>`:                                                        grid.ErrUnsupported,
		`<title>Index of /reports</title>` + records:                                                                           grid.ErrUnsupported,
		`<div hidden>` + records + `</div>`:                                                                                    grid.ErrUnsupported,
		forExcel + `<!--[if gte mso 9]><x:ExcelWorksheet><x:WorksheetSource HRef="a_files/sheet001.htm"/><![endif]-->`:         grid.ErrUnsupported,

		records[:len(records)-len("</table>")]:                                           grid.ErrDamaged,
		strings.Repeat(`<table><tr><td>`, 999):                                           grid.ErrDamaged,
		forExcel + `<table><tr>` + strings.Repeat(`<td colspan=1000>a`, 20) + `</table>`: grid.ErrLimit,
	} {
		if _, err := webpage.Read(t.Context(), []byte(page), gridtest.Meter()); !errors.Is(err, want) || !webpage.Sniff([]byte(page)) {
			t.Errorf("%.200s: error %v, want %v", page, err, want)
		}
	}
}

func TestTheFrameOfAPageIsNoData(t *testing.T) {
	const page = `<title>Stock</title><table><tr><td><table><tr><th>Part<th>Qty<tr><td>a<td>1<tr><td>b<td>2` +
		`<tr><td colspan=2><table><tr><td>1<td><a>2</a><td><a>3</a></table></table><tr><td><table><tr><td>c<td>3</table>` +
		`<tr><td>© 2026</table><table><tr><td>Version<td>4<td>Help</table><table><tr><td>Total<td>6</table>`
	book, err := webpage.Read(t.Context(), []byte(page), gridtest.Meter())
	if got := gridtest.Outcome(t, book, err); got != `: A1="Part" B1="Qty" A2="a" B2="1" A3="b" B3="2" A5="c" B5="3" A7="Total" B7="6"` {
		t.Errorf("error %v, cells %s", err, got)
	}
}

// excelArchive is a workbook of three sheets, laid out as Excel saves a single-file web page.
var excelArchive = strings.ReplaceAll(`MIME-Version: 1.0
X-Document-Type: Workbook
Content-Type: multipart/related;
	boundary="next"

This is a web archive.
--next
Content-Location: file:///C:/1/book.htm
Content-Type: text/html

<!--[if gte mso 9]><xml><x:ExcelWorksheet><x:Name>One</x:Name><x:WorksheetSource HRef="book_files/sheet001.htm"/></x:ExcelWorksheet>
<x:ExcelWorksheet><x:Name>Two</x:Name><x:WorksheetSource HRef="cid:two"/></x:ExcelWorksheet>
<x:ExcelWorksheet><x:Name>Costs</x:Name><x:WorksheetSource HRef="book_files/sheet003.htm"/></x:ExcelWorksheet></xml><![endif]-->
--next
Content-Location: file:///C:/1/book_files/sheet001.htm
Content-Transfer-Encoding: quoted-printable
Content-Type: text/html; charset="windows-1251"

<table><tr><td>=CC=E8=
=F0<td class=3Dxl24 x:num=3D"0.125">13%</table>
--next
Content-ID: <two>
Content-Transfer-Encoding: base64
Content-Type: text/html; charset="utf-8"

`+base64.StdEncoding.EncodeToString([]byte("<table><tr><td>é</table>"))+`
--next
Content-Location: file:///C:/1/book_files/sheet003.htm
Content-Type: text/html

<!--[if gte mso 9]><xml><x:WorksheetOptions><x:Visible>SheetHidden</x:Visible></x:WorksheetOptions></xml><![endif]--><table><tr><td>private</table>
--next
Content-Location: file:///C:/1/book_files/stylesheet.css
Content-Type: text/css

.xl24 {mso-number-format:0%;}
--next--
`, "\n", "\r\n")

func TestArchive(t *testing.T) {
	book, err := webpage.ReadArchive(t.Context(), []byte(excelArchive), &textenc.Decoder{}, gridtest.Meter())
	const want = "One: A1=\"Мир\" B1=0.125@%\nTwo: A1=\"é\"\nCosts (hidden):"
	if got := gridtest.Outcome(t, book, err); got != want || !webpage.SniffArchive([]byte(excelArchive)) {
		t.Errorf("error %v, sheets\n%s", err, got)
	}
	for size := strings.Index(excelArchive, "--next"); size < strings.LastIndex(excelArchive, "--next--"); size++ {
		if _, err := webpage.ReadArchive(t.Context(), []byte(excelArchive[:size]), &textenc.Decoder{}, gridtest.Meter()); !errors.Is(err, grid.ErrDamaged) {
			t.Fatalf("cut after %q: error %v", excelArchive[size-20:size], err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range cases {
		f.Add(forExcel + c.page)
		f.Add(c.page)
	}
	f.Add(excelArchive)
	f.Fuzz(func(t *testing.T, text string) {
		var book *grid.Workbook
		var err error
		if webpage.SniffArchive([]byte(text)) {
			book, err = webpage.ReadArchive(t.Context(), []byte(text), &textenc.Decoder{Locale: "en"}, gridtest.SmallMeter())
		} else {
			book, err = webpage.Read(t.Context(), []byte(strings.ToValidUTF8(text, "?")), gridtest.SmallMeter())
		}
		gridtest.Outcome(t, book, err)
	})
}
