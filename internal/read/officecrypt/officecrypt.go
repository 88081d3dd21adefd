// Package officecrypt decrypts workbooks that need a password to open. Section
// numbers refer to Microsoft's [MS-OFFCRYPTO]. No error holds a password.
package officecrypt

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"hash"
	"unicode/utf16"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// Password asks for a workbook's password, and returns "" if there is none. It
// is called only if Excel's default password does not open the workbook.
type Password func() (string, error)

// defaultPassword is the one with which Excel encrypts a workbook that is only
// protected against changes. Excel opens such a workbook without asking.
const defaultPassword = "VelvetSweatshop"

var (
	errDamaged = grid.Damaged("its encryption header is broken")
	errMethod  = fmt.Errorf("%w, by a method that is not supported; open it, and save it as XLSX with a password or without", grid.ErrPassword)
)

// findKey returns the key of the first password that fits. Try takes a password
// as UTF-16, and returns nil if it is wrong.
func findKey(ask Password, try func(password []byte) ([]byte, error)) ([]byte, error) {
	if key, err := try(encodeUTF16(defaultPassword)); key != nil || err != nil {
		return key, err
	}
	password, err := ask()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", grid.ErrPassword, err)
	}
	if password == "" {
		return nil, fmt.Errorf("%w; give the password with Options.Password, or save a copy without one", grid.ErrPassword)
	}
	if key, err := try(encodeUTF16(password)); key != nil || err != nil {
		return key, err
	}
	return nil, fmt.Errorf("%w, and the password that was given is wrong", grid.ErrPassword)
}

func encodeUTF16(text string) (encoded []byte) {
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = binary.LittleEndian.AppendUint16(encoded, unit)
	}
	return encoded
}

// digest returns the hash of the parts, one after another.
func digest(h hash.Hash, parts ...[]byte) []byte {
	h.Reset()
	for _, part := range parts {
		h.Write(part)
	}
	return h.Sum(nil)
}

func encodeUint32(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }

// stretch hashes a salted password over and over (2.3.4.7 and 2.3.4.11).
func stretch(ctx context.Context, h hash.Hash, salt, password []byte, rounds int) ([]byte, error) {
	const checkEvery = 1 << 12
	state := append(encodeUint32(0), digest(h, salt, password)...)
	for round := range rounds {
		if round%checkEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		binary.LittleEndian.PutUint32(state, uint32(round))
		h.Reset()
		h.Write(state)
		state = h.Sum(state[:4])
	}
	return state[4:], nil
}

// cryptoAPIHeader is an EncryptionHeader and the EncryptionVerifier after it (2.3.2 and 2.3.3).
type cryptoAPIHeader struct {
	algorithm uint32
	keyBytes  int
	salt      []byte
	verifier  []byte // 16 encrypted bytes, and then their encrypted hash
}

// The algorithms that a cryptoAPIHeader may name.
const (
	algorithmAES128 = 0x660E
	algorithmAES256 = 0x6610
	algorithmRC4    = 0x6801
)

const (
	saltSize     = 16
	verifierSize = 16
)

// parseCryptoAPI reads the header from info, which starts with its version.
// The encrypted hash of its verifier has hashSize bytes.
func parseCryptoAPI(info []byte, hashSize int) (cryptoAPIHeader, error) {
	const start, smallest = 12, 32
	u32 := binary.LittleEndian.Uint32
	if len(info) < start+smallest || u32(info[8:]) < smallest || int64(u32(info[8:])) > int64(len(info)-start) {
		return cryptoAPIHeader{}, errDamaged
	}
	header, rest := info[start:], info[start+u32(info[8:]):]
	if len(rest) < 4+saltSize+verifierSize+4+hashSize {
		return cryptoAPIHeader{}, errDamaged
	}
	salt, verifier, hashed := rest[4:][:saltSize], rest[4+saltSize:][:verifierSize:verifierSize], rest[4+saltSize+verifierSize+4:][:hashSize]
	return cryptoAPIHeader{algorithm: u32(header[8:]), keyBytes: int(u32(header[16:]) / 8), salt: salt, verifier: append(verifier, hashed...)}, nil
}

// isVerified reports whether a decrypted verifier is followed by its own hash,
// which shows that the password is right.
func isVerified(h hash.Hash, verifier, hashed []byte) bool {
	return bytes.HasPrefix(hashed, digest(h, verifier))
}
