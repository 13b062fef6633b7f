package web

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"referent/internal/agreement"
	"referent/internal/project"
	"referent/internal/words"
)

// AgreementView is a place with the choices that all its agreement pages share.
type AgreementView struct {
	Place
	Query project.AgreementQuery
}

// disagreementURL compares the layers of two who answered differently.
func (p Place) disagreementURL(d project.Disagreement) string {
	if d.CorpusEntity != "" {
		return p.corpusEntityURL(d.CorpusEntity)
	}
	if len(d.Layers) == 0 {
		return p.URL("review") + "?queue=disputed"
	}
	own, rival := d.Rivals()
	return fmt.Sprintf("%s&against=%d&at=%d", LayerURL(d.DocumentID, project.LayerNumbered(d.Layers[own])), d.Layers[rival], d.Crux)
}

// figureAt names one figure, as the address of its disagreements does.
type figureAt struct {
	measure  string
	pair     agreement.Pair
	kind     agreement.Kind
	document string
}

// address leaves out what is empty. The parameters are names and values in turn.
func (v AgreementView) address(path string, parameters ...string) string {
	flag := map[bool]string{true: "true"}
	parameters = append(parameters, "followPointers", flag[v.Query.FollowPointers], "unfinished", flag[v.Query.Unfinished])
	if v.Query.Chains != agreement.Inclusive {
		parameters = append(parameters, "chains", string(v.Query.Chains))
	}
	query := url.Values{}
	for parameter := range slices.Chunk(parameters, 2) {
		if parameter[1] != "" {
			query.Set(parameter[0], parameter[1])
		}
	}
	return (&url.URL{Path: path, RawQuery: query.Encode()}).String()
}

func (v AgreementView) disagreementsURL(at figureAt) string {
	return v.address(v.URL("agreement/disagreements"),
		"measure", at.measure, "annotator", at.pair[0], "other", at.pair[1], "kind", at.kind.Key(), "document", at.document)
}

func (v AgreementView) withUnfinished() string {
	v.Query.Unfinished = true
	return v.address(v.URL("agreement"))
}

var headlineKeys = []string{agreement.MASI, agreement.Spans, agreement.CoNLL, agreement.LinkVerdicts}

func measuresWith(keys ...string) []agreement.Measure {
	var measures []agreement.Measure
	for _, key := range keys {
		if measure, found := agreement.Find(key); found && !slices.Contains(measures, measure) {
			measures = append(measures, measure)
		}
	}
	return measures
}

func otherMeasures() []agreement.Measure {
	return slices.DeleteFunc(agreement.ProjectMeasures(), func(m agreement.Measure) bool { return slices.Contains(headlineKeys, m.Key) })
}

// mapMeasures are those that the heat map can show.
func mapMeasures(a project.Agreement) []agreement.Measure {
	measures := agreement.ProjectMeasures()
	for _, attribute := range a.Attributes {
		measures = append(measures, attribute.Measure())
	}
	return measures
}

func chosenMeasure(a project.Agreement, key string) agreement.Measure {
	measures := mapMeasures(a)
	return measures[max(0, slices.IndexFunc(measures, func(m agreement.Measure) bool { return m.Key == key }))]
}

// columnsFor puts the chosen measure first, if any row has it.
func columnsFor(chosen string, applies bool) []agreement.Measure {
	if !applies {
		chosen = ""
	}
	return measuresWith(chosen, agreement.MASI, agreement.Spans)
}

// pairFigure has no items for a pair with no document in common.
func pairFigure(a project.Agreement, pair agreement.Pair, key string) agreement.Figure {
	i := slices.IndexFunc(a.Pairs, func(p agreement.PairFigures) bool { return p.Annotators == pair })
	if i < 0 {
		return agreement.Figure{}
	}
	for _, attribute := range a.Pairs[i].Attributes {
		if attribute.Key == key {
			return attribute.Figure()
		}
	}
	return a.Pairs[i].Figures[key]
}

// heatSteps are the lower bounds of the heat map's colours after the first.
var heatSteps = []float64{0.5, 0.6, 0.7, 0.8, 0.9}

func heat(value *float64) string {
	if value == nil {
		return "heat-none"
	}
	// Half a digit, so that the colour goes with the figure as it is shown.
	step, _ := slices.BinarySearch(heatSteps, *value+0.005)
	return fmt.Sprint("heat-", step)
}

func disputedOf(f agreement.Figure) string {
	return words.Number(f.Disputed) + " of " + words.Number(f.Items) + " disputed"
}

func (at figureAt) helped(a project.Agreement) bool {
	if at.measure == agreement.LinkVerdicts {
		return !a.BlindLinks
	}
	return slices.ContainsFunc(a.HeadStarts, func(h project.HeadStart) bool {
		return (at.document == "" || at.document == h.Document) && agreement.Selection{Pair: at.pair}.Takes(h.Annotators)
	})
}

// headStartNote is empty when everyone worked alone.
func headStartNote(starts []project.HeadStart) string {
	var parts []string
	for _, from := range [][2]string{{"suggestions", "suggestions"}, {"imported", "imported annotation"}} {
		documents := map[string]bool{}
		for _, start := range starts {
			if string(start.From) == from[0] {
				documents[start.Document] = true
			}
		}
		if len(documents) > 0 {
			parts = append(parts, "the same "+from[1]+" in "+words.Count(len(documents), "document"))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "Annotators started from " + strings.Join(parts, ", and from ") + ", so they agree more than they would alone."
}

const (
	sharedLinksNote = "Whoever judged a link second saw the first answer, so they agree more than they would alone. Blind review, on the Linking page, avoids that."
	blindLinksNote  = "From the blind review, in which nobody saw another's answer."
)

func disagreementFacts(q project.DisagreementQuery) []string {
	facts := []string{"All annotators", "all documents"}
	if q.Pair != (agreement.Pair{}) {
		facts[0] = q.Pair[0] + " and " + q.Pair[1]
	}
	if q.Document != "" {
		facts[1] = q.Document
	}
	if q.Kind != agreement.AnyKind {
		facts = append(facts, strings.ToLower(q.Kind.Name()))
	}
	if q.Unfinished {
		facts = append(facts, "with unfinished work")
	}
	return facts
}
