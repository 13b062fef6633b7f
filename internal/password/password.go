// Package password hashes passwords with argon2id.
package password

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// The settings are stored with each hash, so that they can rise later.
const settingsFormat = "m=%d,t=%d,p=%d"

type settings struct {
	memoryKiB, passes uint32
	threads           uint8
}

var current = settings{memoryKiB: 19 << 10, passes: 2, threads: 1}

// turns bounds the memory that a burst of sign-ins can take.
var turns = make(chan struct{}, 4)

func (s settings) derive(password string, salt []byte) []byte {
	turns <- struct{}{}
	defer func() { <-turns }()
	// Keyboards differ in how they spell an accented letter.
	return argon2.IDKey(norm.NFKC.Bytes([]byte(password)), salt, s.passes, s.memoryKiB, s.threads, 32)
}

// Hash returns a salted hash in the PHC string format.
func Hash(password string) string {
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // It never fails.
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+settingsFormat+"$%s$%s",
		argon2.Version, current.memoryKiB, current.passes, current.threads, encode(salt), encode(current.derive(password, salt)))
}

// Matches reports whether hash was made from password. An empty hash matches
// nothing and takes as long, so timing does not tell which accounts exist.
func Matches(hash, password string) bool {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 {
		Hash(password)
		return false
	}
	var s settings
	_, settingsErr := fmt.Sscanf(parts[3], settingsFormat, &s.memoryKiB, &s.passes, &s.threads)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	key, keyErr := base64.RawStdEncoding.DecodeString(parts[5])
	return settingsErr == nil && saltErr == nil && keyErr == nil && subtle.ConstantTimeCompare(key, s.derive(password, salt)) == 1
}
