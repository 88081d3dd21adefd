package main

import (
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/rowcall/rowcall/examples/agents/internal/demo"
	"github.com/rowcall/rowcall/examples/agents/internal/script"
	"github.com/rowcall/rowcall/tabular/tool"
)

func TestAgent(t *testing.T) {
	const reply, last = `{"id": "msg", "type": "message", "role": "assistant", `, "messages|@reverse|0.content.0."
	script.Test(t, script.Wire{
		Path: "/v1/messages", KeyHeader: "Authorization", Form: tool.Plain,
		Call: reply + `"stop_reason": "tool_use", "content": [{"type": "text", "text": "Let me look."},
			{"type": "tool_use", "id": "$id", "name": "$name", "input": $args}]}`,
		Answer: reply + `"stop_reason": "end_turn", "content": [{"type": "text", "text": "$answer"}]}`,
		CutOff: reply + `"stop_reason": "max_tokens", "content": [{"type": "text", "text": "It is 90"}]}`,
		Tools:  "tools", Schema: "input_schema",
		Result: last + "content.0.text", ResultID: last + "tool_use_id", IsError: last + "is_error",
	}, func(url string) demo.Agent {
		return agent{anthropic.NewClient(option.WithoutEnvironmentDefaults(), option.WithBaseURL(url), option.WithAPIKey(script.Key))}.ask
	})
}
