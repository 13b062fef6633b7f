// Package language reads BCP 47 tags, and tells when a text cannot be in the
// language that its tag names.
package language

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// The languages that have built-in models.
const (
	English = "en"
	Chinese = "zh"
)

// Common are offered in forms, and known by their English names too.
var Common = strings.Fields("en zh ar ca cs nl fr de el he hi hu it ja ko lt no fa pl pt ru es sv th tr uk vi")

// Parse returns the usual spelling of a tag, or the tag for the name of a common
// language. An empty one stays empty.
func Parse(typed string) (string, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return "", nil
	}
	const longest = 35 // What BCP 47 asks programs to hold.
	if tag, err := language.Parse(typed); err == nil && len(typed) <= longest {
		if _, confidence := tag.Base(); confidence == language.Exact {
			return tag.String(), nil
		}
	}
	for _, tag := range Common {
		if strings.EqualFold(typed, Name(tag)) {
			return tag, nil
		}
	}
	return "", fmt.Errorf("there is no language %.40q; give a tag such as en, zh, de or pt-BR", typed)
}

// Primary returns the language by which models are chosen: zh for zh-Hant, zho
// and cmn. A document that names none is taken for English.
func Primary(tag string) string {
	parsed, err := Parse(tag)
	if err != nil {
		return strings.ToLower(tag)
	}
	primary, _, _ := strings.Cut(cmp.Or(parsed, English), "-")
	if primary == "cmn" {
		return Chinese
	}
	return primary
}

// Name returns a language's name in English, or else its tag.
func Name(tag string) string {
	parsed, err := language.Parse(tag)
	if err != nil {
		return tag
	}
	return cmp.Or(display.English.Tags().Name(parsed), tag)
}
