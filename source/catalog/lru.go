package catalog

import "container/list"

// A resident is something that counts against the memory budget.
type resident[T any] struct {
	name  string
	value T
	size  int64
}

// lru holds residents in the order of their last use.
type lru[T any] struct {
	order  list.List // of *resident[T], the most recent first
	byName map[string]*list.Element
	size   int64
}

// find returns the resident with a name, or nil.
func (l *lru[T]) find(name string) *resident[T] {
	if element := l.byName[name]; element != nil {
		return element.Value.(*resident[T])
	}
	return nil
}

// use is find, and makes the resident the most recent.
func (l *lru[T]) use(name string) *resident[T] {
	if element := l.byName[name]; element != nil {
		l.order.MoveToFront(element)
	}
	return l.find(name)
}

// add adds a resident under a name that is not in use.
func (l *lru[T]) add(name string, value T) *resident[T] {
	if l.byName == nil {
		l.byName = map[string]*list.Element{}
	}
	r := &resident[T]{name: name, value: value}
	l.byName[name] = l.order.PushFront(r)
	return r
}

func (l *lru[T]) resize(r *resident[T], size int64) {
	l.size += size - r.size
	r.size = size
}

func (l *lru[T]) remove(r *resident[T]) {
	l.resize(r, 0)
	l.order.Remove(l.byName[r.name])
	delete(l.byName, r.name)
}

func (l *lru[T]) oldest() *resident[T] { return l.order.Back().Value.(*resident[T]) }
