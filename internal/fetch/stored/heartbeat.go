package stored

import (
	"context"
	"encoding/json"
	"io"
	"time"
)

// A heartbeat says that a writer has found the origin unchanged, which is
// cheaper than writing the record again.
type heartbeat struct {
	// Checksum is the one in the preamble of the record that the heartbeat is for.
	Checksum uint64    `json:"checksum,string"`
	Checked  time.Time `json:"checked"`
}

// heartbeatName is part of the stored format.
func (o *Object) heartbeatName() string { return o.Name + ".pulse" }

func (r *Record) checksum() uint64 { return little.Uint64(r.tag[24:]) }

// LastChecked returns when the origin was last seen to hold a record's tables.
// It ignores a heartbeat that cannot be read, so the tables only seem older.
func (o *Object) LastChecked(ctx context.Context, r *Record) time.Time {
	if r.MaxAge == 0 {
		return r.Checked
	}
	beat, err := Get(ctx, o.Store, o.heartbeatName(), func(_ context.Context, body io.Reader) (beat heartbeat, err error) {
		err = json.NewDecoder(io.LimitReader(body, 4096)).Decode(&beat)
		return beat, err
	})
	if err == nil && beat.Checksum == r.checksum() && beat.Checked.After(r.Checked) {
		return beat.Checked
	}
	return r.Checked
}

// WriteHeartbeat notes when the origin was seen to hold a record's tables.
func (o *Object) WriteHeartbeat(ctx context.Context, r *Record, checked time.Time) error {
	data, err := json.Marshal(heartbeat{r.checksum(), checked})
	if err != nil {
		return err
	}
	return Do(ctx, func(ctx context.Context) error { return o.Put(ctx, o.heartbeatName(), data) })
}
