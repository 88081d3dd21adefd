package folder

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/source"
)

// entry is a spreadsheet that is there to be read.
type entry struct {
	key  string // its link or its absolute path
	from *source.Origin
	file fs.FileInfo // nil for a link
	open Opener      // nil for a spreadsheet
	// description names the subfolders that it is in, which may be all that
	// tells 2025/sales.csv from 2026/sales.csv.
	description string
}

// listing is what some files, folders and links hold.
type listing struct {
	opts     *Options
	listed   map[string]bool // the keys of the entries
	entries  []entry
	problems []error
}

// list returns the spreadsheets at some places, and why it could not look in others.
func list(ctx context.Context, opts *Options, places []string) ([]entry, []error) {
	l := listing{opts: opts, listed: map[string]bool{}}
	for _, place := range places {
		l.note(l.addPlace(ctx, place))
	}
	return l.entries, l.problems
}

func (l *listing) note(problem error) {
	if problem != nil {
		l.problems = append(l.problems, problem)
	}
}

func (l *listing) addPlace(ctx context.Context, place string) error {
	from, err := source.Resolve(place, l.opts.Connections...)
	if errors.Is(err, source.ErrNoConnection) {
		if !strings.Contains(place, "://") {
			return l.addPath(ctx, place)
		}
		from, err = source.Resolve(place, source.LocalFiles()) // it may be a file: URL
	}
	if err == nil {
		l.add(entry{key: place, from: from})
	}
	return err
}

// add lists an entry, unless another place has led to the same spreadsheet.
func (l *listing) add(e entry) {
	if !l.listed[e.key] {
		l.listed[e.key], l.entries = true, append(l.entries, e)
	}
}

func (l *listing) addPath(ctx context.Context, place string) error {
	info, err := os.Stat(place)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return l.addFile(place, info, ".")
	}
	// The separator makes the walk follow a place that is a symbolic link.
	root := filepath.Clean(place) + string(filepath.Separator)
	return filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		hidden := path != root && strings.HasPrefix(filepath.Base(path), ".")
		switch {
		case err != nil:
			l.note(err)
		case hidden && d.IsDir():
			return filepath.SkipDir
		case !hidden && !d.IsDir() && (isSpreadsheet(d.Name()) || l.opener(d.Name()) != nil):
			l.note(l.addFound(root, path))
		}
		return ctx.Err()
	})
}

// isSpreadsheet reports whether a file's name ends as a spreadsheet's does. It
// accepts .xlsb, which cannot be read, so that the file's owner is told.
func isSpreadsheet(name string) bool {
	extensions := []string{".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods"}
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// opener returns the opener for the longest ending that a file's name has, or nil.
func (l *listing) opener(name string) Opener {
	name = strings.ToLower(name)
	for i := range name {
		if open := l.opts.Openers[name[i:]]; open != nil {
			return open
		}
	}
	return nil
}

// isLockFile reports whether name is that of the file that Excel keeps beside an
// open workbook.
func isLockFile(name string) bool { return strings.HasPrefix(name, "~$") }

// addFound adds what a walk has found, if that is a file or a link to one.
func (l *listing) addFound(root, path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	folder, err := filepath.Rel(root, filepath.Dir(path))
	if err != nil {
		return err
	}
	return l.addFile(path, info, folder)
}

func (l *listing) addFile(path string, info fs.FileInfo, folder string) error {
	key, err := filepath.Abs(path)
	if err != nil || isLockFile(info.Name()) {
		return err
	}
	e := entry{key: key, from: source.File(path), file: info, open: l.opener(info.Name())}
	if folder != "." {
		e.description = "In " + strings.ReplaceAll(folder, string(filepath.Separator), ", ") + "."
	}
	l.add(e)
	return nil
}

// sameSave reports whether two looks at a path found the same file, unchanged.
func sameSave(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
