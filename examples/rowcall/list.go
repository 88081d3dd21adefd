package main

import (
	"context"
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
	// description names the subfolders that it is in, which may be all that
	// tells 2025/sales.csv from 2026/sales.csv.
	description string
}

// listing is what some files, folders and links hold.
type listing struct {
	services services
	entries  []entry
	faults   []error
}

// list returns the spreadsheets at some places, and why it could not look in others.
func list(ctx context.Context, via services, places []string) ([]entry, []error) {
	l := listing{services: via}
	for _, place := range places {
		l.note(l.addPlace(ctx, place))
	}
	return l.entries, l.faults
}

func (l *listing) note(fault error) {
	if fault != nil {
		l.faults = append(l.faults, fault)
	}
}

func (l *listing) addPlace(ctx context.Context, place string) error {
	if l.services.isLink(place) {
		from, err := l.services.resolve(place)
		if err == nil {
			l.entries = append(l.entries, entry{key: place, from: from})
		}
		return err
	}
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
		case !hidden && !d.IsDir() && isSpreadsheet(d.Name()):
			l.note(l.addFound(root, path))
		}
		return ctx.Err()
	})
}

// isSpreadsheet includes formats that cannot be read, so that their owner is
// told.
func isSpreadsheet(name string) bool {
	extensions := []string{".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods"}
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// isLockFile knows the file that Excel keeps beside an open workbook.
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
	e := entry{key: key, from: source.File(path), file: info}
	if folder != "." {
		e.description = "In " + strings.ReplaceAll(folder, string(filepath.Separator), ", ") + "."
	}
	l.entries = append(l.entries, e)
	return nil
}
