package officecrypt

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/xml"
	"hash"
	"slices"
)

// agileInfo is the XML that describes agile encryption (2.3.4.10).
type agileInfo struct {
	Data agileCipher `xml:"keyData"`
	Keys []agileKey  `xml:"keyEncryptors>keyEncryptor>encryptedKey"`
}

// agileCipher says how the data, or the key to it, is encrypted.
type agileCipher struct {
	Algorithm string      `xml:"cipherAlgorithm,attr"`
	Chaining  string      `xml:"cipherChaining,attr"`
	Hash      string      `xml:"hashAlgorithm,attr"`
	KeyBits   int         `xml:"keyBits,attr"`
	Salt      base64Bytes `xml:"saltValue,attr"`
}

// agileKey is the key to the data, encrypted with a password or for a certificate.
type agileKey struct {
	agileCipher
	Rounds       int         `xml:"spinCount,attr"`
	Verifier     base64Bytes `xml:"encryptedVerifierHashInput,attr"`
	VerifierHash base64Bytes `xml:"encryptedVerifierHashValue,attr"`
	Key          base64Bytes `xml:"encryptedKeyValue,attr"`
}

type base64Bytes []byte

func (b *base64Bytes) UnmarshalText(text []byte) (err error) {
	*b, err = base64.StdEncoding.AppendDecode(nil, text)
	return err
}

var agileHashes = map[string]func() hash.Hash{
	"SHA1": sha1.New, "SHA-1": sha1.New, "SHA256": sha256.New, "SHA384": sha512.New384, "SHA512": sha512.New,
}

// The block keys from which the keys to an agileKey's three values are derived (2.3.4.13).
const (
	verifierBlock     = "\xfe\xa7\xd2\x76\x3b\x4b\x9e\x79"
	verifierHashBlock = "\xd7\xaa\x0f\x6d\x30\x61\x34\x4e"
	keyBlock          = "\x14\x6e\x0b\xe7\xab\xac\xd0\xd6"
)

// maxRounds is the highest spin count that the format allows. Excel uses 100,000.
const maxRounds = 10_000_000

// decryptAgile undoes the encryption of Excel 2010 and later, in place. The
// checksums of the zip file inside make its HMAC unnecessary for finding damage.
func decryptAgile(ctx context.Context, descriptor, data []byte, ask Password) error {
	var info agileInfo
	if xml.Unmarshal(descriptor, &info) != nil {
		return errDamaged
	}
	at := slices.IndexFunc(info.Keys, func(k agileKey) bool { return k.Verifier != nil })
	if at < 0 || !info.Data.isSupported() || !info.Keys[at].isSupported() {
		return errMethod
	}
	locked, keyBytes := &info.Keys[at], info.Data.KeyBits/8
	if locked.Rounds > maxRounds || len(locked.Key) < keyBytes || len(locked.Verifier) < len(locked.Salt) ||
		(len(locked.Key)|len(locked.Verifier)|len(locked.VerifierHash))%aes.BlockSize != 0 {
		return errDamaged
	}
	key, err := findKey(ask, func(password []byte) ([]byte, error) { return locked.unlock(ctx, password) })
	if err != nil {
		return err
	}
	const segmentSize = 4096
	h := agileHashes[info.Data.Hash]()
	for i := 0; i*segmentSize < len(data) && ctx.Err() == nil; i++ {
		decryptCBC(key[:keyBytes], digest(h, info.Data.Salt, encodeUint32(i)), data[i*segmentSize:min((i+1)*segmentSize, len(data))])
	}
	return ctx.Err()
}

func (c *agileCipher) isSupported() bool {
	const longestSalt = 64 // it is hashed for each segment; Excel's has 16 bytes
	return c.Algorithm == "AES" && c.Chaining == "ChainingModeCBC" && agileHashes[c.Hash] != nil && isAESKeySize(c.KeyBits/8) && len(c.Salt) <= longestSalt
}

// unlock returns the key to the data, or nil if the password is wrong.
func (k *agileKey) unlock(ctx context.Context, password []byte) ([]byte, error) {
	h := agileHashes[k.Hash]()
	stretched, err := stretch(ctx, h, k.Salt, password, k.Rounds)
	if err != nil {
		return nil, err
	}
	open := func(block string, value []byte) []byte {
		plain := slices.Clone(value)
		decryptCBC(resize(digest(h, stretched, []byte(block)), k.KeyBits/8), k.Salt, plain)
		return plain
	}
	if !isVerified(h, open(verifierBlock, k.Verifier)[:len(k.Salt)], open(verifierHashBlock, k.VerifierHash)) {
		return nil, nil
	}
	return open(keyBlock, k.Key), nil
}

// resize cuts or pads a key or an initialization vector to its length (2.3.4.11 and 2.3.4.12).
func resize(value []byte, length int) []byte {
	return slices.Concat(value, bytes.Repeat([]byte{0x36}, max(0, length-len(value))))[:length]
}

func decryptCBC(key, vector, data []byte) {
	block, _ := aes.NewCipher(key) // its length is valid
	cipher.NewCBCDecrypter(block, resize(vector, aes.BlockSize)).CryptBlocks(data, data)
}
