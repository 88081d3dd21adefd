package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"strings"

	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

const aboutFiles = `A FILE is the path of a CSV, XLSX, XLS or ODS file, or the link to a Google Sheet
or to a workbook in OneDrive or SharePoint. It may also be a NAME.recipe.json,
which prepares one table from others. Links are read with:
  ` + googleToken + `  an OAuth access token; without it, Google's default credentials
  ` + graphToken + `   a Microsoft Graph access token
An encrypted workbook is opened with the password in ` + workbookPassword + `.
`

func (a *app) printOverview() {
	a.printf("rowcall gives exact answers from spreadsheets.\n\nUsage: rowcall COMMAND [flags] ...\n\n")
	for _, c := range commands() {
		a.printf("  %-8s %-15s %s\n", c.name, c.operands, c.summary)
	}
	a.printf("\n%s\n\"rowcall help COMMAND\" gives a command's flags and an example.\n", aboutFiles)
}

func (a *app) printHelp(c command, flags *flag.FlagSet) {
	a.printf("Usage: rowcall %s [flags] %s\n\n%s\n\n", c.name, c.operands, c.details)
	if c.reference != nil {
		a.printf("%s\n", c.reference())
	}
	a.printf("Flags:\n")
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		a.printf("  --%-17s %s\n", strings.TrimSpace(f.Name+" "+value), usage)
	})
}

// queryWords lists the keys and the words of a query, as the tool's schema has them.
func queryWords() string {
	var schema schemaNode
	tools, err := fileTools(tabular.NewDataset(tabular.Info{}))
	if err == nil { // in this form, "required" lists every key in order
		err = json.Unmarshal(tools[0].Schema(tool.AnthropicStrict), &schema)
	}
	if err != nil {
		return err.Error()
	}
	text := wrapWords("keys", schema.Required)
	for _, part := range schema.Required {
		item := schema.Properties[part].Items
		for i := 0; item != nil && i < len(item.Required); i++ {
			if key := item.Required[i]; item.Properties[key].Enum != nil && part != "having" {
				text += wrapWords(part+" "+key, item.Properties[key].Enum)
			}
		}
	}
	return text
}

// schemaNode is what the help reads of a JSON schema.
type schemaNode struct {
	Required, Enum []string
	Items          *schemaNode
	Properties     map[string]schemaNode
}

// wrapWords lays out words after a label, in lines of at most 80 characters.
func wrapWords(label string, words []string) (text string) {
	line := fmt.Sprintf("  %-14s", label)
	for _, word := range words {
		if len(line)+len(word) >= 80 {
			text, line = text+line+"\n", fmt.Sprintf("  %-14s", "")
		}
		line += " " + word
	}
	return text + strings.TrimRight(line, " ") + "\n"
}
