package recipe_test

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/query/recipe"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// A plain table is what the steps are checked against: each is done here one row at a time.
type plain struct {
	columns []string
	rows    []plainRow
}

type plainRow struct {
	cells  map[string]string
	number int // in its sheet
}

func plainOf(t *tabular.Table) plain {
	var p plain
	for _, c := range t.Columns() {
		p.columns = append(p.columns, c.Name())
	}
	for i := range t.Len() {
		row := plainRow{map[string]string{}, t.RowNumber(i)}
		for _, c := range t.Columns() {
			row.cells[c.Name()] = c.Value(i).String()
		}
		p.rows = append(p.rows, row)
	}
	return p
}

func (p plain) lines() []string {
	lines := []string{strings.Join(p.columns, "|")}
	for _, row := range p.rows {
		line := fmt.Sprint(row.number)
		for _, name := range p.columns {
			line += "|" + row.cells[name]
		}
		lines = append(lines, line)
	}
	return lines
}

func (p plain) has(columns ...string) bool {
	return !slices.ContainsFunc(columns, func(name string) bool { return !slices.Contains(p.columns, name) })
}

// world makes random inputs, and a recipe over them together with its plain result.
type world struct {
	*rand.Rand
	t      *testing.T
	inputs map[string]tabular.Provider
	plain
}

var columnTypes = map[string]tabular.Type{
	"Key": tabular.Text, "Item": tabular.Text, "A": tabular.Number, "B": tabular.Number, "Day": tabular.Date, "Paid": tabular.Boolean,
	"ID": tabular.Text, "Name": tabular.Text, "Credit": tabular.Number, "Since": tabular.DateTime, "Active": tabular.Boolean,
}

// input adds a table with these columns. Each table draws its numbers from its own range, so that their layouts differ.
func (w *world) input(rows int, columns ...string) (recipe.Table, plain) {
	numbers := pick(w.Rand, []string{"1", "-7", "250"}, []string{"0.5", "12.25", "0.001", "TBD", ""}, []string{"999999999", "3", "#N/A"}, []string{"123456789012", "2.5", ""})
	variety := pick(w.Rand, 3, 400, 1_000_000)
	text, types := strings.Join(columns, ",")+"\n", map[string]source.ColumnOptions{}
	for row := range rows {
		cells := make([]string, len(columns))
		for i, name := range columns {
			switch kind := columnTypes[name]; {
			case name == "ID":
				cells[i] = fmt.Sprint(pick(w.Rand, "k", "K"), 2*row)
			case name == "Key":
				cells[i] = fmt.Sprint(pick(w.Rand, "k", "K"), w.IntN(min(variety, 700)))
			case kind == tabular.Text:
				cells[i] = pick(w.Rand, "", fmt.Sprint("é", w.IntN(variety)), fmt.Sprint("é", w.IntN(variety)))
			case kind == tabular.Number:
				cells[i] = pick(w.Rand, numbers...)
			case kind == tabular.Boolean:
				cells[i] = pick(w.Rand, "true", "false", "")
			default:
				cells[i] = pick(w.Rand, "2026-01-05", "1999-12-31", "soon", "")
			}
		}
		text += strings.Join(cells, ",") + "\n"
	}
	for _, name := range columns {
		types[name] = source.ColumnOptions{Type: new(columnTypes[name])}
	}
	name := fmt.Sprint("t", len(w.inputs))
	loaded := tooltest.Must(source.Load(w.t.Context(), source.Bytes(name+".csv", []byte(text)), &source.Options{HeaderRow: 1, Columns: types}))
	w.inputs[name] = loaded
	return recipe.Table{Input: name, Label: name}, plainOf(loaded.Tables()[0])
}

func (w *world) orders(columns ...string) (recipe.Table, plain) {
	w.Shuffle(len(columns), func(i, j int) { columns[i], columns[j] = columns[j], columns[i] })
	return w.input(pick(w.Rand, 1, 5, 63, 64, 65, 600), columns...)
}

func (w *world) addColumns(names ...string) {
	for _, name := range names {
		if !w.has(name) {
			w.columns = append(w.columns, name)
		}
	}
}

