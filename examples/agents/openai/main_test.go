package main

import (
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/rowcall/rowcall/examples/agents/internal/demo"
	"github.com/rowcall/rowcall/examples/agents/internal/script"
	"github.com/rowcall/rowcall/tabular/tool"
)

func TestAgent(t *testing.T) {
	const said = `"output": [{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "$answer"}]}]}`
	script.Test(t, script.Wire{
		Path: "/responses", KeyHeader: "Authorization", Form: tool.OpenAIStrict,
		Call: `{"id": "$id", "status": "completed", "output": [{"type": "reasoning", "id": "rs", "summary": []},
			{"type": "function_call", "call_id": "$id", "name": "$name", "arguments": $quoted}]}`,
		Answer: `{"id": "$id", "status": "completed", ` + said,
		CutOff: `{"id": "$id", "status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}, ` + said,
		Tools:  "tools.#(strict==true)#", Schema: "parameters",
		Result: "input.0.output", ResultID: "input.0.call_id",
	}, func(url string) demo.Agent {
		return agent{openai.NewClient(option.WithBaseURL(url), option.WithAPIKey(script.Key))}.ask
	})
}
