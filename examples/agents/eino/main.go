// Eino answers a question about a spreadsheet with Eino's ReAct agent. It needs
// OPENAI_API_KEY, and takes another compatible service from OPENAI_BASE_URL.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"

	"github.com/cloudwego/eino-ext/components/model/openai"
	einotool "github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/flow/agent/react"
	"github.com/cloudwego/eino/schema"
	"github.com/eino-contrib/jsonschema"

	"github.com/rowcall/rowcall/examples/agents/internal/demo"
	"github.com/rowcall/rowcall/tabular/tool"
)

// defaultModel is one that can do without reasoning. OpenAI's current models
// take tools through Chat Completions, which Eino calls, only if that is off.
const defaultModel = "gpt-6-sol"

func main() {
	demo.Main(defaultModel, agent{key: os.Getenv("OPENAI_API_KEY"), baseURL: os.Getenv("OPENAI_BASE_URL")}.ask)
}

type agent struct{ key, baseURL string }

func (a agent) ask(ctx context.Context, model string, tools tool.Set, question string) (string, error) {
	config := &openai.ChatModelConfig{APIKey: a.key, BaseURL: a.baseURL, Model: model}
	if model == defaultModel {
		config.ReasoningEffort = "none"
	}
	chat, err := openai.NewChatModel(ctx, config)
	if err != nil {
		return "", err
	}
	node := compose.ToolsNodeConfig{
		UnknownToolsHandler: func(ctx context.Context, name, args string) (string, error) {
			result, err := tools.Call(ctx, name, []byte(args)) // tells the model which tools there are
			return result.Text, err
		},
	}
	for _, t := range tools {
		node.Tools = append(node.Tools, invokable{t})
	}
	loop, err := react.NewAgent(ctx, &react.AgentConfig{ToolCallingModel: chat, ToolsConfig: node, MaxStep: 2 * demo.MaxTurns})
	if err != nil {
		return "", err
	}
	reply, err := loop.Generate(ctx, []*schema.Message{schema.SystemMessage(demo.Instructions), schema.UserMessage(question)})
	if err != nil {
		return "", err
	}
	if reply.ResponseMeta != nil && reply.ResponseMeta.FinishReason == "length" {
		return "", errors.New("the model stopped early")
	}
	return reply.Content, nil
}

// invokable makes a tool Eino's InvokableTool.
type invokable struct{ *tool.Tool }

func (t invokable) Info(ctx context.Context) (*schema.ToolInfo, error) {
	var params jsonschema.Schema
	if err := json.Unmarshal(t.Schema(tool.Plain), &params); err != nil {
		return nil, err
	}
	return &schema.ToolInfo{Name: t.Name(), Desc: t.Description(ctx), ParamsOneOf: schema.NewParamsOneOfByJSONSchema(&params)}, nil
}

// InvokableRun returns a model's mistake as text, since an error would end the run.
func (t invokable) InvokableRun(ctx context.Context, args string, _ ...einotool.Option) (string, error) {
	result, err := t.Call(ctx, []byte(args))
	return result.Text, err
}
