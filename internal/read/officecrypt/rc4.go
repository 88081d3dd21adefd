package officecrypt

import (
	"bytes"
	"cmp"
	"context"
	"crypto/md5"
	"crypto/rc4"
	"crypto/sha1"
	"hash"
	"slices"
)

// rc4Scheme is one of the two ways in which an XLS workbook is encrypted with RC4.
type rc4Scheme struct {
	hash     hash.Hash
	verifier []byte
	secret   func(password []byte) []byte // what the key of each block is derived from
	keyBytes int
}

// DecryptStream decrypts every byte of an XLS workbook stream, given the body
// of its FilePass record. The caller must put back the bytes that XLS never encrypts.
func DecryptStream(ctx context.Context, filePass, stream []byte, ask Password) ([]byte, error) {
	scheme, err := parseFilePass(filePass)
	if err != nil {
		return nil, err
	}
	secret, err := findKey(ask, func(password []byte) ([]byte, error) {
		secret, plain := scheme.secret(password), slices.Clone(scheme.verifier)
		if scheme.decrypt(secret, 0, plain); !isVerified(scheme.hash, plain[:verifierSize], plain[verifierSize:]) {
			return nil, nil
		}
		return secret, nil
	})
	if err != nil {
		return nil, err
	}
	const blockSize = 1024
	plain := slices.Clone(stream)
	for block := 0; block*blockSize < len(plain) && ctx.Err() == nil; block++ {
		scheme.decrypt(secret, block, plain[block*blockSize:min((block+1)*blockSize, len(plain))])
	}
	return plain, ctx.Err()
}

// exportKeyBytes is the length of the 40-bit keys that old export laws allowed.
const exportKeyBytes = 5

func parseFilePass(body []byte) (*rc4Scheme, error) {
	info, isRC4 := bytes.CutPrefix(body, []byte{1, 0})
	switch {
	case !isRC4 || len(info) < 4: // the XOR obfuscation of Excel 95
		return nil, errMethod
	case info[0] == 1: // Excel 97 and 2000 (2.3.6)
		if len(info) < 4+saltSize+verifierSize+md5.Size {
			return nil, errDamaged
		}
		h, salt := md5.New(), info[4:][:saltSize]
		secret := func(password []byte) []byte {
			salted := slices.Concat(digest(h, password)[:exportKeyBytes], salt)
			return digest(h, bytes.Repeat(salted, 16))[:exportKeyBytes]
		}
		return &rc4Scheme{h, info[4+saltSize:][:verifierSize+md5.Size], secret, md5.Size}, nil
	}
	header, err := parseCryptoAPI(info, sha1.Size) // Excel 2002 and later (2.3.5)
	if err != nil {
		return nil, err
	}
	if header.algorithm != algorithmRC4 && header.algorithm != 0 || header.keyBytes > 16 {
		return nil, errMethod
	}
	h := sha1.New()
	secret := func(password []byte) []byte { return digest(h, header.salt, password) }
	return &rc4Scheme{h, header.verifier, secret, cmp.Or(header.keyBytes, exportKeyBytes)}, nil
}

// decrypt decrypts one block in place.
func (s *rc4Scheme) decrypt(secret []byte, block int, data []byte) {
	key := digest(s.hash, secret, encodeUint32(block))[:s.keyBytes]
	if len(key) == exportKeyBytes { // it is padded with zeros to 128 bits
		key = append(key, make([]byte, 16-exportKeyBytes)...)
	}
	cipher, _ := rc4.NewCipher(key) // its length is valid
	cipher.XORKeyStream(data, data)
}
