// Gemini answers a question about a spreadsheet through Google's genai SDK. It
// needs GEMINI_API_KEY.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"

	"google.golang.org/genai"

	"github.com/rowcall/rowcall/examples/agents/internal/demo"
	"github.com/rowcall/rowcall/tabular/tool"
)

func main() {
	client, err := genai.NewClient(context.Background(), &genai.ClientConfig{Backend: genai.BackendGeminiAPI})
	if err != nil {
		log.Fatal(err)
	}
	demo.Main("gemini-3.8-flash", agent{client}.ask)
}

type agent struct{ client *genai.Client }

func (a agent) ask(ctx context.Context, model string, tools tool.Set, question string) (string, error) {
	var declared genai.Tool
	for _, t := range tools {
		declared.FunctionDeclarations = append(declared.FunctionDeclarations, &genai.FunctionDeclaration{
			Name: t.Name(), Description: t.Description(ctx), ParametersJsonSchema: t.Schema(tool.Gemini),
		})
	}
	chat, err := a.client.Chats.Create(ctx, model, &genai.GenerateContentConfig{
		SystemInstruction: genai.NewContentFromText(demo.Instructions, genai.RoleUser),
		// The SDK passes its Tools field through a map, which would sort the schema's properties.
		HTTPOptions: &genai.HTTPOptions{ExtraBody: map[string]any{"tools": []genai.Tool{declared}}},
	}, nil)
	if err != nil {
		return "", err
	}
	parts := []*genai.Part{genai.NewPartFromText(question)}
	for range demo.MaxTurns {
		reply, err := chat.Send(ctx, parts...)
		if err != nil {
			return "", err
		}
		if len(reply.Candidates) == 0 || reply.Candidates[0].FinishReason != genai.FinishReasonStop {
			return "", errors.New("the model stopped early")
		}
		parts = nil
		for _, call := range reply.FunctionCalls() {
			args, err := json.Marshal(call.Args)
			if err != nil {
				return "", err
			}
			result, err := tools.Call(ctx, call.Name, args)
			if err != nil {
				return "", err
			}
			// The result goes as text, since the SDK rounds a map's numbers to float64.
			response := map[string]any{"output": result.Text}
			if result.IsError {
				response = map[string]any{"error": result.Text}
			}
			parts = append(parts, &genai.Part{FunctionResponse: &genai.FunctionResponse{ID: call.ID, Name: call.Name, Response: response}})
		}
		if parts == nil {
			return reply.Text(), nil
		}
	}
	return "", demo.ErrNoAnswer
}
