package score

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"referent/annotation"
)

// pair is the two versions of one document. The response is nil when missing.
type pair struct{ key, response *version }

func pairDocuments(key, response []Document, notes *warnings) ([]pair, error) {
	if len(key) == 0 {
		return nil, errors.New("the key has no documents")
	}
	keys, err := byName("key", key)
	if err != nil {
		return nil, err
	}
	responses, err := byName("response", response)
	if err != nil {
		return nil, err
	}
	if len(key) == 1 && len(response) == 1 {
		responses[key[0].Document.Name], keys[response[0].Document.Name] = response[0], key[0]
	}
	pairs := make([]pair, len(key))
	for i, k := range key {
		r, found := responses[k.Document.Name]
		if found {
			if k, r, err = withOneText(k, r); err != nil {
				return nil, err
			}
		}
		pairs[i].key = newVersion(k)
		if !found {
			notes.add("missing from the response, so scored as empty", k.Document.Name)
			continue
		}
		if r.Document == k.Document {
			same := *pairs[i].key
			same.layer, pairs[i].response = r.Layer, &same
			continue
		}
		pairs[i].response = newVersion(r)
		if err := pairs[i].superimpose(notes); err != nil {
			return nil, err
		}
	}
	for _, r := range response {
		if _, found := keys[r.Document.Name]; !found {
			notes.add("missing from the key, so not scored", r.Document.Name)
		}
	}
	return pairs, nil
}

func byName(side string, documents []Document) (map[string]Document, error) {
	named := make(map[string]Document, len(documents))
	for _, d := range documents {
		if _, taken := named[d.Document.Name]; taken {
			return nil, fmt.Errorf("the %s has two documents named %q, and documents are paired by name", side, d.Document.Name)
		}
		named[d.Document.Name] = d
	}
	return named, nil
}

// superimpose checks that the two texts are the same, and shifts one of them
// when the other has ACE's header fields as well.
func (p pair) superimpose(notes *warnings) error {
	if p.key.characters == p.response.characters {
		return nil
	}
	if p.response.shiftInto(p.key) || p.key.shiftInto(p.response) {
		notes.add("only the ACE version has the text's header or closing fields", p.key.doc.Name)
		return nil
	}
	return p.difference()
}

// maxFields is the most characters that pass for the fields around an ACE text.
// A limit keeps a response that was cut short from being scored.
const maxFields = 300

func (v *version) shiftInto(ace *version) bool {
	if ace.doc.Source.Format != "apf" || v.characters == "" || ace.length()-v.length() > maxFields {
		return false
	}
	// The last match, since a short text can recur in the name that heads it.
	at := strings.LastIndex(ace.characters, v.characters)
	if at < 0 {
		return false
	}
	v.shift = utf8.RuneCountInString(ace.characters[:at])
	return true
}

func (p pair) difference() error {
	key, response := []rune(p.key.characters), []rune(p.response.characters)
	k, r := p.key.fieldsBefore(response), p.response.fieldsBefore(key)
	for k < len(key) && r < len(response) && key[k] == response[r] {
		k, r = k+1, r+1
	}
	return fmt.Errorf("document %q: the texts differ: the key %s, but the response %s",
		p.key.doc.Name, describe(p.key.doc.Text, p.key.offsetOf(k)), describe(p.response.doc.Text, p.response.offsetOf(r)))
}

// fieldsBefore counts the characters of an ACE header that precede the opening
// of another text, so that an error does not blame the header.
func (v *version) fieldsBefore(other []rune) int {
	const opening = 20
	at := strings.Index(v.characters, string(other[:min(opening, len(other))]))
	if v.doc.Source.Format != "apf" || at < 0 {
		return 0
	}
	return utf8.RuneCountInString(v.characters[:at])
}

// describe shows the text around an offset.
func describe(text annotation.Text, at int) string {
	const context = 30
	at = min(at, len(text))
	before := text.Slice(annotation.Range{Start: max(at-context, 0), End: at})
	if at == len(text) {
		return fmt.Sprintf("ends after %q", before)
	}
	after := text.Slice(annotation.Range{Start: at, End: min(at+context, len(text))})
	return fmt.Sprintf("has %q at character %d", before+"▶"+after, at+1)
}
