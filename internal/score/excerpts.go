package score

import (
	"fmt"
	"unicode"

	"referent/annotation"
	"referent/internal/nlp/segment"
)

// excerptsFormat is the Source.Format of APF that was read without its source.
// Such a text has what the file quotes at its offsets, U+FFFD where it says only
// that a word stands, and spaces elsewhere.
const excerptsFormat = "apf-excerpts"

// withOneText gives two versions the same document where either has only
// excerpts: the other's, if that is whole, and else one with all that both quote.
func withOneText(key, response Document) (_, _ Document, err error) {
	keyPartial, responsePartial := key.Document.Source.Format == excerptsFormat, response.Document.Source.Format == excerptsFormat
	if !keyPartial && !responsePartial {
		return key, response, nil
	}
	keyText, responseText := key.Document.Text, response.Document.Text
	merged := make(annotation.Text, max(len(keyText), len(responseText)))
	for at := range merged {
		k, r := characterAt(keyText, at, keyPartial), characterAt(responseText, at, responsePartial)
		switch {
		case keyPartial && unicode.IsSpace(k) && r != endOfText:
			merged[at] = r
		case k == r || responsePartial && isUnquoted(r) && k != endOfText:
			merged[at] = k
		case keyPartial && isUnquoted(k) && r != endOfText:
			merged[at] = r
		default:
			return key, response, fmt.Errorf("document %q: the texts differ: the key %s, but the response %s; "+
				"APF without its .sgm is compared by offset, so put the .sgm beside it if the two are counted differently",
				key.Document.Name, describe(keyText, at), describe(responseText, at))
		}
	}
	var doc annotation.Document
	switch {
	case !keyPartial:
		doc = *key.Document
	case !responsePartial:
		doc = *response.Document
	default:
		doc.Text = merged
		err = segment.Document(&doc)
	}
	doc.Name = key.Document.Name
	key.Document, response.Document = &doc, &doc
	return key, response, err
}

const endOfText = -1

func characterAt(text annotation.Text, at int, partial bool) rune {
	switch {
	case at < len(text):
		return text[at]
	case partial:
		return ' '
	default:
		return endOfText
	}
}

func isUnquoted(c rune) bool { return unicode.IsSpace(c) || c == unicode.ReplacementChar }
