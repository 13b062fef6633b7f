package release

import (
	"referent/annotation"
	"referent/internal/format"
)

// What a release does with an ambiguous mention.
const (
	KeepReadings  = "keep"
	FirstReading  = "first"
	OmitAmbiguous = "omit"
)

// Treatment says what a release leaves out of each layer.
type Treatment struct {
	Ambiguity       string `json:"ambiguity"`
	KeepSuggestions bool   `json:"keepSuggestions"`
}

// Apply changes an item's layer, and reports what it took out.
func (t Treatment) Apply(item *format.Item, losses *format.Losses) error {
	var edits []annotation.Edit
	name := item.Document.Name
	for _, relation := range item.Layer.Relations() {
		if relation.Status != annotation.Confirmed && !t.KeepSuggestions {
			edits = append(edits, annotation.Edit{Op: annotation.OpUnrelate, Relation: relation})
			losses.Add(name, "unconfirmed relation left out", relation.From)
		}
	}
	var omitted []annotation.MentionID
	for _, m := range item.Layer.Mentions() {
		switch {
		case m.Status != annotation.Confirmed && !t.KeepSuggestions:
			omitted = append(omitted, m.ID)
			losses.Add(name, "unconfirmed mention left out", m.ID)
		case m.Ambiguous() && t.Ambiguity == OmitAmbiguous:
			omitted = append(omitted, m.ID)
			losses.Add(name, "ambiguous mention left out", m.ID)
		}
	}
	if len(omitted) > 0 {
		edits = append(edits, annotation.Edit{Op: annotation.OpRemove, Mentions: omitted})
	}
	// Removing by edits repairs whatever pointed to those mentions.
	if _, err := item.Layer.Apply(edits...); err != nil || t.Ambiguity != FirstReading {
		return err
	}
	contents := item.Layer.Contents()
	for i := range contents.Mentions {
		if m := &contents.Mentions[i]; m.Ambiguous() {
			m.Readings = m.Readings[:1]
			losses.Add(name, "ambiguous mention kept with its first reading only", m.ID)
		}
	}
	layer, err := annotation.NewLayer(len(item.Document.Text), contents)
	item.Layer = layer
	return err
}
