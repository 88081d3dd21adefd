package folder_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/source/folder"
)

func Example() {
	ctx := context.Background()
	kb := discovery.New(nil)
	files, err := folder.New(kb, []string{"../../examples/quickstart"}, nil)
	if err != nil {
		log.Fatal(err)
	}
	report, _ := files.Sync(ctx) // call it again before each question
	found, _ := kb.Find(ctx, "Which orders are still open?", nil)
	fmt.Println(report.Ready, report.Problems, found.Candidates[0].Table, files.Close())
	// Output: 1 [] Orders <nil>
}
