package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/rowcall/rowcall/tabular/tool"
)

// refusal is a tool's answer to a call with a mistake in it.
type refusal struct {
	Mistake tool.Error `json:"error"`
}

func (r *refusal) Error() string { return fmt.Sprintf("%v (%s)", &r.Mistake, r.Mistake.Code) }

// call passes each call to a tool. With --json it prints the answers as they are,
// and otherwise it has show print them for people.
func (a *app) call(ctx context.Context, t *tool.Tool, operands []string, show func(answer []byte) error) error {
	return a.ask(ctx, operands, func(args []byte) error {
		result, err := t.Call(ctx, args)
		if err != nil {
			return err
		}
		if a.json {
			a.printJSON(result.Text)
		}
		switch {
		case result.IsError:
			var refused refusal
			if err := json.Unmarshal([]byte(result.Text), &refused); err != nil {
				return err
			}
			return &refused
		case a.json:
			return nil
		}
		return show([]byte(result.Text))
	})
}

// cell is a value in a tool's answer, with every digit.
type cell string

func (c *cell) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || string(data) == "null" {
		return json.Unmarshal(data, (*string)(c))
	}
	*c = cell(data)
	return nil
}
