package project

import (
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"referent/annotation"
)

// wikidata is the resource of identifiers such as Q42.
const wikidata = "Wikidata"

var wikidataID = regexp.MustCompile(`^[Qq][1-9]\d*$`)

// cleanIdentifier gives an identifier as corpora write it. It also takes the
// address of a Wikipedia or Wikidata page, which is what people have at hand.
func cleanIdentifier(typed annotation.Identifier) (annotation.Identifier, error) {
	const longest = 300
	resource, id := tidy(typed.Resource), tidy(typed.ID)
	if address, err := url.Parse(id); err == nil {
		page, isPage := strings.CutPrefix(address.Path, "/wiki/")
		switch host := "." + strings.ToLower(address.Host); {
		case isPage && strings.HasSuffix(host, ".wikipedia.org"):
			resource, id = annotation.Wikipedia, page
		case isPage && strings.HasSuffix(host, ".wikidata.org"):
			resource, id = wikidata, page
		}
	}
	switch {
	case resource == "" || id == "" || utf8.RuneCountInString(resource+id) > longest:
		return typed, refuse("an identifier needs a source and a value, of up to %d characters together", longest)
	case strings.EqualFold(resource, annotation.OwnResource):
		return typed, refuse("Referent gives its own identifiers; name another source")
	case strings.EqualFold(resource, annotation.Wikipedia):
		return annotation.Identifier{Resource: annotation.Wikipedia, ID: strings.ReplaceAll(id, " ", "_")}, nil
	case !strings.EqualFold(resource, wikidata):
		return annotation.Identifier{Resource: resource, ID: id}, nil
	case wikidataID.MatchString(id):
		return annotation.Identifier{Resource: wikidata, ID: strings.ToUpper(id)}, nil
	default:
		return typed, refuse("a Wikidata identifier looks like Q42, and %q does not", id)
	}
}
