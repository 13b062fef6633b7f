package dump

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Namespace is the kind of a page.
type Namespace int

// Pages that are neither articles nor categories are all alike here.
const (
	Article Namespace = iota
	Category
	Other
)

const (
	categoryKey = "14"
	// MaxTitle is MediaWiki's limit, in bytes.
	MaxTitle = 255
)

// Site is what a dump says about its wiki.
type Site struct {
	// Language is a code such as "en".
	Language string
	// Base is the address of the main page.
	Base string
	// CaseSensitive says that a title's first letter is not made a capital.
	CaseSensitive bool
	namespaces    map[string]Namespace
}

// everywhere are the prefixes that work whatever a dump lists: the English
// names, sister projects, and the Chinese aliases that no dump mentions.
var everywhere = func() map[string]Namespace {
	prefixes := map[string]Namespace{"category": Category, "分类": Category, "分類": Category, "user talk": Other}
	for prefix := range strings.FieldsSeq("media special talk user project wikipedia wp file image mediawiki template help " +
		"wikt wiktionary commons wikisource wikiquote wikibooks wikinews wikispecies wikidata meta 文件 檔案 图像") {
		prefixes[prefix] = Other
	}
	return prefixes
}()

// IsEnglish reports whether rules for English apply.
func (s *Site) IsEnglish() bool {
	return s.Language == "en" || s.Language == "simple" || strings.HasPrefix(s.Language, "en-")
}

// split takes the namespace off a title. Other languages' wikis count as Other.
func (s *Site) split(title string) (Namespace, string) {
	prefix, rest, found := strings.Cut(title, ":")
	if !found {
		return Article, title
	}
	name := strings.ToLower(Spaced(prefix))
	if namespace, known := s.namespaces[name]; known {
		return namespace, rest
	}
	if namespace, known := everywhere[name]; known {
		return namespace, rest
	}
	if !strings.HasPrefix(rest, " ") && strings.Trim(prefix, "abcdefghijklmnopqrstuvwxyz-") == "" {
		return Other, rest
	}
	return Article, title
}

// Title returns a title as the wiki stores it, or "" if there can be no such title.
func (s *Site) Title(written string) string {
	title := Spaced(html.UnescapeString(written))
	if title == "" || len(title) > MaxTitle || strings.ContainsAny(title, "<>[]{}|") {
		return ""
	}
	// Georgian has capitals in Unicode, but not in titles.
	if first, size := utf8.DecodeRuneInString(title); !s.CaseSensitive && unicode.IsLower(first) {
		return string(unicode.ToTitle(first)) + title[size:]
	}
	return title
}

// Spaced has one space for each run of spaces and underscores, and none at the ends.
func Spaced(text string) string {
	blank := func(r rune) bool {
		return r <= ' ' || r == '_' || r >= utf8.RuneSelf && (unicode.IsSpace(r) || r == '\u200e' || r == '\u200f')
	}
	afterBlank := true
	for i, r := range text {
		switch {
		case !blank(r):
			afterBlank = false
		case afterBlank || r != ' ' || i == len(text)-1:
			return strings.Join(strings.FieldsFunc(text, blank), " ")
		default:
			afterBlank = true
		}
	}
	return text
}
