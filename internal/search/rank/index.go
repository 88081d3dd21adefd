// Package rank scores tables against a question, by their names and cells.
package rank

import "slices"

const (
	// bucketBits is how many of a key's bits pick its bucket. A look-up scans
	// one bucket, which takes a few microseconds among ten million keys.
	bucketBits = 12
	// fewKeys is the most keys that an index keeps in one list. Most tenants
	// have no more, and the empty buckets would be larger than their keys.
	fewKeys = 4 << bucketBits
)

// ID identifies a table in an [Index]. The ID of a removed table is used again.
type ID int32

type posting struct {
	id     ID
	weight float32
}

// A cell records that a table holds a key. It keeps 32 bits of the key beyond
// those of the bucket, so among ten million keys one look-up in a million gives
// a false hit.
type cell struct {
	fingerprint uint32
	owner       uint32 // the ID, then the wholeCell bit
}

// A looseCell is a cell that has not been put in its bucket yet.
type looseCell struct {
	cell
	bucket uint16
}

// Index is an inverted index. Adding or removing a table takes time in
// proportion to that table's size. The zero Index is empty. Searches may run at
// the same time as each other, but not at the same time as a change.
type Index struct {
	tables  []*Table // nil where removed
	names   map[string][]posting
	series  map[hash][]ownedSeries // by prefix
	loose   []looseCell            // holds every cell until there are more than fewKeys
	buckets [][]cell

	size, garbage int  // how many entries there are, and how many of them belong to removed tables
	removed, free []ID // the IDs of removed tables, before and after their entries are swept
}

// Len returns a number that is above every ID in use.
func (x *Index) Len() int { return len(x.tables) }

// Add indexes a table, which must not have been added before.
func (x *Index) Add(t *Table) ID {
	if x.names == nil {
		x.names, x.series = map[string][]posting{}, map[hash][]ownedSeries{}
	}
	id := ID(len(x.tables))
	if n := len(x.free); n > 0 {
		id, x.free = x.free[n-1], x.free[:n-1]
		x.tables[id] = t
	} else {
		x.tables = append(x.tables, t)
	}
	for term, weight := range t.terms {
		x.names[term] = append(x.names[term], posting{id, weight})
	}
	for _, s := range t.cells.Series {
		x.series[s.Prefix] = append(x.series[s.Prefix], ownedSeries{s.First, s.Last, id})
	}
	x.addKeys(t.cells.Keys, id)
	t.size = len(t.terms) + len(t.cells.Series) + len(t.cells.Keys)
	t.terms, t.cells = nil, Cells{}
	x.size += t.size
	return id
}

func (x *Index) addKeys(keys []key, id ID) {
	if x.buckets == nil && len(x.loose)+len(keys) > fewKeys {
		x.buckets = make([][]cell, 1<<bucketBits)
		for _, c := range x.loose {
			x.buckets[c.bucket] = append(x.buckets[c.bucket], c.cell)
		}
		x.loose = nil
	}
	share := len(keys) >> bucketBits
	for _, k := range keys {
		c := cell{k.fingerprint(), uint32(id)<<1 | uint32(k&wholeCell)}
		if x.buckets == nil {
			x.loose = append(x.loose, looseCell{c, k.bucket()})
			continue
		}
		bucket := &x.buckets[k.bucket()]
		if n := len(*bucket); n == cap(*bucket) { // append would leave up to half of the bucket unused
			*bucket = append(make([]cell, 0, n+n/4+share+share/8+4), *bucket...)
		}
		*bucket = append(*bucket, c)
	}
}

func (k key) bucket() uint16      { return uint16(k >> (64 - bucketBits)) }
func (k key) fingerprint() uint32 { return uint32(k >> (32 - bucketBits)) }

// eachHolder calls visit for each table that holds k, as a whole cell (1) or as a part of one (0).
func (x *Index) eachHolder(k key, visit func(id ID, whole uint32)) {
	bucket, fingerprint := k.bucket(), k.fingerprint()
	for _, c := range x.loose {
		if c.fingerprint == fingerprint && c.bucket == bucket {
			visit(c.table(), c.owner&1)
		}
	}
	if x.buckets == nil {
		return
	}
	for _, c := range x.buckets[bucket] {
		if c.fingerprint == fingerprint {
			visit(c.table(), c.owner&1)
		}
	}
}

func (c cell) table() ID { return ID(c.owner >> 1) }

// Remove forgets a table. Its entries stay until they and those of other
// removed tables make up a third of the index.
func (x *Index) Remove(id ID) {
	x.garbage += x.tables[id].size
	x.tables[id], x.removed = nil, append(x.removed, id)
	if 3*x.garbage >= x.size {
		x.sweep()
	}
}

func (x *Index) sweep() {
	pruneAll(x.names, func(p posting) bool { return x.tables[p.id] == nil })
	pruneAll(x.series, func(s ownedSeries) bool { return x.tables[s.id] == nil })
	x.loose = prune(x.loose, func(c looseCell) bool { return x.tables[c.table()] == nil })
	for i, bucket := range x.buckets {
		x.buckets[i] = prune(bucket, func(c cell) bool { return x.tables[c.table()] == nil })
	}
	x.size, x.garbage = x.size-x.garbage, 0
	x.free, x.removed = append(x.free, x.removed...), nil
}

// prune deletes from a list, and frees the room if most of it is then unused.
func prune[T any](list []T, dead func(T) bool) []T {
	if list = slices.DeleteFunc(list, dead); 2*len(list) < cap(list) {
		return append([]T(nil), list...)
	}
	return list
}

// pruneAll prunes each list of a map, and deletes the lists that become empty.
func pruneAll[K comparable, T any](lists map[K][]T, dead func(T) bool) {
	for k, list := range lists {
		if lists[k] = prune(list, dead); len(lists[k]) == 0 {
			delete(lists, k)
		}
	}
}
