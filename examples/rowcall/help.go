package main

import (
	"flag"
	"strings"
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
