package onedrive

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/remote"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// file is one drive item.
type file struct {
	*Connection
	url string
}

// item is what Graph says of a drive item.
type item struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Size     int64     `json:"size"`
	ETag     string    `json:"eTag"`
	CTag     string    `json:"cTag"`
	Modified string    `json:"lastModifiedDateTime"`
	Folder   *struct{} `json:"folder"`
	Malware  *struct{} `json:"malware"`
}

// downloadLag is how long after an edit a download may still give the content
// from before it. Microsoft states no figure.
const downloadLag = 10 * time.Minute

// stamp joins every field that shows a change, since each of them has been seen
// to miss an edit. It is empty soon after an edit, when a download may still
// give the old content, which must not be kept under the new stamp.
func (i *item) stamp() string {
	modified, _ := time.Parse(time.RFC3339, i.Modified)
	if i.ETag == "" && i.CTag == "" || time.Since(modified).Abs() < downloadLag {
		return ""
	}
	return fmt.Sprintf("%q %q %q %q %q %d", i.ID, i.Name, i.ETag, i.CTag, i.Modified, i.Size)
}

func (f *file) stamp(ctx context.Context) (string, error) {
	it, err := f.item(ctx)
	if err != nil {
		return "", err
	}
	return it.stamp(), nil
}

// fetch reads the item before its content, so that an edit between the two
// leaves an old stamp, and the next check downloads again.
func (f *file) fetch(ctx context.Context, meter *grid.Meter) (*origin.Content, error) {
	it, err := f.item(ctx)
	if err != nil {
		return nil, err
	}
	stamp := it.stamp()
	data, err := remote.Retry(ctx, f.opts.RetryDelay, func() ([]byte, error) {
		data, err := f.get(ctx, "/content", meter.Limits)
		return data, explain(err, true)
	})
	if err != nil {
		return nil, err
	}
	if err := checkDownload(it, data); err != nil {
		return nil, err
	}
	return &origin.Content{Name: it.Name, Body: io.NopCloser(bytes.NewReader(data)), Size: int64(len(data)), Stamp: stamp}, nil
}

func (f *file) item(ctx context.Context) (*item, error) {
	return remote.Retry(ctx, f.opts.RetryDelay, func() (*item, error) {
		body, err := f.get(ctx, "", grid.DefaultLimits())
		if err != nil {
			return nil, explain(err, false)
		}
		var it item
		switch {
		case json.Unmarshal(body, &it) != nil || it.ID == "":
			return nil, remote.Transient(origin.Errorf(origin.ErrUnavailable, "the reply from Microsoft Graph describes no file; a proxy may be in the way"))
		case it.Folder != nil:
			return nil, origin.Errorf(origin.ErrLink, "the link is to a folder; open the workbook and use Share > Copy link")
		case it.Malware != nil:
			return nil, errMalware()
		}
		return &it, nil
	})
}

func (f *file) get(ctx context.Context, suffix string, limits grid.Limits) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, f.url+suffix, nil)
	if err != nil {
		return nil, errors.New("onedrive.Options.Endpoint is not a URL")
	}
	req.Header.Set("User-Agent", "ISV|rowcall|rowcall/1")
	req.Header.Set("Prefer", "redeemSharingLinkIfNecessary") // for this request only
	return (&remote.Transport{Base: f.opts.Transport, Tokens: f.tokens, Limits: limits}).Get(req)
}

// checkDownload refuses a notice that came in place of the file, which would
// otherwise read as a small CSV. SharePoint rewrites Office files, so only the
// size of a text file says anything.
func checkDownload(it *item, data []byte) error {
	var genuine bool
	switch strings.ToLower(path.Ext(it.Name)) {
	case ".xlsx", ".xlsm":
		genuine = bytes.HasPrefix(data, []byte("PK")) || bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0"))
	default:
		genuine = !bytes.HasPrefix(data, []byte(`{"error"`))
	}
	if genuine || int64(len(data)) == it.Size {
		return nil
	}
	return origin.Errorf(origin.ErrDenied, "what arrived for %s is not the file; it may be flagged as malware, or held back by a sensitivity label", remote.Quote(it.Name))
}
