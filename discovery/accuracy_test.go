package discovery_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/internal/search/words"
	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/tabular"
)

var showMisses = flag.Bool("misses", false, "list the tuning questions that TestWorkbooks gets wrong")

// A labelledQuestion is a line of testdata/workbooks.txt. Its source is empty if no workbook answers it.
type labelledQuestion struct {
	text, source, table string
	otherWords, heldOut bool
}

func readWorkbooks(t *testing.T) (books []*tabular.Dataset, questions []labelledQuestion) {
	text, unanswerable, _ := strings.Cut(string(must(os.ReadFile("testdata/workbooks.txt"))), "\nx? ")
	for i, book := range strings.Split(text, "\n== ")[1:] {
		parts := strings.Split(book, "\n-- ")
		var tabs []tooltest.Tab
		for _, part := range parts[1:] {
			lines := strings.Split(strings.TrimSpace(part), "\n")
			names, end := strings.Split(lines[0], " | "), slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "h? ") })
			tabs = append(tabs, deal(names, lines[1:end])...)
			if len(names) > 1 {
				names[0] = "All tabs"
			}
			for _, line := range lines[end:] {
				question, table, _ := strings.Cut(line[len("h? "):], " => ")
				questions = append(questions, labelledQuestion{question, parts[0], cmp.Or(table, names[0]), line[0] == 'o', i%3 == 2})
			}
		}
		books = append(books, tooltest.Book(t, tabular.Info{Name: parts[0]}, tabs...))
	}
	for i, question := range strings.Split(strings.TrimSpace(unanswerable), "\nx? ") {
		questions = append(questions, labelledQuestion{text: question, heldOut: i%3 == 2})
	}
	return books, questions
}

// deal gives the first line to every tab, and the other lines to each in turn.
func deal(names, lines []string) []tooltest.Tab {
	tabs := make([]tooltest.Tab, len(names))
	for i, name := range names {
		tabs[i] = tooltest.Tab{Name: name, CSV: lines[0] + "\n"}
	}
	for i, line := range lines[1:] {
		tabs[i%len(tabs)].CSV += line + "\n"
	}
	return tabs
}

// bm25 is the baseline: Okapi BM25 (k1 1.2, b 0.75) over each table's names, title, notes and headers.
type bm25 struct {
	tables []discovery.Candidate
	terms  [][]string
	holder map[string]float64 // how many tables have each term
	length float64            // of all tables together
}

func stems(texts ...string) (list []string) {
	for _, w := range words.Split(strings.Join(texts, " ")) {
		if words.RoleOf(w.Text) != words.Filler {
			list = append(list, words.Stem(w.Text))
		}
	}
	return list
}

func newBM25(books []*tabular.Dataset) *bm25 {
	b := &bm25{holder: map[string]float64{}}
	for _, book := range books {
		for _, t := range book.Tables() {
			terms := stems(slices.Concat([]string{book.Info().Name, t.Name(), t.Title()}, t.Details(), t.Notes())...)
			for _, c := range t.Columns() {
				terms = append(terms, stems(c.Name())...)
			}
			for _, term := range slices.Compact(slices.Sorted(slices.Values(terms))) {
				b.holder[term]++
			}
			b.tables = append(b.tables, discovery.Candidate{Source: book.Info().Name, Table: t.Name()})
			b.terms, b.length = append(b.terms, terms), b.length+float64(len(terms))
		}
	}
	return b
}

func (b *bm25) search(question string) []discovery.Candidate {
	n, scores := float64(len(b.tables)), map[discovery.Candidate]float64{}
	for _, term := range stems(question) {
		for i, terms := range b.terms {
			count := float64(len(slices.DeleteFunc(slices.Clone(terms), func(other string) bool { return other != term })))
			idf := math.Log(1 + (n-b.holder[term]+0.5)/(b.holder[term]+0.5))
			scores[b.tables[i]] += idf * count * 2.2 / (count + 1.2*(0.25+0.75*float64(len(terms))*n/b.length))
		}
	}
	found := slices.DeleteFunc(slices.Clone(b.tables), func(c discovery.Candidate) bool { return scores[c] == 0 })
	slices.SortStableFunc(found, func(x, y discovery.Candidate) int { return cmp.Compare(scores[y], scores[x]) })
	return found[:min(len(found), 5)]
}

