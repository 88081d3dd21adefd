package gsheets

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/api/drive/v3"
	"google.golang.org/api/option"
	"google.golang.org/api/sheets/v4"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/remote"
	"github.com/rowcall/rowcall/internal/read/grid"
)

const (
	// maxHalvings keeps an outage from making pages so small that one read uses up the quota.
	maxHalvings = 4
	// quickReply is a time within which a page could safely be twice as large.
	quickReply = 30 * time.Second
)

// spreadsheet is one origin.
type spreadsheet struct {
	*Connection
	link link
	// halvings is how many times timeouts have halved the size of a page.
	halvings atomic.Int32
	// confirmed is the digest of the last read that was shown to be whole.
	confirmed atomic.Uint64
}

// fetch asks Sheets first, so that a host which has enabled only that API, or
// has only that scope, never meets Drive.
func (s *spreadsheet) fetch(ctx context.Context, meter *grid.Meter) (*origin.Content, error) {
	content, err := s.readCells(ctx, s.link, meter)
	notNative := errors.Is(err, errNotNative)
	if !notNative && (!s.link.drive || !errors.Is(err, origin.ErrLink)) {
		return content, err
	}
	content, driveErr := s.readFromDrive(ctx, meter)
	switch {
	case !errors.Is(driveErr, errSetup):
		return content, driveErr
	case notNative:
		return nil, origin.Errorf(origin.ErrDenied,
			"this is a file in Drive and not a Google Sheet; open it and choose File > Save as Google Sheets, or allow Drive: %w", driveErr)
	}
	return nil, err
}

// readFromDrive reads an uploaded file, or whatever a shortcut leads to. Drive's
// version can lag an edit by minutes, so it is not used to skip a download.
func (s *spreadsheet) readFromDrive(ctx context.Context, meter *grid.Meter) (*origin.Content, error) {
	const native = "application/vnd.google-apps."
	to := s.link
	file, service, err := s.describe(ctx, to, meter.Limits)
	if err == nil && file.ShortcutDetails != nil {
		to = link{id: file.ShortcutDetails.TargetId, resourceKey: file.ShortcutDetails.TargetResourceKey}
		file, service, err = s.describe(ctx, to, meter.Limits)
	}
	switch {
	case err != nil:
		return nil, err
	case file.MimeType == native+"spreadsheet":
		return s.readCells(ctx, to, meter)
	case file.MimeType == native+"folder":
		return nil, origin.Errorf(origin.ErrLink, isFolder)
	case strings.HasPrefix(file.MimeType, native):
		return nil, origin.Errorf(origin.ErrLink, "the link is to a Google %s and not to a spreadsheet", remote.Quote(strings.TrimPrefix(file.MimeType, native)))
	}
	data, err := remote.Retry(ctx, s.opts.RetryDelay, func() ([]byte, error) {
		resp, err := service.Files.Get(to.id).SupportsAllDrives(true).Context(ctx).Download()
		if err != nil {
			return nil, s.explain(err, driveAPI)
		}
		defer func() { _ = resp.Body.Close() }()
		return io.ReadAll(resp.Body)
	})
	if err != nil {
		return nil, err
	}
	return &origin.Content{Name: file.Name, Body: io.NopCloser(bytes.NewReader(data)), Size: int64(len(data))}, nil
}

func (s *spreadsheet) describe(ctx context.Context, to link, limits grid.Limits) (*drive.File, *drive.Service, error) {
	service, err := drive.NewService(ctx, s.clientOptions(to, limits, "https://www.googleapis.com", "/drive/v3/")...)
	if err != nil {
		return nil, nil, err
	}
	file, err := remote.Retry(ctx, s.opts.RetryDelay, func() (*drive.File, error) {
		file, err := service.Files.Get(to.id).SupportsAllDrives(true).
			Fields("name,mimeType,shortcutDetails(targetId,targetResourceKey)").Context(ctx).Do()
		return file, s.explain(err, driveAPI)
	})
	return file, service, err
}

// readCells reads a native spreadsheet, from the start again if it was torn.
func (s *spreadsheet) readCells(ctx context.Context, to link, meter *grid.Meter) (*origin.Content, error) {
	service, err := sheets.NewService(ctx, s.clientOptions(to, meter.Limits, "https://sheets.googleapis.com", "/")...)
	if err != nil {
		return nil, err
	}
	var timedOut, restless bool
	return remote.Retry(ctx, s.opts.RetryDelay, func() (*origin.Content, error) {
		// Each attempt counts its cells from zero.
		r := &reading{spreadsheet: s, service: service, id: to.id, restless: restless, meter: &grid.Meter{Limits: meter.Limits, Progress: meter.Progress}}
		content, err := r.read(ctx)
		restless = r.restless
		switch {
		case errors.Is(err, errTimeout):
			timedOut = true
			s.halvings.Store(min(s.halvings.Load()+1, maxHalvings))
			return nil, remote.Transient(err)
		case errors.Is(err, origin.ErrChanging):
			return nil, remote.Transient(err)
		case err == nil && !timedOut && r.slowest < quickReply:
			s.halvings.Store(max(s.halvings.Load()-1, 0))
		}
		return content, err
	})
}

// clientOptions gives a generated client our transport, so that it looks for
// no credentials of its own.
func (c *Connection) clientOptions(to link, limits grid.Limits, host, path string) []option.ClientOption {
	transport := &remote.Transport{Base: c.opts.Transport, Tokens: c.tokens, Limits: limits, Header: func(h http.Header) {
		if _, project := c.identity(); project != "" {
			h.Set("X-Goog-User-Project", project)
		}
		if to.resourceKey != "" {
			h.Set("X-Goog-Drive-Resource-Keys", to.id+"/"+to.resourceKey)
		}
		// Google compresses a reply only for an agent that has this word.
		h.Set("User-Agent", h.Get("User-Agent")+" rowcall (gzip)")
	}}
	return []option.ClientOption{
		option.WithHTTPClient(&http.Client{Transport: transport}),
		option.WithEndpoint(cmp.Or(c.opts.Endpoint, host) + path),
	}
}
