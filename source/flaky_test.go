package source_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowcall/rowcall/source"
)

// flakyStore is slow, and fails some of its writes: before they land, or after.
type flakyStore struct {
	conditionalStore
	mu     sync.Mutex
	random *rand.Rand // nil once it is repaired
}

func (f *flakyStore) roll() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.random == nil {
		return 9
	}
	return f.random.IntN(10)
}

func (f *flakyStore) PutIf(ctx context.Context, name string, data, prefix []byte) error {
	time.Sleep(time.Duration(f.roll()) * 50 * time.Millisecond)
	outcome := f.roll()
	if outcome == 0 {
		return errors.New("the request was lost")
	}
	err := f.conditionalStore.PutIf(ctx, name, data, prefix)
	if outcome == 1 {
		return errors.New("the reply was lost")
	}
	return err
}

// TestWritersOnAFlakyStore has three replicas upload at once.
func TestWritersOnAFlakyStore(t *testing.T) {
	for seed := range uint64(3) {
		synctest.Test(t, func(t *testing.T) {
			store := &flakyStore{conditionalStore: conditionalStore{&memoryStore{}}}
			opts := &source.Options{Store: store, Key: "stock"}
			replicas := []*source.Source{openSource(t, upload(0), opts), openSource(t, source.Stored(), opts), openSource(t, source.Stored(), opts)}
			store.random = rand.New(rand.NewPCG(seed, 0))

			var contents sync.Map
			look := func(s *source.Source) (version int) {
				d, err := s.Dataset(t.Context())
				if err != nil {
					t.Error(err)
					return 0
				}
				version, count := d.Info().Version, d.Table("Stock").Column("Count").Value(0).String()
				if first, _ := contents.LoadOrStore(version, count); first != count && version != 0 {
					t.Errorf("seed %d: version %d has both %s and %s", seed, version, first, count)
				}
				return version
			}
			var writers sync.WaitGroup
			for i, s := range replicas {
				writers.Go(func() {
					acknowledged := 0
					for n := range 30 {
						err := s.Replace(t.Context(), upload(100*(i+1)+n))
						switch version := look(s); {
						case err == nil && version <= acknowledged:
							t.Errorf("seed %d: version %d came after %d", seed, version, acknowledged)
						case err == nil:
							acknowledged = version
						case !errors.Is(err, source.ErrNotSaved) && !errors.Is(err, source.ErrSuperseded):
							t.Errorf("seed %d: %v", seed, err)
						}
						time.Sleep(time.Duration(store.roll()) * 200 * time.Millisecond)
					}
				})
			}
			writers.Wait()

			store.mu.Lock()
			store.random = nil
			store.mu.Unlock()
			time.Sleep(time.Hour)
			want := look(openSource(t, source.Stored(), opts))
			for _, s := range replicas {
				if got := look(s); got != want || s.Status().SaveErr != nil {
					t.Errorf("seed %d: the store has version %d, and a replica %+v", seed, want, s.Status())
				}
			}
		})
	}
}
