package html

import (
	"bytes"
	"mime"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"
)

var xmlDeclaration = regexp.MustCompile(`^<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// declaredEncoding returns the first known encoding that the page names, or "".
// charset.DetermineEncoding will not do: it guesses when there is none.
func declaredEncoding(data []byte) string {
	tags := html.NewTokenizer(bytes.NewReader(data))
	for tags.Next() != html.ErrorToken {
		label := ""
		if declared := xmlDeclaration.FindSubmatch(tags.Raw()); declared != nil {
			label = string(declared[1])
		} else if tag := tags.Token(); tag.DataAtom == atom.Meta {
			if label = attribute(tag.Attr, "charset"); strings.EqualFold(attribute(tag.Attr, "http-equiv"), "content-type") {
				_, parameters, _ := mime.ParseMediaType(attribute(tag.Attr, "content")) // A malformed one declares nothing.
				label = parameters["charset"]
			}
		}
		// A declaration that could be read as ASCII is not in UTF-16.
		if known, name := charset.Lookup(label); known != nil && !strings.HasPrefix(name, "utf-16") {
			return name
		}
	}
	return ""
}

func attribute(attributes []html.Attribute, name string) string {
	for _, a := range attributes {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

var formatting = setOf("b big code em font i nobr s small strike strong tt u")

// tooManyOpenTags finds where a page would outgrow memory: HTML's parser opens
// every unclosed formatting element again in each later block.
func tooManyOpenTags(page string) (line int, found bool) {
	const mostCopies = 5_000_000
	tags := html.NewTokenizer(strings.NewReader(page))
	open, total, copies, read := map[string]int{}, 0, 0, 0
	// Of equal tags the parser keeps three, so repeats cost nothing.
	seen := map[string]int{}
	for kind := tags.Next(); kind != html.ErrorToken; kind = tags.Next() {
		raw := page[read:][:len(tags.Raw())]
		read += len(raw)
		name, _ := tags.TagName()
		switch {
		case !formatting[string(name)]:
			if copies += total; copies > mostCopies {
				return strings.Count(page[:read], "\n") + 1, true
			}
		case kind != html.EndTagToken:
			if seen[raw]++; seen[raw] <= 3 {
				open[string(name)]++
				total++
			}
		case open[string(name)] > 0:
			open[string(name)]--
			total--
		}
	}
	return 0, false
}

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}
