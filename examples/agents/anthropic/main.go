// Anthropic answers a question about a spreadsheet with Claude. It needs
// ANTHROPIC_API_KEY.
package main

import (
	"context"
	"fmt"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/rowcall/rowcall/examples/agents/internal/demo"
	"github.com/rowcall/rowcall/tabular/tool"
)

func main() { demo.Main(anthropic.ModelClaudeSonnet5_6, agent{anthropic.NewClient()}.ask) }

type agent struct{ client anthropic.Client }

func (a agent) ask(ctx context.Context, model string, tools tool.Set, question string) (string, error) {
	request := anthropic.MessageNewParams{
		Model: model, MaxTokens: 8192,
		System:   []anthropic.TextBlockParam{{Text: demo.Instructions}},
		Messages: []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(question))},
	}
	for _, t := range tools {
		request.Tools = append(request.Tools, anthropic.ToolUnionParam{OfTool: &anthropic.ToolParam{
			Name:        t.Name(),
			Description: anthropic.String(t.Description(ctx)),
			InputSchema: param.Override[anthropic.ToolInputSchemaParam](t.Schema(tool.Plain)),
		}})
	}
	for range demo.MaxTurns {
		reply, err := a.client.Messages.New(ctx, request)
		if err != nil {
			return "", err
		}
		// A call that was cut off may have lost a condition.
		if reply.StopReason != anthropic.StopReasonToolUse && reply.StopReason != anthropic.StopReasonEndTurn {
			return "", fmt.Errorf("the model stopped early: %s", reply.StopReason)
		}
		var text string
		var results []anthropic.ContentBlockParamUnion
		for _, block := range reply.Content {
			switch block := block.AsAny().(type) {
			case anthropic.TextBlock:
				text += block.Text
			case anthropic.ToolUseBlock:
				result, err := tools.Call(ctx, block.Name, block.Input)
				if err != nil {
					return "", err
				}
				results = append(results, anthropic.NewToolResultBlock(block.ID, result.Text, result.IsError))
			}
		}
		if results == nil {
			return text, nil
		}
		request.Messages = append(request.Messages, reply.ToParam(), anthropic.NewUserMessage(results...))
	}
	return "", demo.ErrNoAnswer
}
