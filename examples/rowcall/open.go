package main

import (
	"context"
	"errors"
	"os"
	"strings"

	"golang.org/x/oauth2"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/folder"
	"github.com/rowcall/rowcall/source/gsheets"
	"github.com/rowcall/rowcall/source/onedrive"
	"github.com/rowcall/rowcall/tabular"
)

// The environment variables that hold secrets. As flags, they would show in the list of processes.
const (
	googleToken      = "ROWCALL_GOOGLE_TOKEN"
	graphToken       = "ROWCALL_GRAPH_TOKEN"
	workbookPassword = "ROWCALL_PASSWORD"
)

// services says how to reach Google and Microsoft. The zero value is the real ones.
type services struct {
	google *gsheets.Options
	graph  *onedrive.Options
}

// connections look for no credentials before they have a spreadsheet to read.
func (s services) connections() []source.Connection {
	google := gsheets.Default(s.google)
	if os.Getenv(googleToken) != "" {
		google = gsheets.New(envToken(googleToken), s.google)
	}
	return []source.Connection{google, onedrive.New(envToken(graphToken), s.graph)}
}

// resolve returns the origin at a link or a path.
func (s services) resolve(place string) (*source.Origin, error) {
	return source.Resolve(place, append(s.connections(), source.LocalFiles())...)
}

// envToken is the access token in the environment variable of this name.
type envToken string

func (name envToken) Token() (*oauth2.Token, error) {
	token := strings.TrimSpace(os.Getenv(string(name)))
	if token == "" {
		return nil, errors.New("set " + string(name) + " to an access token")
	}
	return &oauth2.Token{AccessToken: token}, nil
}

// load reads the spreadsheet or the recipe at a link or a path.
func (a *app) load(ctx context.Context, place string) (*tabular.Dataset, error) {
	if isRecipe(place) {
		return a.loadRecipe(ctx, place)
	}
	from, err := a.services.resolve(place)
	if err != nil {
		return nil, err
	}
	bar := newProgress(a.stderr)
	defer bar.clear()
	opts := a.options
	opts.Progress = bar.show
	return source.Load(ctx, from, &opts)
}

// follow returns a knowledge base, and the folder whose Sync fills it from
// places. progress may be nil.
func (a *app) follow(places []string, progress func(done float64)) (*discovery.KnowledgeBase, *folder.Folder, error) {
	kb := discovery.New(nil)
	files, err := folder.New(kb, places, &folder.Options{
		Source: a.options, Connections: a.services.connections(), Progress: progress,
		Openers: map[string]folder.Opener{recipeSuffix: a.recipeOpener(places)},
	})
	return kb, files, err
}
