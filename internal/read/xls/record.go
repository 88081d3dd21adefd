package xls

import "encoding/binary"

// The records that are read, as [MS-XLS] names them.
const (
	recFormula    = 0x0006
	recEOF        = 0x000A
	recDate1904   = 0x0022
	recFilePass   = 0x002F
	recContinue   = 0x003C
	recCodePage   = 0x0042
	recColInfo    = 0x007D
	recBoundSheet = 0x0085
	recMulRK      = 0x00BD
	recRString    = 0x00D6
	recXF         = 0x00E0
	recMergeCells = 0x00E5
	recSST        = 0x00FC
	recLabelSST   = 0x00FD
	recNumber     = 0x0203
	recLabel      = 0x0204
	recBoolErr    = 0x0205
	recFormula3   = 0x0206 // older numbers of Formula, which some libraries still write
	recFormula4   = 0x0406
	recString     = 0x0207
	recArray      = 0x0221
	recTable      = 0x0236
	recRK         = 0x027E
	recFormat     = 0x041E
	recShrFmla    = 0x04BC
	recBOF        = 0x0809
)

// The kinds of content that a BOF record may start.
const (
	kindGlobals   = 0x0005
	kindWorksheet = 0x0010
	kindChart     = 0x0020
	kindMacros    = 0x0040
	kindWorkspace = 0x0100
)

// recordHeadSize is the size of the id and the length that start each record.
const recordHeadSize = 4

// records walks a run of BIFF records.
type records struct {
	id   int
	body []byte
	rest []byte
}

// next moves to the next record, and reports whether there is a whole one.
func (r *records) next() bool {
	if len(r.rest) < recordHeadSize {
		return false
	}
	end := recordHeadSize + u16(r.rest, 2)
	if end > len(r.rest) {
		return false
	}
	r.id, r.body, r.rest = u16(r.rest, 0), r.rest[recordHeadSize:end], r.rest[end:]
	return true
}

// take moves to the next record if it has that id.
func (r *records) take(id int) bool {
	return len(r.rest) >= recordHeadSize && u16(r.rest, 0) == id && r.next()
}

// more reports whether the body has anything left, going on into Continue records.
func (r *records) more() bool {
	for len(r.body) == 0 {
		if !r.take(recContinue) {
			return false
		}
	}
	return true
}

// integer takes an unsigned number of size bytes off the body.
func (r *records) integer(size int) (n int, ok bool) {
	for i := range size {
		if !r.more() {
			return 0, false
		}
		n, r.body = n|int(r.body[0])<<(8*i), r.body[1:]
	}
	return n, true
}

// skip takes n bytes off the body, or all that is left.
func (r *records) skip(n int) {
	for n > 0 && r.more() {
		size := min(n, len(r.body))
		n, r.body = n-size, r.body[size:]
	}
}

func u16(b []byte, at int) int { return int(binary.LittleEndian.Uint16(b[at:])) }

func u32(b []byte, at int) uint32 { return binary.LittleEndian.Uint32(b[at:]) }
