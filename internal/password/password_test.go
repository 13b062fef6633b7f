package password

import (
	"strings"
	"testing"
)

func TestMatches(t *testing.T) {
	hash := Hash("café au lait")
	if !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") || hash == Hash("café au lait") {
		t.Errorf("%s has other settings, or no salt", hash)
	}
	// A test vector of Argon2's reference implementation, with other settings.
	const reference = "$argon2id$v=19$m=256,t=2,p=1$c29tZXNhbHQ$nf65EOgLrQMR/uIPnA4rEsF5h7TKyQwu9U1bMCHGi/4"
	for _, c := range []struct {
		hash, password string
		want           bool
	}{
		{hash, "café au lait", true},
		{hash, "cafe\u0301 au lait", true},
		{reference, "password", true},
		{hash, "Café au lait", false},
		{"", "", false},
		{"$argon2id$v=19$?$?$?", "", false},
	} {
		if Matches(c.hash, c.password) != c.want {
			t.Errorf("Matches(%q, %q) is not %t", c.hash, c.password, c.want)
		}
	}
}
