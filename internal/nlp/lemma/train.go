package lemma

import (
	"cmp"
	"maps"
	"slices"

	"referent/internal/learn"
	"referent/internal/nlp"
)

const (
	epochs  = 5
	dropout = 0.1
	margin  = 4
	floor   = 0.4
	// mostRepeats keeps frequent words from drowning the rare ones, which are
	// more like new words, and makes training quick.
	mostRepeats = 8
	// mostEdits leaves out the rarest, which mostly mend typing errors.
	mostEdits = 400
)

// Train learns from the words that have tags and a lemma. With none, the model
// is nil.
func Train(session learn.Session, sentences []nlp.Sentence) (*Model, error) {
	var instances []learn.Labelled
	repeats, uses := map[[3]string]int{}, map[string]int{}
	for _, s := range sentences {
		for i, w := range s {
			key := [3]string{w.Text, w.XPOS.Name, w.Lemma}
			if repeats[key]++; w.Lemma == "" || repeats[key] > mostRepeats {
				continue
			}
			instance := learn.Labelled{Class: editFor(w.Text, w.Lemma)}
			describe(s, i, &instance.Features)
			instances = append(instances, instance)
			uses[instance.Class]++
		}
	}
	if len(instances) == 0 {
		return nil, nil
	}
	edits := slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) })
	for _, rare := range edits[min(len(edits), mostEdits):] {
		delete(uses, rare)
	}
	instances = slices.DeleteFunc(instances, func(instance learn.Labelled) bool { return uses[instance.Class] == 0 })
	classifier, err := learn.Fit(learn.Schedule{Session: session, Epochs: epochs, Dropout: dropout}, instances, margin, floor)
	return &Model{Edits: classifier}, err
}