// A rate counts how often something was so.
type rate struct{ yes, of float64 }

func (r *rate) add(yes bool) {
	if r.of++; yes {
		r.yes++
	}
}

func (r rate) share() float64 { return r.yes / r.of }

func (r rate) String() string {
	if r.of == 0 {
		return "-"
	}
	return fmt.Sprintf("%.3f", r.share())
}

type accuracy struct{ top1, top5, match, precision, abstain, baselineTop1, baselineTop5 rate }

func (a *accuracy) add(q labelledQuestion, found *discovery.Result, baseline []discovery.Candidate) {
	place, matched := q.placeIn(found.Candidates), found.Outcome == discovery.Match
	if matched {
		a.precision.add(place == 0)
	}
	if q.source == "" {
		a.abstain.add(!matched)
		return
	}
	a.top1.add(place == 0)
	a.top5.add(place >= 0)
	a.match.add(matched)
	// BM25 knows no "All tabs", so any tab of the right workbook counts for it.
	place = slices.IndexFunc(baseline, func(c discovery.Candidate) bool {
		return c.Source == q.source && (c.Table == q.table || q.table == "All tabs")
	})
	a.baselineTop1.add(place == 0)
	a.baselineTop5.add(place >= 0)
}

func (q labelledQuestion) placeIn(candidates []discovery.Candidate) int {
	return slices.IndexFunc(candidates, func(c discovery.Candidate) bool { return c.Source == q.source && c.Table == q.table })
}

// With -v, this prints the figures in docs/discovery.md.
func TestWorkbooks(t *testing.T) {
	books, questions := readWorkbooks(t)
	kb, baseline := discovery.New(nil), newBM25(books)
	for _, book := range books {
		kb.Add(book)
	}
	parts := []struct {
		name string
		has  func(labelledQuestion) bool
		accuracy
	}{
		{name: "all", has: func(labelledQuestion) bool { return true }},
		{name: "tuning", has: func(q labelledQuestion) bool { return !q.heldOut }},
		{name: "held out", has: func(q labelledQuestion) bool { return q.heldOut }},
		{name: "held out, headers' words", has: func(q labelledQuestion) bool { return q.heldOut && q.source != "" && !q.otherWords }},
		{name: "held out, other words", has: func(q labelledQuestion) bool { return q.heldOut && q.otherWords }},
	}
	for _, q := range questions {
		found, baselineFound := must(kb.Find(t.Context(), q.text, nil)), baseline.search(q.text)
		for i := range parts {
			if parts[i].has(q) {
				parts[i].add(q, found, baselineFound)
			}
		}
		if matched := found.Outcome == discovery.Match; *showMisses && !q.heldOut && (matched != (q.source != "") || matched && q.placeIn(found.Candidates) != 0) {
			t.Logf("%s: %s, with %s / %s in place %d", q.text, brief(found), q.source, q.table, 1+q.placeIn(found.Candidates))
		}
	}
	for _, p := range parts {
		t.Logf("%s (%v answerable): top1 %v top5 %v match %v precision %v abstain %v; BM25 top1 %v top5 %v",
			p.name, p.top1.of, p.top1, p.top5, p.match, p.precision, p.abstain, p.baselineTop1, p.baselineTop5)
	}
	if all := parts[0]; all.top1.share() < 0.83 || all.top5.share() < 0.93 || all.match.share() < 0.68 || all.precision.share() < 0.95 || all.abstain.share() < 0.85 {
		t.Errorf("accuracy has fallen: %+v", all.accuracy)
	}
}
