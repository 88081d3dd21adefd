// Package demo is what the agents have in common: the command line and the tools.
package demo

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"strings"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Instructions is the system prompt.
const Instructions = "Answer from the spreadsheet. Have the tools do all arithmetic, and pass on any note that comes with a result."

// MaxTurns is how often an agent calls its model for one question, at most.
const MaxTurns = 10

// ErrNoAnswer ends a conversation in which the model only ever calls tools.
var ErrNoAnswer = errors.New("the model gave no answer")

// Agent answers a question with a model and tools.
type Agent func(ctx context.Context, model string, tools tool.Set, question string) (string, error)

// Main puts the command line's question to an agent, and prints its answer.
func Main(defaultModel string, agent Agent) {
	log.SetFlags(0)
	model := flag.String("model", defaultModel, "the model's name")
	file := flag.String("file", "../quickstart/sales.xlsx", "a spreadsheet file")
	flag.Parse()
	question := cmp.Or(strings.Join(flag.Args(), " "), "What is the total order amount by region?")

	ctx := context.Background()
	tools, err := Tools(ctx, source.File(*file))
	if err != nil {
		log.Fatal(err)
	}
	answer, err := agent(ctx, *model, tools, question)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer)
}

// Tools returns sheet_query and sheet_describe for a spreadsheet.
func Tools(ctx context.Context, from *source.Origin) (tool.Set, error) {
	sheet, err := source.Load(ctx, from, nil)
	if err != nil {
		return nil, err
	}
	return query.Tools(sheet, query.ToolConfig{Name: "sheet", WhenToUse: "Any question about the user's spreadsheet."})
}
