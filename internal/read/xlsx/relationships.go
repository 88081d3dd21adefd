package xlsx

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"strings"

	"github.com/klauspost/compress/zip"

	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// relationship is a link from one part to another, which is nil if it is missing.
type relationship struct {
	id   string
	kind string // the last word of its type, which Strict files share
	part *zip.File
}

type relationships []relationship

func (r relationships) first(kind string) *zip.File {
	for _, link := range r {
		if link.kind == kind {
			return link.part
		}
	}
	return nil
}

// relationships returns the links of the named part, or those of the whole file
// if the name is empty.
func (a *archive) relationships(ctx context.Context, from string) (links relationships, err error) {
	folder, name := path.Split(xmlscan.PartKey(from))
	err = a.Parse(ctx, a.Part(folder+"_rels/"+name+".rels"), func(s *xmlscan.Scanner) error {
		for depth := s.Inside(); s.Within(depth); {
			if len(links) == xmlscan.MaxListed {
				return s.Damaged("lists too many parts")
			}
			target := strings.ReplaceAll(attribute(s, "Target"), `\`, "/")
			if !path.IsAbs(target) {
				target = folder + target
			}
			target = path.Clean(target)
			unescaped, _ := url.PathUnescape(target)
			kind := attribute(s, "Type")
			links = append(links, relationship{attribute(s, "Id"), kind[strings.LastIndexByte(kind, '/')+1:], cmp.Or(a.Part(target), a.Part(unescaped))})
		}
		return nil
	})
	return links, err
}
