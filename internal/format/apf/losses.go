package apf

import (
	"slices"

	"referent/annotation"
)

// reportReadings lists what the layer says of mentions beyond their entities.
func (w *writer) reportReadings() {
	for _, m := range w.layer.Mentions() {
		first := m.First()
		if first.Kind == annotation.NonReferring {
			w.lose("non-referring mention left out", m.ID)
			continue
		}
		for _, loss := range []struct {
			applies bool
			what    string
		}{
			{m.Ambiguous(), "second reading left out"},
			{first.Kind == annotation.Sum, "split antecedent left out"},
			{first.Kind == annotation.Deixis, "discourse deixis left out"},
			{len(first.Bridges) > 0, "bridging link left out"},
			{first.Kind == annotation.Same && len(first.Antecedents) > 0, "choice of antecedent left out; the chain is kept"},
			{m.Status != annotation.Confirmed, "mention that is only suggested written like a confirmed one"},
			{m.Doubtful, "flag of doubt left out"},
		} {
			if loss.applies {
				w.lose(loss.what, m.ID)
			}
		}
	}
}

// reportSegmentation lists what a generated source cannot say of the text.
func (w *writer) reportSegmentation() {
	if slices.ContainsFunc(w.doc.Tokens, func(t annotation.Token) bool { return t.UPOS != "" || t.XPOS != "" || t.Dependency != "" }) {
		w.lose("text written without its tokens, tags and trees", "")
	}
	for _, sentence := range w.doc.Sentences {
		if sentence.Speaker != "" {
			w.lose("speaker of a sentence left out", "")
		}
	}
}

// reportMergedContent lists the unknown elements of entities that were merged
// into others, since nothing says whether they hold for the merged entity.
func (w *writer) reportMergedContent() {
	for _, entity := range w.old.contents.Entities {
		if w.layer.Entity(entity.ID) != nil || w.entityHeirs[entity.ID] == "" {
			continue
		}
		for e := range w.old.entityElements[entity.ID].Elements() {
			if !named("entity_mention", "entity_attributes", "external_link")(e) {
				w.lose("<"+e.Name+"> of a merged entity left out", "")
			}
		}
	}
}
