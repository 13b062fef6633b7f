package resolver

import (
	"slices"

	"referent/annotation"
	"referent/internal/language"
)

// BuiltinFor returns the built-in model that stands in for a preferred one in
// a language: that one, unless only another knows the language.
func BuiltinFor(preferred, tag string) string {
	name := preferred
	for _, b := range slices.Backward(Builtins()) {
		if tag != "" && b.Language == language.Primary(tag) {
			if name = b.Name; name == preferred {
				break
			}
		}
	}
	return name
}

// Supports reports whether the model was trained for a language, given as a
// BCP 47 tag. An unknown language, "", counts as supported.
func (m *Model) Supports(tag string) bool {
	return tag == "" || len(m.Languages) == 0 || slices.Contains(m.Languages, language.Primary(tag))
}

// CheckScript fails when a model of English or Chinese would read another
// script. Other languages may have several, and a model that names none any.
func CheckScript(r Resolver, doc *annotation.Document) error {
	tag := language.Primary(doc.Language)
	if tag != language.English && tag != language.Chinese || len(r.Info().Languages) == 0 {
		return nil
	}
	return language.CheckScript(doc.Language, doc.Text)
}

// MainLanguage returns the language of the most words.
func MainLanguage(examples []Example) string {
	sizes, most := map[string]int{}, language.English
	for _, e := range examples {
		tag := language.Primary(e.Document.Language)
		if sizes[tag] += len(e.Document.Tokens); sizes[tag] > sizes[most] {
			most = tag
		}
	}
	return most
}

// languagesOf returns nil when no document names its language.
func languagesOf(examples []Example) []string {
	var languages []string
	for _, e := range examples {
		if e.Document.Language != "" {
			languages = append(languages, language.Primary(e.Document.Language))
		}
	}
	slices.Sort(languages)
	return slices.Compact(languages)
}
