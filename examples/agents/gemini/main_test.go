package main

import (
	"testing"

	"google.golang.org/genai"

	"github.com/rowcall/rowcall/examples/agents/internal/demo"
	"github.com/rowcall/rowcall/examples/agents/internal/script"
	"github.com/rowcall/rowcall/tabular/tool"
)

func TestAgent(t *testing.T) {
	const reply, last = `{"candidates": [{"content": {"role": "model", "parts": [`, "contents|@reverse|0.parts.0.functionResponse."
	script.Test(t, script.Wire{
		Path: "/models/scripted:generateContent", KeyHeader: "X-Goog-Api-Key", Form: tool.Gemini,
		Call:   reply + `{"functionCall": {"id": "$id", "name": "$name", "args": $args}}]}, "finishReason": "STOP"}]}`,
		Answer: reply + `{"text": "$answer"}]}, "finishReason": "STOP"}]}`,
		CutOff: reply + `{"text": "It is 90"}]}, "finishReason": "MAX_TOKENS"}]}`,
		Tools:  "tools.0.functionDeclarations", Schema: "parametersJsonSchema",
		Result: last + "response.*", ResultID: last + "id", IsError: last + "response.error",
	}, func(url string) demo.Agent {
		client, err := genai.NewClient(t.Context(), &genai.ClientConfig{
			Backend: genai.BackendGeminiAPI, APIKey: script.Key, HTTPOptions: genai.HTTPOptions{BaseURL: url},
		})
		if err != nil {
			panic(err)
		}
		return agent{client}.ask
	})
}
