package officecrypt

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/sha1"
	"crypto/subtle"
	"encoding/binary"
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// DecryptPackage returns the zip file of an encrypted XLSX workbook, given its
// EncryptionInfo and EncryptedPackage streams. It overwrites the second.
func DecryptPackage(ctx context.Context, info, encrypted []byte, ask Password) ([]byte, error) {
	const sizeBytes, versionBytes = 8, 8
	if len(info) < versionBytes || len(encrypted) < sizeBytes {
		return nil, errDamaged
	}
	size, data := binary.LittleEndian.Uint64(encrypted), encrypted[sizeBytes:]
	if data = data[:len(data)-len(data)%aes.BlockSize]; size > uint64(len(data)) {
		return nil, grid.Damaged("part of its workbook is missing")
	}
	var err error
	switch minor := binary.LittleEndian.Uint16(info[2:]); minor {
	case 2:
		err = decryptStandard(ctx, info, data, ask)
	case 4:
		err = decryptAgile(ctx, info[versionBytes:], data, ask)
	default:
		err = errMethod
	}
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(data[:size], []byte("PK")) {
		return nil, errDamaged
	}
	return data[:size], nil
}

// decryptStandard undoes the encryption of Excel 2007 in place (2.3.4.5 to 2.3.4.9).
func decryptStandard(ctx context.Context, info, data []byte, ask Password) error {
	const rounds = 50_000
	header, err := parseCryptoAPI(info, 2*aes.BlockSize)
	if err != nil {
		return err
	}
	if header.algorithm < algorithmAES128 || header.algorithm > algorithmAES256 || !isAESKeySize(header.keyBytes) {
		return errMethod
	}
	h := sha1.New()
	key, err := findKey(ask, func(password []byte) ([]byte, error) {
		stretched, err := stretch(ctx, h, header.salt, password, rounds)
		if err != nil {
			return nil, err
		}
		var key []byte
		for _, filler := range []byte{0x36, 0x5c} {
			block := bytes.Repeat([]byte{filler}, sha1.BlockSize)
			subtle.XORBytes(block, block, digest(h, stretched, encodeUint32(0)))
			key = append(key, digest(h, block)...)
		}
		key, plain := key[:header.keyBytes], slices.Clone(header.verifier)
		if decryptECB(key, plain); !isVerified(h, plain[:verifierSize], plain[verifierSize:]) {
			return nil, nil
		}
		return key, nil
	})
	if err == nil {
		decryptECB(key, data)
	}
	return err
}

func isAESKeySize(n int) bool { return n == 16 || n == 24 || n == 32 }

func decryptECB(key, data []byte) {
	cipher, _ := aes.NewCipher(key) // its length is valid
	for block := range slices.Chunk(data, aes.BlockSize) {
		cipher.Decrypt(block, block)
	}
}
