package gsheets

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	"google.golang.org/api/option"
	"google.golang.org/api/sheets/v4"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/remote"
	"github.com/rowcall/rowcall/internal/read/grid"
)

const (
	// maxHalvings keeps an outage from making pages so small that one read uses up the quota.
	maxHalvings = 4
	// quickReply is the longest that a reply may take for pages to double again.
	quickReply = 30 * time.Second
)

// spreadsheet is the origin behind one link, and what its reads have learned.
type spreadsheet struct {
	*Connection
	link link
	// halvings is how many times timeouts have halved the size of a page.
	halvings atomic.Int32
	// confirmed is the digest of the last read that no edit interrupted.
	confirmed atomic.Uint64
	// isNative says that the link leads to a Google Sheet, and not to an uploaded file.
	isNative atomic.Bool
	// isTrashed is Drive's last answer on whether that sheet is in the trash.
	isTrashed atomic.Bool
	// lacksDrive says that the host has not enabled Drive, or lacks its scope.
	lacksDrive atomic.Bool
}

// fetch asks Sheets first, so that a host which has enabled only that API, or
// has only that scope, can read every Google Sheet.
func (s *spreadsheet) fetch(ctx context.Context, meter *grid.Meter) (*origin.Content, error) {
	content, err := s.readCells(ctx, s.link, meter)
	if err == nil {
		s.isNative.Store(true)
		if err := s.checkTrash(ctx); err != nil {
			return nil, err
		}
		return content, nil
	}
	notNative := errors.Is(err, errNotNative)
	if !notNative && (!s.link.drive || !errors.Is(err, origin.ErrLink)) {
		return nil, err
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

// readCells reads a Google Sheet, and starts over if an edit interrupts the read.
func (s *spreadsheet) readCells(ctx context.Context, to link, meter *grid.Meter) (*origin.Content, error) {
	service, err := sheets.NewService(ctx, s.clientOptions(to, meter.Limits, "https://sheets.googleapis.com", "/")...)
	if err != nil {
		return nil, err
	}
	var timedOut, valuesDrift bool
	return remote.Retry(ctx, s.opts.RetryDelay, func() (*origin.Content, error) {
		// Each attempt counts its cells from zero.
		r := &reading{spreadsheet: s, service: service, id: to.id, valuesDrift: valuesDrift, meter: &grid.Meter{Limits: meter.Limits, Progress: meter.Progress}}
		content, err := r.read(ctx)
		valuesDrift = r.valuesDrift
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
		if _, project := c.accountAndProject(); project != "" {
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
