package blobstore

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"gocloud.dev/blob"
)

// A revision keeps an object, and with it its number, until there are
// keptRevisions later ones and the last of those is keptFor younger. Both are
// part of the stored format: all writers must agree on them.
const (
	keptRevisions = 8
	keptFor       = time.Minute
)

// A revision is one object of a name. Revision 0 has the name itself as its key,
// and is what an unconditional write makes.
type revision struct {
	key    string
	number uint64
	size   int64
	tag    string
	// written is by the service's clock.
	written time.Time
}

func revisionKey(name string, number uint64) string { return fmt.Sprintf("%s-%020d", name, number) }

// revisions is those of one name, in ascending order. The last has the name's data.
type revisions []revision

// last returns the zero revision if there is none.
func (all revisions) last() revision {
	if len(all) == 0 {
		return revision{}
	}
	return all[len(all)-1]
}

func (s *Store) revisions(ctx context.Context, name string) (revisions, error) {
	byName, err := s.list(ctx, name)
	return byName[name], err
}

// list returns the revisions of each name that starts with prefix.
func (s *Store) list(ctx context.Context, prefix string) (map[string]revisions, error) {
	byName := map[string]revisions{}
	for objects := s.bucket.List(&blob.ListOptions{Prefix: prefix}); ; {
		object, err := objects.Next(ctx)
		if err == io.EOF { //nolint:errorlint // A wrapped io.EOF tells of a lost connection.
			break
		}
		if err != nil {
			return nil, err
		}
		name, digits, numbered := strings.Cut(object.Key, "-")
		r := revision{key: object.Key, size: object.Size, tag: digits, written: object.ModTime}
		if !numbered {
			r.tag = fmt.Sprintf("%x", object.MD5)
		} else if r.number, err = strconv.ParseUint(digits, 10, 64); err != nil {
			continue // It is not the store's.
		}
		byName[name] = append(byName[name], r)
	}
	for _, all := range byName {
		slices.SortFunc(all, func(a, b revision) int { return cmp.Compare(a.number, b.number) })
	}
	return byName, nil
}
