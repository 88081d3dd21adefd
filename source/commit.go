package source

import (
	"context"
	"errors"
	"time"

	"github.com/rowcall/rowcall/internal/fetch/stored"
)

// A commit is one attempt to make a version the stored one. It decides between
// that version and whatever other writers have stored meanwhile.
type commit struct {
	*Source
	next   *version
	retry  bool           // whether an earlier attempt failed
	maxAge time.Duration  // of the source
	known  *stored.Record // the last record that was read, or nil
}

// run returns the version that the source should serve from now on. If it returns
// both a version and an error, the version is another writer's. With [ErrDeleted],
// and with any error that is worth a retry, it returns no version.
func (c *commit) run(ctx context.Context) (*version, error) {
	if c.next.cause == replaced || c.next.cause == readAgain {
		c.known = c.next.base
	}
	for {
		current, err := c.storage.read(ctx, c.known)
		if err != nil {
			return nil, err
		}
		c.known = current
		if v, err := c.yield(ctx, current); v != nil || err != nil {
			return v, err
		}
		if v, err := c.write(ctx, current); !errors.Is(err, ErrConflict) {
			return v, err
		}
	}
}

// yield decides whether the version must give way to the current record. If so, it
// returns the results for run. Otherwise it returns neither a version nor an error.
func (c *commit) yield(ctx context.Context, current *stored.Record) (*version, error) {
	next := c.next
	overtaken := c.isOvertakenBy(current)
	isUpload := next.Uploaded || next.cause == replaced
	sameReading := current.Dataset != nil && current.Origin == next.Origin && current.Options == next.Options
	switch {
	case c.wasDeleted(current):
		return nil, ErrDeleted
	case overtaken && (next.cause == readAgain || isReplacementOf(&current.Header, next) && !isUpload):
		return c.takeStored(ctx, current, next)
	case overtaken && isUpload && c.retry:
		return c.giveWay(ctx, current, ErrSuperseded)
	case next.cause == replaced && (overtaken || next.base == nil):
		// It was checked against another version than the one that it replaces.
		if current.Dataset == nil || sameTables(current.Dataset, next.dataset) {
			break
		}
		if err := c.vet(ctx, current.Dataset, next); err != nil {
			return c.giveWay(ctx, current, err)
		}
	case !overtaken || isUpload:
	case sameReading && current.Checked.After(next.Checked): // The other writer read the origin later.
		return versionIn(current), nil
	case !sameReading && next.cause == foundUnchanged: // Two writers with different options would overwrite each other for ever.
		kept := *next
		kept.cause = restored
		return &kept, nil
	}
	return nil, nil
}

// isOvertakenBy reports whether another writer saved a record's tables after the
// version was begun.
func (c *commit) isOvertakenBy(current *stored.Record) bool {
	switch next := c.next; {
	case current.Update == "" || c.storage.wrote(current):
		return false
	case next.base != nil:
		return current.Update != next.base.Update
	case next.Remote || next.Uploaded || next.cause == replaced:
		return current.Checked.After(c.storage.opened)
	default:
		return current.Checked.After(c.storage.opened) || current.Replacement && isReplacementOf(&current.Header, next) && outlives(current, next)
	}
}

// isReplacementOf reports whether a record holds an upload, or another file that
// has replaced the version's origin.
func isReplacementOf(record *stored.Header, v *version) bool {
	return record.Uploaded || record.Replacement && record.Origin != v.Origin
}

// wasDeleted reports whether the source has been deleted since the version was begun.
func (c *commit) wasDeleted(current *stored.Record) bool {
	if c.next.base == nil {
		return current.Deleted.After(c.storage.opened)
	}
	return current.Generation > c.next.base.Generation
}

// giveWay returns the other writer's version, along with the reason why it is kept.
func (c *commit) giveWay(ctx context.Context, current *stored.Record, reason error) (*version, error) {
	v, err := c.takeStored(ctx, current, c.next)
	if err != nil {
		return nil, err
	}
	return v, reason
}

// write replaces the current record, unless that says the same already.
func (c *commit) write(ctx context.Context, current *stored.Record) (*version, error) {
	record := c.successor(current)
	if record.Version == current.Version && !c.addsTo(current, record) {
		record = current.Without(stored.Dataset)
		record.Dataset = c.next.numbered(current.Version).dataset
		if err := c.heartbeat(ctx, record); err != nil {
			return nil, err
		}
	} else {
		if complete := c.storage.Complete; complete != nil {
			if err := complete(ctx, current, record); err != nil {
				return nil, err
			}
		}
		if err := c.storage.Write(ctx, current, record); err != nil {
			return nil, err
		}
	}
	saved := versionIn(record.Without(stored.Whole &^ stored.Dataset))
	saved.Stamp, saved.Checked = c.next.Stamp, c.next.Checked
	return saved, nil
}

// successor returns the record that holds the version and follows the current one.
func (c *commit) successor(current *stored.Record) *stored.Record {
	next := c.next
	r := &stored.Record{Header: next.Header, Upload: next.upload}
	r.Update, r.Generation, r.MaxAge = c.storage.newUpdate(), current.Generation, c.maxAge
	if next.base != nil { // The record may have been lost or damaged since.
		r.Generation = max(r.Generation, next.base.Generation)
	}
	if next.number() <= current.Version && sameTables(current.Dataset, next.dataset) {
		r.Version, r.Loaded = current.Version, current.Loaded
	} else {
		r.Version = max(current.Version+1, next.number())
	}
	r.Dataset = next.numbered(r.Version).dataset
	if next.Uploaded || next.cause == readAgain {
		r.MaxAge = next.MaxAge
	}
	switch next.cause {
	case foundUnchanged: // The source no longer has the bytes of a replacement.
		r.Replacement = r.Replacement && next.Uploaded
	case replaced:
		r.Replacement = true
		switch {
		case current.Uploaded || current.Replacement:
			r.ReplacedDigest = current.ReplacedDigest
		case r.ReplacedDigest == "":
			r.ReplacedDigest = current.Digest
		}
	}
	return r
}

// addsTo reports whether a record with the same tables as the current one is
// worth writing all the same.
func (c *commit) addsTo(current, next *stored.Record) bool {
	if current.Origin != next.Origin || current.Options != next.Options || current.Uploaded != next.Uploaded || next.Replacement && !current.Replacement {
		return true
	}
	if current.HasUpload() && next.Upload == nil && current.Digest == next.Digest {
		return false // The record would lose the file's bytes.
	}
	// One file may have another stamp on each machine, so a stamp counts only if the file was read.
	return c.next.cause != foundUnchanged && (current.Stamp != next.Stamp || current.Digest != next.Digest || isOutdated(current)) ||
		current.MaxAge != next.MaxAge
}

// heartbeat tells replicas, now and then, that the origin still holds the record's tables.
func (c *commit) heartbeat(ctx context.Context, record *stored.Record) error {
	checked, period := c.next.Checked, heartbeatPeriod(record.MaxAge)/2
	if record.MaxAge == 0 || checked.Sub(record.Checked) < period || checked.Sub(c.storage.lastHeartbeat) < period {
		return nil
	}
	if err := c.storage.WriteHeartbeat(ctx, record, checked); err != nil {
		return err
	}
	c.storage.lastHeartbeat = checked
	return nil
}
