package xlsx

import (
	"context"
	"fmt"
	"strconv"

	"github.com/klauspost/compress/zip"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// readShared reads the shared strings from their part, which may be nil. After
// an error, it returns none of them.
func readShared(ctx context.Context, a *archive, part *zip.File) (*grid.SharedTexts, error) {
	if part == nil {
		return nil, nil
	}
	var shared *grid.SharedTexts
	err := a.Scan(ctx, part, func(s *xmlscan.Scanner) error {
		count, _ := strconv.ParseUint(string(s.Raw("uniqueCount")), 10, 63)
		if err := a.Meter.CheckCells(int64(count)); err != nil {
			return fmt.Errorf("its table of texts claims %d entries: %w", count, err)
		}
		// The count may be wrong, but each string takes at least a byte of the file.
		shared = grid.NewSharedTexts(int(min(count, part.CompressedSize64, 1<<22)), a.Meter.Limits)
		for depth := s.Inside(); ; {
			for s.Depth == depth && xmlscan.Has(s.Buf, s.Pos, "<si>") {
				text, end := plainText(s, s.Pos+len("<si>"))
				if end < 0 || !xmlscan.Has(s.Buf, end, "</si>") {
					break
				}
				if err := shared.Add(text); err != nil {
					return err
				}
				s.Pos = end + len("</si>")
			}
			if !s.Within(depth) {
				return nil
			}
			if s.Is("si") {
				richText(s)
				if err := shared.Add(s.Text); err != nil {
					return err
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return shared, nil
}
