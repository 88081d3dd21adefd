// Package rank scores tables against a question, by their names and cells.
package rank

import "slices"

// bucketBits is how many of a key's bits pick its bucket. A look-up scans one
// bucket, which is a few microseconds for ten million keys.
const bucketBits = 12

// ID is a table's place in an [Index]. A removed table's is used again later.
type ID int32

type posting struct {
	id     ID
	weight float32
}

// A cell says that a table holds a key. It keeps 32 more bits of the key, so a
// false hit is a one in a million chance among ten million keys.
type cell struct {
	print uint32
	owner uint32 // the ID, then the wholeCell bit
}

// Index is an inverted index to which tables come and go, each at a cost that
// follows its own size. The zero Index is empty. Searches may run together,
// but not beside a change.
type Index struct {
	tables  []*Table // nil where removed
	names   map[string][]posting
	buckets [][]cell

	size, garbage int  // postings and cells, and those of removed tables
	removed, free []ID // removed tables before and after their postings are swept
}

// Len returns a bound on the IDs in use.
func (x *Index) Len() int { return len(x.tables) }

// Add indexes a table, which must not have been added before.
func (x *Index) Add(t *Table) ID {
	if x.names == nil {
		x.names, x.buckets = map[string][]posting{}, make([][]cell, 1<<bucketBits)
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
	if share := t.values.len >> bucketBits; share > 16 {
		for i, bucket := range x.buckets {
			x.buckets[i] = slices.Grow(bucket, share+share/8)
		}
	}
	for _, k := range t.values.slots {
		if k != 0 {
			bucket := &x.buckets[k.bucket()]
			*bucket = append(*bucket, cell{k.print(), uint32(id)<<1 | uint32(k&wholeCell)})
		}
	}
	t.size = len(t.terms) + t.values.len
	t.terms, t.values = nil, nil
	x.size += t.size
	return id
}

func (k key) bucket() int   { return int(k >> (64 - bucketBits)) }
func (k key) print() uint32 { return uint32(k >> (32 - bucketBits)) }

// Remove forgets a table. Its postings stay until a third of the index is garbage.
func (x *Index) Remove(id ID) {
	x.garbage += x.tables[id].size
	x.tables[id], x.removed = nil, append(x.removed, id)
	if 3*x.garbage >= x.size {
		x.sweep()
	}
}

func (x *Index) sweep() {
	for term, list := range x.names {
		x.names[term] = prune(list, func(p posting) bool { return x.tables[p.id] == nil })
		if len(x.names[term]) == 0 {
			delete(x.names, term)
		}
	}
	for i, bucket := range x.buckets {
		x.buckets[i] = prune(bucket, func(c cell) bool { return x.tables[c.owner>>1] == nil })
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
