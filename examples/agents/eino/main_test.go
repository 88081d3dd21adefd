package main

import (
	"testing"

	"github.com/rowcall/rowcall/examples/agents/internal/demo"
	"github.com/rowcall/rowcall/examples/agents/internal/script"
	"github.com/rowcall/rowcall/tabular/tool"
)

func TestAgent(t *testing.T) {
	const reply, last = `{"choices": [{"index": 0, "message": {"role": "assistant", `, "messages|@reverse|0."
	script.Test(t, script.Wire{
		Path: "/chat/completions", KeyHeader: "Authorization", Form: tool.Plain,
		Call: reply + `"tool_calls": [{"id": "$id", "type": "function", "function": {"name": "$name", "arguments": $quoted}}]},
			"finish_reason": "tool_calls"}]}`,
		Answer: reply + `"content": "$answer"}, "finish_reason": "stop"}]}`,
		CutOff: reply + `"content": "It is 90"}, "finish_reason": "length"}]}`,
		Tools:  "tools.#.function", Schema: "parameters",
		Result: last + "content", ResultID: last + "tool_call_id",
	}, func(url string) demo.Agent { return agent{key: script.Key, baseURL: url}.ask })
}
