package discovery

import (
	"context"
	"fmt"
	"strings"

	"github.com/rowcall/rowcall/internal/tools/describe"
	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/tabular/tool"
)

// find answers a call of the find tool.
func (t *finder) find(ctx context.Context, args []byte, trace *toolspec.Trace) ([]byte, error) {
	root := lenient.Parse(args)
	question := root.Object("question").Get("question").Name()
	if err := root.Err(); err != nil {
		return nil, err
	}
	if strings.TrimSpace(question) == "" {
		return nil, &tool.Error{Code: tool.InvalidQuery, Path: "question", Message: "Give the user's question."}
	}
	found, err := t.kb.Find(ctx, question, &FindOptions{Audience: t.Audience})
	if err != nil {
		return nil, err
	}
	switch found.Outcome {
	case Match:
		return t.answerMatch(ctx, found, trace)
	case Choices:
		return t.answerChoices(found)
	}
	text := found.opening("No table has to do with this question. If other words for its subject may help, try those once. " +
		"If the user asks what data there is, " + t.Name + describeSuffix + " with no arguments lists it. " +
		"Otherwise tell the user that the data does not cover it, and do not guess.")
	return append(text, '}'), nil
}

// opening starts an answer's JSON object.
func (r *Result) opening(instruction string) []byte {
	if r.missing > 0 {
		instruction += fmt.Sprintf(" Tell the user that %d of the sources could not be searched.", r.missing)
	}
	text := toolspec.Quote([]byte(`{"outcome":`), string(r.Outcome))
	return toolspec.Quote(append(text, `,"instruction":`...), instruction)
}

func (c Candidate) appendName(text []byte) []byte {
	text = toolspec.Quote(append(text, `"source":`...), c.Source)
	return toolspec.Quote(append(text, `,"table":`...), c.Table)
}

func (t *finder) answerMatch(ctx context.Context, found *Result, trace *toolspec.Trace) ([]byte, error) {
	best := found.Candidates[0]
	dataset, err := t.read(ctx, best.Provider, best.Source)
	if err != nil {
		return nil, err
	}
	trace.Dataset, trace.Table = dataset, best.Table
	table := dataset.Table(best.Table)
	if table == nil {
		return nil, &tool.Error{Code: tool.NotReady, Message: "The source changed during the search. Search again."}
	}
	text := found.opening("Call " + t.Name + querySuffix + " with this source and table. Tell the user which table the answer is from.")
	text = append(best.appendName(append(text, ',')), `,"detail":`...)
	detail, err := describe.Table(ctx, dataset, table, 0, t.Caps.MaxBytes-len(text)-1)
	if err != nil {
		return nil, err
	}
	return append(append(text, detail...), '}'), nil
}

// answerChoices shortens the distinctions, and then the list, until it fits.
func (t *finder) answerChoices(found *Result) ([]byte, error) {
	choices := found.Candidates[:min(found.plausible, len(found.Candidates))]
	for room := t.Caps.MaxBytes; len(choices) > 0; {
		ask := "Ask the user which of these tables they mean, and query none until they say."
		more := found.plausible - len(choices)
		switch {
		case more > 0:
			ask += fmt.Sprintf(" Tell them that %d more fit as well. If it is none of these, search again with what they add.", more)
		case len(choices) == 1:
			ask = "This table may not be the one. Ask the user whether it is, and do not query it until they say."
		}
		text := found.opening(ask + " Then " + t.Name + describeSuffix + " gives its columns.")
		if more > 0 {
			text = fmt.Appendf(text, `,"more":%d`, more)
		}
		text = toolspec.AppendList(append(text, `,"choices":`...), choices, func(text []byte, c Candidate) []byte {
			text = append(c.appendName(append(text, '{')), `,"distinction":`...)
			return append(toolspec.Quote(text, toolkit.Clip(c.Distinction, room)), '}')
		})
		switch {
		case len(text) < t.Caps.MaxBytes:
			return append(text, '}'), nil
		case room > 64:
			room /= 2
		default:
			choices = choices[:len(choices)-1]
		}
	}
	return nil, &tool.Error{Code: tool.LimitExceeded, Message: fmt.Sprintf("The names of the tables found do not fit in %d bytes.", t.Caps.MaxBytes)}
}
