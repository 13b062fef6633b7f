package resolver

import (
	"fmt"
	"slices"
	"testing"

	"referent/annotation"
)

func TestTurnsOfSpeechAreAttributed(t *testing.T) {
	model, err := Open(General)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string][]string{
		"“Come,” said the old man, “and sit.”\n\n“No.”\n\nAnna Berg replied, “Later.”": {"0 the old man", "0 the old man", "1 ", "2 Anna Berg"},
		`"Who is there?" she asked. "Speak." "Only me."`:                               {"0 she", "0 she", "1 "},
		"‘The boys’ room is cold,’ Tom said.":                                          {"0 Tom"},
		"He is 6 feet tall, and the boys' room is cold.":                               nil,
	} {
		doc := &annotation.Document{Text: annotation.Text(text)}
		model.Segmenter.Segment(doc)
		p, err := model.Prepare(t.Context(), doc)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, q := range p.dialogue.quotations {
			speaker := ""
			if voice := p.voiceOf(q.turn); voice != nil {
				speaker = doc.Text.Slice(voice.Range(voice.Tree.Sentence))
			}
			got = append(got, fmt.Sprint(q.turn, " ", speaker))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q", text, got)
		}
	}
}
