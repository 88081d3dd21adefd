package recipe_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query/recipe"
	"github.com/rowcall/rowcall/tabular"
)

func TestTheManualsExamples(t *testing.T) {
	from := inputs{
		"a":           tooltest.CSV(t, "orders.csv", "Customer,Price,Cost\nC-1,$120,$80\nc-2,$45,$20\nC-9,$60,$55"),
		"archive.csv": tooltest.CSV(t, "archive.csv", "Cost,Price,Customer\n$5,$12.50,C-2"),
		"crm.xlsx":    tooltest.Book(t, tabular.Info{}, tooltest.Tab{Name: "Customers", CSV: "ID,Segment\nC-1,Retail\nC-2,Trade"}),
	}
	page := strings.ReplaceAll(string(tooltest.Must(os.ReadFile("../../docs/prepared.md"))), "\r", "")
	examples := regexp.MustCompile("```json\n([^`]*)```\n\n```text\n([^`]*)\n```").FindAllStringSubmatch(page, -1)
	if len(examples) != len(randomSteps) {
		t.Errorf("the page has %d examples of %d steps", len(examples), len(randomSteps))
	}
	for _, example := range examples {
		made := tooltest.Must(tooltest.Must(recipe.New(tooltest.Must(parse(example[1])), from, nil)).Dataset(t.Context()))
		got := strings.ReplaceAll(strings.Join(plainOf(made.Tables()[0]).lines(), "\n"), "|", ",")
		if got = regexp.MustCompile(`\n\d+,`).ReplaceAllString(got, "\n"); got != example[2] { // without the row numbers
			t.Errorf("%s gives\n%s", example[1], got)
		}
	}
}
