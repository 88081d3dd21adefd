package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rowcall/rowcall/query/recipe"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/folder"
	"github.com/rowcall/rowcall/tabular"
)

// recipeSuffix ends the name of a recipe's file.
const recipeSuffix = ".recipe.json"

func isRecipe(place string) bool { return strings.HasSuffix(strings.ToLower(place), recipeSuffix) }

// recipeFile is the table of a recipe, with the sources that were opened for it.
type recipeFile struct {
	*recipe.Prepared
	sources []*source.Source
}

// Close closes the sources.
func (f *recipeFile) Close() (err error) {
	for _, s := range f.sources {
		err = errors.Join(err, s.Close())
	}
	return err
}

// openRecipe reads a recipe, and opens its inputs. Each is a link, or a path
// from the recipe's own folder. A confined recipe may read only below that folder.
func (a *app) openRecipe(ctx context.Context, path string, confined bool) (_ *recipeFile, err error) {
	f := &recipeFile{}
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("%s: %w", path, err), f.Close())
		}
	}()
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var r recipe.Recipe
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &r); err != nil { // Notepad may write a byte order mark
		return nil, err
	}
	inputs := map[string]tabular.Provider{}
	for _, name := range r.Inputs() {
		place, opts, isLink := name, a.options, strings.Contains(name, "://")
		if confined && (isLink || !filepath.IsLocal(name)) {
			return nil, fmt.Errorf("its input %q is outside its folder; to allow that, name the recipe on the command line", name)
		}
		if !isLink {
			if opts.MaxAge = time.Second; !filepath.IsAbs(name) {
				place = filepath.Join(filepath.Dir(path), name)
			}
		}
		from, err := a.services.resolve(place)
		if err != nil {
			return nil, err
		}
		s, err := source.Open(ctx, from, &opts)
		if err != nil {
			return nil, err
		}
		inputs[name], f.sources = s, append(f.sources, s)
	}
	if f.Prepared, err = recipe.New(r, inputs, nil); err != nil {
		return nil, err
	}
	if _, err := f.Dataset(ctx); err != nil {
		return nil, cmp.Or(f.Err(), err)
	}
	return f, nil
}

// loadRecipe returns the table of the recipe in a file.
func (a *app) loadRecipe(ctx context.Context, path string) (*tabular.Dataset, error) {
	f, err := a.openRecipe(ctx, path, false)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return f.Dataset(ctx)
}

// recipeOpener opens the recipes at some places. One that is only found in a
// folder is confined, or whoever can save a file there could read any other.
func (a *app) recipeOpener(places []string) folder.Opener {
	return func(ctx context.Context, path string) (tabular.Provider, error) {
		named := slices.ContainsFunc(places, func(place string) bool {
			absolute, err := filepath.Abs(place)
			return err == nil && absolute == path
		})
		return a.openRecipe(ctx, path, !named)
	}
}
