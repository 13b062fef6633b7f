package agreement

import (
	"maps"
	"slices"
)

// Verdicts say, by name, whether each person holds that one link between
// documents is right.
type Verdicts map[string]bool

// judges lists those of a pair, or everyone for the zero Pair, who gave a verdict.
func (v Verdicts) judges(pair Pair) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(v)), func(name string) bool { return !pair.admits(name) })
}

// Dispute gives everyone's answer, or nil when they agree.
func (v Verdicts) Dispute(pair Pair) []Opinion {
	var opinions []Opinion
	var answers []bool
	for _, name := range v.judges(pair) {
		opinion := Opinion{Annotator: name, Text: "Not the same"}
		if v[name] {
			opinion.Text = "The same"
		}
		opinions, answers = append(opinions, opinion), append(answers, v[name])
	}
	if !differ(answers) {
		return nil
	}
	return opinions
}

// MeasureVerdicts gives the figure LinkVerdicts: nominal alpha over the links that
// two people or more have judged.
func MeasureVerdicts(links []Verdicts, pair Pair) Figure {
	sum := answers{pairs: map[Pair]*pairAnswers{}}
	for _, link := range links {
		judges := link.judges(pair)
		if len(judges) < 2 {
			continue
		}
		values := make([]int, len(judges))
		for i, name := range judges {
			if link[name] {
				values[i] = 1
			}
		}
		sum.add(judges, values, 1)
	}
	if sum.items == 0 {
		return Figure{}
	}
	return Figure{sum.figures().Alpha, sum.items, sum.disputed}
}

// UseVerdicts puts the figure LinkVerdicts in the place of CrossDocument.
func (r *Report) UseVerdicts(links []Verdicts) {
	replace := func(figures Figures, pair Pair) {
		delete(figures, CrossDocument)
		figures[LinkVerdicts] = MeasureVerdicts(links, pair)
	}
	replace(r.Figures, Pair{})
	for _, pair := range r.Pairs {
		replace(pair.Figures, pair.Annotators)
	}
	for _, document := range r.Documents {
		delete(document.Figures, CrossDocument)
	}
	for _, kind := range r.Kinds {
		delete(kind.Figures, CrossDocument)
	}
}
