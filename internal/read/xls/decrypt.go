package xls

import (
	"context"
	"encoding/binary"
	"fmt"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/officecrypt"
)

// The records, besides BOF and FilePass, that are never encrypted.
const (
	recInterfaceHdr = 0x00E1
	recRRDHead      = 0x0138
	recUsrExcl      = 0x0194
	recFileLock     = 0x0195
	recRRDInfo      = 0x0196
)

// recUnknown is an id that no record has.
const recUnknown = 0xFFFF

// ErrEncrypted is what [Read] returns for a file that must go through [Decrypt] first.
var ErrEncrypted = fmt.Errorf("%w; open it, remove the password and save it again", grid.ErrPassword)

// Decrypt returns the file inside an encrypted one: the records of an XLS
// workbook, for [Read], or the zip file of an XLSX workbook.
func Decrypt(ctx context.Context, data []byte, ask officecrypt.Password) ([]byte, error) {
	if isBIFF(data) {
		return decryptRecords(ctx, data, ask)
	}
	c, err := openContainer(data)
	if err != nil {
		return nil, err
	}
	if !c.has(packageStream) {
		stream, err := c.workbook()
		if err != nil {
			return nil, err
		}
		return decryptRecords(ctx, stream, ask)
	}
	if !c.has(infoStream) { // as under rights management, which takes no password
		return nil, ErrEncrypted
	}
	info, err := c.read(infoStream)
	if err != nil {
		return nil, err
	}
	encrypted, err := c.read(packageStream)
	if err != nil {
		return nil, err
	}
	return officecrypt.DecryptPackage(ctx, info, encrypted, ask)
}

// decryptRecords returns a workbook stream as it would be with no password.
// [MS-XLS] 2.2.10 lists the bytes that are not encrypted.
func decryptRecords(ctx context.Context, stream []byte, ask officecrypt.Password) ([]byte, error) {
	r := &records{rest: stream}
	for r.id != recFilePass {
		if !r.next() {
			return nil, grid.Damaged("its workbook ends early")
		}
	}
	plain, err := officecrypt.DecryptStream(ctx, r.body, stream, ask)
	if err != nil {
		return nil, err
	}
	at := len(stream) - len(r.rest)
	copy(plain, stream[:at])
	binary.LittleEndian.PutUint16(plain[at-len(r.body)-recordHeadSize:], recUnknown) // the record stays, so that offsets hold
	for ; r.next(); at = len(stream) - len(r.rest) {
		unencrypted := 0
		switch r.id {
		case recBOF, recUsrExcl, recFileLock, recInterfaceHdr, recRRDInfo, recRRDHead:
			unencrypted = len(r.body)
		case recBoundSheet:
			unencrypted = min(len(r.body), 4) // the sheet's offset
		}
		copy(plain[at:], stream[at:][:recordHeadSize+unencrypted])
	}
	return plain[:at], nil
}
