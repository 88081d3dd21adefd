package query_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/rowcall/rowcall/internal/engine/plan"
	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular/tool"
)

// everyKind has a column of each type, some with cells that do not fit, and a total row.
const everyKind = `Name,N,Price,Rate,Huge,Day,At,Clock,Took,Paid,Month,Weekday,Blank,Size
Ann,1,$1.50,10%,1E+300,2026-01-05,2026-01-06 09:30,08:30,37:30:00,yes,Jan 2026,Monday,,500 g
ann,0,TBD,0%,1E-300,2026-03-31,2026-01-31 23:59,22:00,0:20:00,no,Mar 2026,Friday,,2 kg
Zoë,-4,#DIV/0!,,5,soon,,06:00,,yes,TBD,Sunday,,about 3
"a, b",,$2.00,5%,,2025-12-29,2025-12-30 10:00,,1:00:00,,Dec 2025,Monday,,none
Cy,7,$3.00,5%,2,2026-02-01,2026-02-01 10:00,09:00,2:00:00,no,Feb 2026,Tuesday,,4 kg
Di,8,$4.00,5%,3,2026-02-02,2026-02-02 10:00,09:00,2:00:00,no,Feb 2026,Tuesday,,4 kg
Total,12,$10.50,,,,,,,,,,,
`

// anyQueries makes up queries with no regard to types, so that most are mistakes.
type anyQueries struct {
	*rand.Rand
	words plan.Vocabulary
	names []string
}

func oneOf[T any](r *anyQueries, among ...T) T { return among[r.IntN(len(among))] }

func (r *anyQueries) column() string { return oneOf(r, oneOf(r, r.names...), r.names[len(r.names)-1]) }

func (r *anyQueries) value() string {
	return oneOf(r, "2", "0", "10%", "1e300", "today", "2026-02", "2026-01-31 08:00", "08:00", "Monday", "ann", "Total", "N", "true")
}

func (r *anyQueries) condition() query.Condition {
	c := oneOf(r, query.Eq(r.column(), r.value()), query.Between(r.column(), r.value(), r.value()), query.Compare(r.column(), "", r.column()), query.IsEmpty(r.column()))
	c.Op = query.Op(oneOf(r, r.words.Operators...).Name)
	return c
}

func (r *anyQueries) step(as string) query.Step {
	s := query.Step{As: as, Fn: query.StepFn(oneOf(r, oneOf(r, r.words.RowFunctions, r.words.WindowFunctions)...).Name)}
	for range oneOf(r, 0, 1, 1, 2, 2) {
		s.Of = append(s.Of, oneOf(r, query.Col(r.column()), query.Col(r.column()), query.Val(r.value())))
	}
	return oneOf(r, s, s, s.Per(r.column()), s.By(query.Desc(r.column())))
}

// Each part is tried until it is accepted, so that queries get past the early checks.
func TestAnyQueryGivesAnAnswerOrAMistake(t *testing.T) {
	data := tooltest.CSV(t, "a.csv", everyKind)
	r := &anyQueries{Rand: rand.New(rand.NewPCG(1, 2)), words: plan.VocabularyFor(false)}
	parts := []func(q *query.Query){
		func(q *query.Query) { q.Totals = r.IntN(4) == 0 },
		func(q *query.Query) {
			q.Unpivot = oneOf(r, nil, []string{r.column(), r.column()}, []string{r.column()})
		},
		func(q *query.Query) { q.Derive = append(q.Derive, r.step("d1")) },
		func(q *query.Query) { q.Derive = append(q.Derive, r.step("d2")) },
		func(q *query.Query) { q.Where = r.condition() },
		func(q *query.Query) {
			a := query.Aggregate{Fn: query.Fn(oneOf(r, r.words.Aggregates...).Name), Column: r.column(), OtherColumn: oneOf(r, "", r.column()), P: oneOf(r, nil, new(30.0))}
			q.GroupBy = []query.Group{{Column: r.column(), By: oneOf(r, "", query.Bucket(oneOf(r, r.words.Buckets...).Name))}}
			q.Aggregates = []query.Aggregate{oneOf(r, a, a.If(r.condition()))}
		},
		func(q *query.Query) { q.Distinct, q.Select = true, []string{r.column(), r.column()} },
		func(q *query.Query) { q.Then = append(q.Then, r.step("t1")) },
		func(q *query.Query) { q.Then = append(q.Then, r.step("t2")) },
		func(q *query.Query) { q.Having = r.condition() },
		func(q *query.Query) { q.OrderBy, q.Limit = []query.Order{query.Desc(r.column())}, r.IntN(3) },
		func(q *query.Query) { q.LimitPer = query.LimitPer{Rows: 1, Within: []string{r.column()}} },
	}
	for range 500 {
		var q query.Query
		result := tooltest.Must(query.Run(t.Context(), data, q))
		for _, add := range parts {
			r.names = r.names[:0]
			for _, c := range result.Columns {
				r.names = append(r.names, c.Name)
			}
			for range oneOf(r, 0, 30) {
				longer := q
				add(&longer)
				answer, err := query.Run(t.Context(), data, longer)
				if err == nil {
					q, result = longer, answer
					break
				}
				if _, isMistake := errors.AsType[*tool.Error](err); !isMistake {
					t.Fatalf("%s: %v", tooltest.Must(longer.MarshalJSON()), err)
				}
			}
		}
	}
}
