package catalog

import (
	"encoding/json"
	"testing"

	"referent/annotation"
	"referent/internal/format"
)

func TestTallyCountsAnaphors(t *testing.T) {
	span, first := annotation.Span{{End: 1}}, []annotation.MentionID{"a"}
	bridged := annotation.Reading{Kind: annotation.Sum, Antecedents: first, Bridges: []annotation.Bridge{{Anchor: "a"}, {Anchor: "c"}}}
	layer := must(annotation.NewLayer(1, annotation.Contents{
		Entities: []annotation.Entity{{ID: "e"}},
		Mentions: []annotation.Mention{
			{ID: "a", Span: span, Entity: "e", Readings: []annotation.Reading{{Kind: annotation.Deixis}}},
			{ID: "b", Span: span, Entity: "e", Readings: []annotation.Reading{bridged, bridged}},
			{ID: "c", Span: span, Readings: []annotation.Reading{{Kind: annotation.NonReferring}}},
		},
	}))
	tally := NewTally()
	tally.Add(Result{Item: format.Item{Document: &annotation.Document{Tokens: []annotation.Token{{}, {Elided: true}}}, Layer: layer}})
	tally.Add(Result{Fault: &format.Problem{File: "f", Line: 2, Cause: "bad"}})
	const want = `{"documents":1,"tokens":1,"mentions":3,"entities":1,"ambiguous":1,"split":1,"deixis":1,"bridging":1,"warnings":[],"errors":["f:2: bad"]}`
	if got := string(must(json.Marshal(tally))); got != want {
		t.Errorf("got %s", got)
	}
}
