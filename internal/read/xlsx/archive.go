package xlsx

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"strings"

	"github.com/klauspost/compress/zip"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
	"github.com/rowcall/rowcall/internal/scalar"
)

// archive is the zip file of one workbook.
type archive struct{ *xmlscan.Archive }

// notXLSX returns the error for a zip file that holds no XLSX workbook. main is
// the part that its relationships name as the document, or nil.
func (a *archive) notXLSX(main *zip.File) error {
	refuse := func(what, advice string) error {
		return fmt.Errorf("%w: the file is %s; %s", grid.ErrUnsupported, what, advice)
	}
	switch {
	case main != nil && strings.HasSuffix(xmlscan.PartKey(main.Name), ".bin"), a.Part("xl/workbook.bin") != nil:
		return refuse("an Excel binary workbook (XLSB)", "save it as XLSX or CSV")
	case a.hasFolder("word/"):
		return grid.NotAWorkbook("a Word document")
	case a.hasFolder("ppt/"):
		return grid.NotAWorkbook("a PowerPoint presentation")
	case a.hasFolder("xl/"):
		return grid.Damaged("its list of sheets is missing")
	}
	for name := range a.Names() {
		if strings.HasSuffix(name, ".iwa") || strings.HasSuffix("/"+name, "/index.zip") {
			return refuse("an Apple Numbers (or Pages or Keynote) document", "export it as XLSX or CSV")
		}
	}
	return refuse("a zip archive, not a workbook", "unpack it and give the XLSX or CSV file inside")
}

func (a *archive) hasFolder(folder string) bool {
	for name := range a.Names() {
		if strings.HasPrefix(name, folder) {
			return true
		}
	}
	return false
}

// isDamage reports whether err is the failure of one part, and not a limit or
// the end of the context, which stop the whole read.
func isDamage(err error) bool { return errors.Is(err, grid.ErrDamaged) }

// matchesChecksum reports whether a part inflates to the bytes that were written.
func matchesChecksum(part *zip.File) bool {
	inflater, err := part.Open()
	if err != nil {
		return false
	}
	defer func() { _ = inflater.Close() }()
	_, err = io.Copy(io.Discard, inflater)
	return err == nil
}

// countValues counts the </v> tags in buf, less any in its last few bytes. It
// is several times as fast as bytes.Count where they are dense.
func countValues(buf []byte) (n int64) {
	const ones, highs = scalar.EachByte, scalar.TopBits
	word := func(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
	for ; len(buf) >= 10; buf = buf[8:] {
		differs := (word(buf) ^ '/'*ones) | (word(buf[1:]) ^ 'v'*ones) | (word(buf[2:]) ^ '>'*ones)
		n += int64(bits.OnesCount64(highs &^ (differs | ((differs | highs) - ones))))
	}
	return n
}
