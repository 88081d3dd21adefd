package lenient

import (
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Cut takes the field with this key out of a call's arguments. It returns the
// field as a name, and the other arguments for another decoder to read.
func Cut(args []byte, key string) (name string, rest []byte, err error) {
	root := Parse(args)
	root.unwrap()
	found := false
	for link := &root.first; root.kind == '{' && *link != nil; {
		field := *link
		if suggest.Find(field.key, []string{key}) < 0 {
			link = &field.next
			continue
		}
		if field.key = key; found {
			field.Fail(tool.InvalidQuery, givenTwice, key)
		}
		name, found, *link = field.Name(), true, field.next
	}
	return name, root.appendJSON(make([]byte, 0, len(args))), root.Err()
}

func (v *Value) appendJSON(dst []byte) []byte {
	switch v.kind {
	case 'n':
		return append(dst, "null"...)
	case '"':
		return toolspec.Quote(dst, v.text)
	case '[', '{':
		dst = append(dst, byte(v.kind))
		for item := v.first; item != nil; item = item.next {
			if v.kind == '{' {
				dst = append(toolspec.Quote(dst, item.key), ':')
			}
			if dst = item.appendJSON(dst); item.next != nil {
				dst = append(dst, ',')
			}
		}
		return append(dst, byte(v.kind)+']'-'[') // in ASCII, both closers follow at this distance
	}
	return append(dst, v.text...)
}
