// Openai answers a question about a spreadsheet through OpenAI's Responses
// API. It needs OPENAI_API_KEY.
package main

import (
	"context"
	"fmt"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"

	"github.com/rowcall/rowcall/examples/agents/internal/demo"
	"github.com/rowcall/rowcall/tabular/tool"
)

func main() { demo.Main(openai.ChatModelGPT6_2Sol, agent{openai.NewClient()}.ask) }

type agent struct{ client openai.Client }

func (a agent) ask(ctx context.Context, model string, tools tool.Set, question string) (string, error) {
	request := responses.ResponseNewParams{
		Model:        model,
		Instructions: openai.String(demo.Instructions),
		Input:        responses.ResponseNewParamsInputUnion{OfString: openai.String(question)},
	}
	for _, t := range tools {
		function := responses.FunctionToolParam{Name: t.Name(), Description: openai.String(t.Description(ctx)), Strict: openai.Bool(true)}
		// The Parameters field is a map, which would sort the schema's properties.
		function.SetExtraFields(map[string]any{"parameters": t.Schema(tool.OpenAIStrict)})
		request.Tools = append(request.Tools, responses.ToolUnionParam{OfFunction: &function})
	}
	for range demo.MaxTurns {
		reply, err := a.client.Responses.New(ctx, request)
		if err != nil {
			return "", err
		}
		if reply.Status != responses.ResponseStatusCompleted {
			return "", fmt.Errorf("the model stopped early: %s %s", reply.Status, reply.IncompleteDetails.Reason)
		}
		var results responses.ResponseInputParam
		for _, item := range reply.Output {
			if call, ok := item.AsAny().(responses.ResponseFunctionToolCall); ok {
				result, err := tools.Call(ctx, call.Name, []byte(call.Arguments))
				if err != nil {
					return "", err
				}
				output := responses.ResponseInputItemParamOfFunctionCallOutput(result.Text)
				output.OfFunctionCallOutput.CallID = openai.String(call.CallID)
				results = append(results, output)
			}
		}
		if results == nil {
			return reply.OutputText(), nil
		}
		request.PreviousResponseID = openai.String(reply.ID)
		request.Input = responses.ResponseNewParamsInputUnion{OfInputItemList: results}
	}
	return "", demo.ErrNoAnswer
}
