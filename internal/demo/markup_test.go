package demo

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"referent/annotation"
)

func plainScheme(t *testing.T) *annotation.Scheme {
	t.Helper()
	scheme, err := annotation.BuiltinScheme("plain")
	if err != nil {
		t.Fatal(err)
	}
	return scheme
}

func TestMarkupGivesOffsetsInCodePoints(t *testing.T) {
	item, err := read("a.txt", "@Bo: “[zoe:person Dr {Zoë}]”\r\n\r\n@Al: [:object,other=zoe [zoe Her] <hat>]\r\n", plainScheme(t))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := string(item.Document.Text), "“Dr Zoë”\n\nHer hat\n"; got != want {
		t.Errorf("text %q, want %q", got, want)
	}
	span := func(start, end int) annotation.Span { return annotation.Span{{Start: start, End: end}} }
	want := []annotation.Mention{
		{ID: "m1", Span: span(1, 7), Head: span(4, 7), Level: annotation.Name, Entity: "e1"},
		{
			ID: "m2", Span: span(10, 17), Head: span(14, 17), Level: annotation.Nominal, Entity: "e2",
			Readings: []annotation.Reading{{Bridges: []annotation.Bridge{{Anchor: "m1", Relation: "other"}}}},
		},
		{ID: "m3", Span: span(10, 13), Head: span(10, 13), Level: annotation.Pronoun, Entity: "e1"},
	}
	if diff := cmp.Diff(want, item.Layer.Contents().Mentions); diff != "" {
		t.Errorf("mentions (-want +got):\n%s", diff)
	}
	sentences := item.Document.Sentences
	if first, last := sentences[0].Speaker, sentences[len(sentences)-1].Speaker; first != "Bo" || last != "Al" {
		t.Errorf("speakers %q and %q, want Bo and Al", first, last)
	}
}

func TestFaultyMarkupIsNamedWithItsLine(t *testing.T) {
	for markup, cause := range map[string]string{
		"[:person {Al}":                 "never closed",
		"Al] left":                      "outside any bracket",
		"[he] left":                     "a tag and a space",
		"[:person {Al>]":                "neither {a name} nor <a noun>",
		"[:person {Al} <Bo>]":           "two heads",
		"[:person the man]":             "needs a head",
		"[al he]":                       `"al" needs a type`,
		"[:pirate he]":                  `no type "pirate"`,
		"[al:person he] [al:person he]": `"al" is taken`,
		"[!weather It]":                 `kind "weather"`,
		"[:person,sum=al+bo they]":      `no earlier mention is labelled "al"`,
		"[:abstract,deixis=s That]":     `no earlier stretch is labelled "s"`,
		"[:object,near=al it]":          `"near" is none of`,
		"@Al hello":                     "a turn starts with",
	} {
		_, err := read("a.txt", "Headline\n\n"+markup, plainScheme(t))
		if err == nil || !strings.HasPrefix(err.Error(), "a.txt:3: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want a.txt:3 and %q", markup, err, cause)
		}
	}
}
