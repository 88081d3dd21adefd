package eval_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular/tool"
)

var benchRows = flag.Int("rows", 1_000_000, "in the large table of the benchmarks")

const (
	english = "the customer asked for delivery before noon and will pay on invoice please call ahead urgent refund damaged box repeat order gift wrap left with neighbour"
	foreign = "Größe Übergabe Straße bitte anrufen ДОСТАВКА срочно возврат заказ 配送 至急 返品 お願いします Ελλάδα παράδοση livraison réglée été"
)

func (r random) sentence(words []string, n int) string {
	picked := make([]string, n)
	for i := range picked {
		picked[i] = pick(r, words...)
	}
	return strings.Join(picked, " ") + " " + strconv.Itoa(r.IntN(100_000))
}

// ordersCSV has the usual mix of columns, and notes of so many words.
func ordersCSV(rows int, vocabulary string, words int) []byte {
	r, known := random{rand.New(rand.NewPCG(1, 2))}, strings.Fields(vocabulary)
	csv := bytes.NewBufferString("ID,Account,Region,Category,Qty,Price,Amount,Ordered,Paid,Note\n")
	for row := range rows {
		qty, cents := 1+r.IntN(20), 100+r.IntN(50_000)
		fmt.Fprintf(csv, "ORD-%08d,C-%05d,%s,Category %d,%d,%.2f,%.2f,%s,%t,Re %s\n", row, r.IntN(50_000),
			pick(r, "North", "South", "East", "West", "Central"), r.IntN(24), qty, float64(cents)/100, float64(qty*cents)/100,
			time.Date(2024, 1, 1+r.IntN(1000), 0, 0, 0, 0, time.UTC).Format(time.DateOnly), r.IntN(2) == 0, r.sentence(known, words))
	}
	return csv.Bytes()
}

func wideCSV(rows, columns int) []byte {
	var csv []byte
	for row := range rows + 1 {
		for column := range columns {
			if row == 0 {
				csv = append(csv, 'c')
			}
			csv = append(strconv.AppendInt(csv, int64(column+row*(column+1)%9973), 10), ',')
		}
		csv[len(csv)-1] = '\n'
	}
	return csv
}

func queryTool(b *testing.B, csv []byte) *tool.Tool {
	dataset, err := source.Load(b.Context(), source.Bytes("orders.csv", csv), nil)
	if err != nil {
		b.Fatal(err)
	}
	tools, err := query.Tools(dataset, query.ToolConfig{Name: "orders", WhenToUse: "Orders."})
	if err != nil {
		b.Fatal(err)
	}
	return tools[0]
}

func call(b *testing.B, t *tool.Tool, args []byte) {
	if result, err := t.Call(b.Context(), args); err != nil || result.IsError {
		b.Error(result.Text, err)
	}
}

// benchmarkCall reports the first call apart from the later ones.
func benchmarkCall(b *testing.B, t *tool.Tool, name, args string) {
	b.Run(name, func(b *testing.B) {
		start, text := time.Now(), []byte(args)
		call(b, t, text)
		first := time.Since(start)
		call(b, t, text) // builds the index, if the first call scanned
		b.ReportAllocs()
		for b.Loop() {
			call(b, t, text)
		}
		b.ReportMetric(float64(first.Microseconds())/1000, "first-ms")
	})
}

const sumAmount = `"aggregates":[{"fn":"sum","column":"Amount","as":"total"}]`

func containsNote(part string) string {
	return `{"where":[{"column":"Note","op":"contains","value":"` + part + `"}],"aggregates":[{"fn":"count"}]}`
}

