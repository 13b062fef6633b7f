package words

import "regexp"

// vowelSound goes by spelling, so it misses a few words and every acronym.
var vowelSound = regexp.MustCompile(`(?i)^([aio]|e[^uw]|u(n[^i]|ni[mn]|[^n][^aeiou])|heir|hono|hones|hour)`)

// A gives "an agency" or "a university".
func A(noun string) string {
	if vowelSound.MatchString(noun) {
		return "an " + noun
	}
	return "a " + noun
}
