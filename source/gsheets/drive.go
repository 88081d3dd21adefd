package gsheets

import (
	"bytes"
	"context"
	"crypto/md5"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"google.golang.org/api/drive/v3"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/remote"
	"github.com/rowcall/rowcall/internal/read/grid"
)

const (
	// googleType starts the MIME type of each of Google's own kinds of item.
	googleType = "application/vnd.google-apps."
	// noRetries is the retry delay of an optional request, which is made only once.
	noRetries = -1
	// trashTimeout is how long a read that has its cells waits to hear from Drive.
	trashTimeout = 10 * time.Second
)

var errTrashed = origin.Withdrawn(origin.Errorf(origin.ErrLink, "the file is in the trash of Google Drive; its owner can restore it"))

// driveItem is what Drive says of an item, and the client that may download it.
type driveItem struct {
	*drive.File
	link    link
	service *drive.Service
}

// readFromDrive reads an uploaded file, or whatever a shortcut leads to. The
// file's content decides how it is read, and not the type that Drive gives it.
func (s *spreadsheet) readFromDrive(ctx context.Context, meter *grid.Meter) (*origin.Content, error) {
	item, err := s.resolve(ctx, meter.Limits, s.opts.RetryDelay)
	switch {
	case err != nil:
		return nil, err
	case item.MimeType == googleType+"spreadsheet":
		return s.readCells(ctx, item.link, meter)
	case item.MimeType == googleType+"folder":
		return nil, origin.Errorf(origin.ErrLink, isFolder)
	case strings.HasPrefix(item.MimeType, googleType):
		return nil, origin.Errorf(origin.ErrLink, "the link is to a Google %s and not to a spreadsheet", remote.Quote(strings.TrimPrefix(item.MimeType, googleType)))
	}
	data, err := remote.Retry(ctx, s.opts.RetryDelay, func() ([]byte, error) {
		resp, err := item.service.Files.Get(item.link.id).SupportsAllDrives(true).Context(ctx).Download()
		if err != nil {
			return nil, s.explain(err, driveAPI)
		}
		defer func() { _ = resp.Body.Close() }()
		return io.ReadAll(resp.Body)
	})
	if err != nil {
		return nil, err
	}
	// Drive's checksum may be ahead of the bytes that it sent, or behind them,
	// so the stamp is made from the bytes.
	stamp := stampOf(item.Name, fmt.Sprintf("%x", md5.Sum(data)))
	return &origin.Content{Name: item.Name, Body: io.NopCloser(bytes.NewReader(data)), Size: int64(len(data)), Stamp: stamp}, nil
}

// stamp returns the stamp of an uploaded file. For a Google Sheet, and after any
// failure, it returns "". That leads to a full read, which reports the failure.
func (s *spreadsheet) stamp(ctx context.Context) (string, error) {
	if s.isNative.Load() {
		return "", nil
	}
	if item, err := s.resolve(ctx, grid.DefaultLimits(), noRetries); err == nil && item.Md5Checksum != "" {
		return stampOf(item.Name, item.Md5Checksum), nil
	}
	return "", nil
}

// stampOf includes the file's name, because a CSV file's table is named after it.
func stampOf(name, checksum string) string { return checksum + " " + name }

// checkTrash fails if a Google Sheet is in the trash, which only Drive can say.
// A host need not allow Drive. If Drive does not answer, its last answer is used.
func (s *spreadsheet) checkTrash(ctx context.Context) error {
	if !s.lacksDrive.Load() {
		ctx, cancel := context.WithTimeout(ctx, trashTimeout)
		defer cancel()
		switch _, err := s.describe(ctx, s.link, grid.DefaultLimits(), noRetries); {
		case err == nil, errors.Is(err, errTrashed):
			s.isTrashed.Store(err != nil)
		case errors.Is(err, errSetup):
			s.lacksDrive.Store(!s.isTrashed.Load())
		}
	}
	if s.isTrashed.Load() {
		return errTrashed
	}
	return nil
}

// resolve describes the linked item or, if that is a shortcut, its target.
func (s *spreadsheet) resolve(ctx context.Context, limits grid.Limits, retryDelay time.Duration) (*driveItem, error) {
	item, err := s.describe(ctx, s.link, limits, retryDelay)
	if err != nil || item.ShortcutDetails == nil {
		return item, err
	}
	return s.describe(ctx, link{id: item.ShortcutDetails.TargetId, resourceKey: item.ShortcutDetails.TargetResourceKey}, limits, retryDelay)
}

// describe asks Drive about one item. It fails for an item in the trash, which
// Google goes on serving.
func (s *spreadsheet) describe(ctx context.Context, to link, limits grid.Limits, retryDelay time.Duration) (*driveItem, error) {
	service, err := drive.NewService(ctx, s.clientOptions(to, limits, "https://www.googleapis.com", "/drive/v3/")...)
	if err != nil {
		return nil, err
	}
	file, err := remote.Retry(ctx, retryDelay, func() (*drive.File, error) {
		file, err := service.Files.Get(to.id).SupportsAllDrives(true).
			Fields("name,mimeType,md5Checksum,trashed,shortcutDetails(targetId,targetResourceKey)").Context(ctx).Do()
		return file, s.explain(err, driveAPI)
	})
	switch {
	case err != nil:
		return nil, err
	case file == nil:
		return nil, errUnreadable
	case file.Trashed:
		return nil, errTrashed
	}
	return &driveItem{file, to, service}, nil
}