// Each of these returns a step and does it to the plain table, or returns nil if it does not apply.
var randomSteps = map[string]func(*world) *recipe.Step{
	"stack": func(w *world) *recipe.Step {
		if w.has("From") {
			return nil
		}
		for _, row := range w.rows {
			row.cells["From"] = "t0"
		}
		w.columns = slices.Insert(w.columns, 0, "From")
		step := &recipe.Stack{Column: "From", AllowMissing: true}
		for range 1 + w.IntN(3) {
			ref, more := w.orders([]string{"Key", "A", "B", "Item", "Day", "Paid"}[:3+w.IntN(4)]...)
			for _, row := range more.rows {
				row.cells["From"] = ref.Label
			}
			w.addColumns(more.columns...)
			step.Tables, w.rows = append(step.Tables, ref), append(w.rows, more.rows...)
		}
		return &recipe.Step{Stack: step}
	},
	"enrich": func(w *world) *recipe.Step {
		added := []string{"Name", "Credit", "Since", "Active"}
		if !w.has("Key") || slices.ContainsFunc(added, func(name string) bool { return w.has(name) }) {
			return nil
		}
		ref, other := w.input(pick(w.Rand, 1, 40, 300), append([]string{"ID"}, added...)...)
		for _, row := range w.rows {
			for _, candidate := range other.rows {
				if strings.EqualFold(row.cells["Key"], candidate.cells["ID"]) {
					for _, name := range added {
						row.cells[name] = candidate.cells[name]
					}
				}
			}
		}
		w.addColumns(added...)
		return &recipe.Step{Enrich: &recipe.Enrich{From: ref, Key: "Key", OtherKey: "ID"}}
	},
	"derive": func(w *world) *recipe.Step {
		if !w.has("A") || w.has("Thrice") {
			return nil
		}
		for _, row := range w.rows {
			if a, ok := new(big.Rat).SetString(row.cells["A"]); ok {
				row.cells["Thrice"] = strings.TrimSuffix(strings.TrimRight(a.Mul(a, big.NewRat(3, 1)).FloatString(6), "0"), ".")
			}
		}
		w.addColumns("Thrice")
		return &recipe.Step{Derive: []query.Step{query.Multiply("Thrice", query.Col("A"), query.Val(3))}}
	},
	"unpivot": func(w *world) *recipe.Step {
		if !w.has("A", "B") || w.has("Value") || w.has("Column") {
			return nil
		}
		var rows []plainRow
		for _, row := range w.rows {
			for _, name := range []string{"B", "A"} {
				if row.cells[name] != "" {
					cells := maps.Clone(row.cells)
					cells["Column"], cells["Value"], cells["A"], cells["B"] = name, row.cells[name], "", ""
					rows = append(rows, plainRow{cells, row.number})
				}
			}
		}
		w.rows, w.columns = rows, append(slices.DeleteFunc(w.columns, func(name string) bool { return name == "A" || name == "B" }), "Column", "Value")
		return &recipe.Step{Unpivot: []string{"B", "A"}}
	},
	"filter": func(w *world) *recipe.Step {
		if !w.has("B") {
			return nil
		}
		w.rows = slices.DeleteFunc(w.rows, func(row plainRow) bool {
			b, ok := new(big.Rat).SetString(row.cells["B"])
			return !ok || b.Cmp(big.NewRat(2, 1)) <= 0
		})
		return &recipe.Step{Filter: new(query.Gt("B", 2))}
	},
	"rename": func(w *world) *recipe.Step {
		if !w.has("A", "B") {
			return nil
		}
		for _, row := range w.rows {
			row.cells["A"], row.cells["B"] = row.cells["B"], row.cells["A"]
		}
		a, b := slices.Index(w.columns, "A"), slices.Index(w.columns, "B")
		w.columns[a], w.columns[b] = "B", "A"
		return &recipe.Step{Rename: map[string]string{"a": "B", "B": "A"}}
	},
	"keep": func(w *world) *recipe.Step {
		w.Shuffle(len(w.columns), func(i, j int) { w.columns[i], w.columns[j] = w.columns[j], w.columns[i] })
		for _, row := range w.rows {
			delete(row.cells, w.columns[0])
		}
		w.columns = w.columns[1:]
		return &recipe.Step{Keep: slices.Clone(w.columns)}
	},
}

func TestEachStepAgreesWithAPlainVersion(t *testing.T) {
	kinds, used := slices.Sorted(maps.Keys(randomSteps)), map[string]int{}
	for seed := range uint64(200) {
		w := &world{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, inputs: map[string]tabular.Provider{}}
		r := recipe.Recipe{Name: "made"}
		r.From, w.plain = w.orders("Key", "Item", "A", "B", "Day", "Paid")
		for range 1 + w.IntN(4) {
			kind := pick(w.Rand, kinds...)
			if step := randomSteps[kind](w); step != nil {
				r.Steps = append(r.Steps, *step)
				used[kind]++
			}
		}
		made, err := tooltest.Must(recipe.New(r, w.inputs, nil)).Dataset(t.Context())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		got, want := plainOf(made.Tables()[0]).lines(), w.lines()
		for i := range max(len(got), len(want)) {
			if i >= min(len(got), len(want)) || got[i] != want[i] {
				t.Fatalf("seed %d: %s\n got %q\nwant %q", seed, tooltest.Must(r.MarshalJSON()), got[i:min(i+1, len(got))], want[i:min(i+1, len(want))])
			}
		}
		checkCounts(t, made, w.plain)
	}
	for _, kind := range kinds {
		if used[kind] < 25 {
			t.Errorf("%s was tried only %d times", kind, used[kind])
		}
	}
}

// checkCounts checks that the table's indexes agree with its cells, by counting the distinct values of each column.
func checkCounts(t *testing.T, made *tabular.Dataset, want plain) {
	for _, name := range want.columns {
		distinct := map[string]bool{}
		for _, row := range want.rows {
			distinct[strings.ToLower(row.cells[name])] = true
		}
		if got := tooltest.Must(query.Run(t.Context(), made, query.Query{Select: []string{name}, Distinct: true})).Total; got != len(distinct) {
			t.Fatalf("column %s has %d distinct values, want %d", name, got, len(distinct))
		}
	}
}