func BenchmarkCall(b *testing.B) {
	var ids, accounts []string
	for i := range 1000 {
		ids, accounts = append(ids, fmt.Sprintf(`"ORD-%08d"`, i*997)), append(accounts, fmt.Sprintf(`"C-%05d"`, i*47))
	}
	in := func(column string, values []string) string {
		return `{"where":[{"column":"` + column + `","op":"in","values":[` + strings.Join(values, ",") + `]}],` + sumAmount + `}`
	}
	const topTen = sumAmount + `,"order_by":[{"column":"total","desc":true}],"limit":10}`
	for _, rows := range []int{5000, *benchRows} {
		b.Run(strconv.Itoa(rows), func(b *testing.B) {
			t := queryTool(b, ordersCSV(rows, english, 4))
			for _, c := range [][2]string{
				{"key", `{"where":[{"column":"ID","op":"eq","value":"ORD-00004321"}]}`},
				{"absent key", `{"where":[{"column":"ID","op":"eq","value":"ORD-0000432l"}]}`},
				{"filter top 20", `{"where":[{"column":"Amount","op":"gt","value":1000},{"column":"Region","op":"eq","value":"North"}],"order_by":[{"column":"Amount","desc":true}],"limit":20}`},
				{"sum by category", `{"group_by":[{"column":"Category"}],` + sumAmount + `}`},
				{"count distinct", `{"aggregates":[{"fn":"count_distinct","column":"Account"}]}`},
				{"count distinct filtered", `{"where":[{"column":"Paid","op":"eq","value":true}],"aggregates":[{"fn":"count_distinct","column":"Account"}]}`},
				{"top accounts", `{"group_by":[{"column":"Account"}],` + topTen},
				{"by month", `{"where":[{"column":"Qty","op":"gte","value":5}],"group_by":[{"column":"Ordered","by":"month"}],"aggregates":[{"fn":"sum","column":"Amount"},{"fn":"avg","column":"Price"}]}`},
				{"contains", containsNote("refund")},
				{"contains two letters", containsNote("gi")},
				{"median by category", `{"group_by":[{"column":"Category"}],"aggregates":[{"fn":"median","column":"Amount"}]}`},
				{"by three columns", `{"group_by":[{"column":"Region"},{"column":"Category"},{"column":"Paid"}],` + topTen},
				{"by account and day", `{"group_by":[{"column":"Account"},{"column":"Ordered"}],` + topTen},
				{"by nearly unique", `{"group_by":[{"column":"Note"}],` + topTen},
				{"average by account", `{"group_by":[{"column":"Account"}],"aggregates":[{"fn":"avg","column":"Amount","as":"a"}],"order_by":[{"column":"a"}],"limit":10}`},
				{"sort by text", `{"order_by":[{"column":"Note"}],"limit":50}`},
				{"sort by two", `{"order_by":[{"column":"Region"},{"column":"Amount","desc":true}],"limit":50}`},
				{"in 1000 keys", in("ID", ids)},
				{"in 1000 accounts", in("Account", accounts)},
				{"product of three", `{"derive":[{"as":"Amount3","fn":"multiply","of":["Qty","Price","Qty"]}],"group_by":"Category","aggregates":[{"fn":"sum","column":"Amount3"}]}`},
				{"mean of quotients", `{"derive":[{"as":"Part","fn":"divide","of":["Price","Amount"]}],"aggregates":[{"fn":"avg","column":"Part"}]}`},
				{"median by account", `{"group_by":"Account","aggregates":[{"fn":"median","column":"Amount","as":"m"}],"order_by":"m","limit":10}`},
				{"two columns", `{"where":[{"column":"Price","op":"lt","other_column":"Qty"}],"aggregates":[{"fn":"count"}]}`},
			} {
				benchmarkCall(b, t, c[0], c[1])
			}
			b.Run("32 callers", func(b *testing.B) {
				args := []byte(`{"group_by":[{"column":"Account"}],` + topTen)
				b.SetParallelism(16)
				b.RunParallel(func(pb *testing.PB) {
					for pb.Next() {
						call(b, t, args)
					}
				})
			})
		})
	}
}

func BenchmarkShapes(b *testing.B) {
	benchmarkCall(b, queryTool(b, ordersCSV(*benchRows, foreign, 4)), "contains not ASCII", containsNote("доставка"))
	benchmarkCall(b, queryTool(b, ordersCSV(*benchRows/10, english, 100)), "contains long text", containsNote("urgent refund"))
	benchmarkCall(b, queryTool(b, wideCSV(*benchRows/20, 200)), "200 columns", `{"where":[{"column":"c7","op":"gt","value":500}],"order_by":[{"column":"c150"}],"limit":20}`)
}
