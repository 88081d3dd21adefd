package stored

import (
	"crypto/sha256"
	"fmt"
)

// Hash returns an opaque name for some texts. Stores hold these, so it must not change.
func Hash(texts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%x", texts))
	return fmt.Sprintf("%x", sum[:16])
}

// NameOfKey returns the name under which a source with a key is stored.
func NameOfKey(key string) string { return Hash("key", key) }

// NameOfAddress returns the name under which a path or a link with no key is stored.
func NameOfAddress(address string) string { return Hash("address", address) }
