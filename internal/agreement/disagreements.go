package agreement

import (
	"slices"

	"referent/annotation"
)

// Markable is a place in a document.
type Markable struct {
	Document string `json:"document"`
	// Span counts in the text of the first annotator who has the mention.
	Span annotation.Span `json:"span"`
	Text string          `json:"text"`
	Kind Kind            `json:"kind"`
}

// Disagreement is a mention on which annotators differ.
type Disagreement struct {
	Markable
	// About is what they differ on, such as "Chain" or "Entity type".
	About   string    `json:"about"`
	Answers []Opinion `json:"answers"`
	// Alike counts the later mentions that differ in the very same way, as all
	// those of two fused chains do.
	Alike int `json:"alike"`
	// Crux is the offset of the mention to look at. That is another one, when this
	// is disputed only for the company that it keeps.
	Crux int `json:"crux"`
}

// Rivals returns the positions of two answers that differ, of annotators who both
// marked the mention if there are such.
func (d Disagreement) Rivals() (own, rival int) {
	own = max(0, slices.IndexFunc(d.Answers, func(o Opinion) bool { return !o.Silent }))
	for _, silent := range []bool{false, true} {
		if rival = slices.IndexFunc(d.Answers, func(o Opinion) bool { return o.Silent == silent && o.Text != d.Answers[own].Text }); rival >= 0 {
			return own, rival
		}
	}
	return own, (own + 1) % len(d.Answers) // Different chains can read alike.
}

// Opinion is what one annotator says, in plain words.
type Opinion struct {
	Annotator string `json:"annotator"`
	Text      string `json:"text"`
	// Silent is set when they have not marked the mention.
	Silent bool `json:"silent,omitempty"`
}

// Disagreements lists what lies behind the figure with a measure's or an
// attribute's key: in text order or, for chains, the widest first. For
// CrossDocument, see CrossDocumentDisagreements.
func (a *Alignment) Disagreements(key string, selection Selection) []Disagreement {
	group := a.group(selection.Pair)
	switch {
	case len(group) < 2:
		return nil
	case slices.Contains(distanceKeys[:], key):
		return a.chainDisagreements(a.chains(), group, selection)
	case key == CoNLL || key == LEA:
		entities := a.entityLabels()
		entities.findOverlaps(len(a.kinds))
		return a.chainDisagreements(entities, group, selection)
	case key == Spans || key == Heads:
		return a.spanDisagreements(group, selection, key == Heads)
	}
	for _, at := range a.attributes() {
		if at.key == key {
			return a.attributeDisagreements(at, group, selection)
		}
	}
	return nil
}

// mention shows an item as the first annotator who has it does.
func (a *Alignment) mention(item int) Markable {
	i := slices.IndexFunc(a.sides, func(s *side) bool { return s.marks[item].firmness != absent })
	span := a.sides[i].marks[item].mentions[0].Span
	return Markable{Document: a.name, Span: span, Text: a.sides[i].Document.Text.Phrase(span), Kind: a.kinds[item]}
}

// telling returns the item that best names a chain: its first name, if it has one.
func (a *Alignment) telling(items []int) int {
	rank := [kindCount]int{names: 0, nominals: 1, levelUnknown: 1, pronouns: 2, zeros: 3}
	return slices.MinFunc(items, func(x, y int) int { return rank[a.kinds[x]] - rank[a.kinds[y]] })
}

func (a *Alignment) disagreement(item int, about string, group []int, answer func(annotator int) string) Disagreement {
	d := Disagreement{Markable: a.mention(item), About: about}
	d.Crux = d.Span[0].Start
	for _, annotator := range group {
		s := a.sides[annotator]
		d.Answers = append(d.Answers, Opinion{s.Annotator, answer(annotator), !s.has(item)})
	}
	return d
}

func (a *Alignment) spanDisagreements(group []int, selection Selection, byHead bool) []Disagreement {
	var found []Disagreement
	near := map[[2]int][]int{}
	for _, x := range group {
		for _, y := range group {
			if x != y {
				near[[2]int{x, y}] = partners(a.sides[x], a.sides[y])
			}
		}
	}
	for item, match := range a.matching(group, byHead) {
		if match.disputed == 0 || !selection.takesKind(a.kinds[item]) {
			continue
		}
		found = append(found, a.disagreement(item, "Span", group, func(annotator int) string {
			if a.sides[annotator].has(item) {
				return "Marked"
			}
			for _, other := range group {
				if partner := near[[2]int{annotator, other}]; partner != nil && partner[item] != nowhere {
					return "Marked " + a.quote(partner[item]) + " instead"
				}
			}
			return a.sides[annotator].silence(item)
		}))
	}
	return found
}

func (a *Alignment) attributeDisagreements(at attribute, group []int, selection Selection) []Disagreement {
	var found []Disagreement
	for item, kind := range a.kinds {
		var values []string
		for _, annotator := range group {
			if value := at.of(a.sides[annotator], item); value != "" {
				values = append(values, value)
			}
		}
		if !selection.takesKind(kind) || !differ(values) {
			continue
		}
		found = append(found, a.disagreement(item, at.name, group, func(annotator int) string {
			s := a.sides[annotator]
			if s.marks[item].firmness < at.needs {
				return s.silence(item)
			}
			if value := at.of(s, item); value != "" {
				return value
			}
			return "No value"
		}))
	}
	return found
}

// CrossDocumentDisagreements lists, pair by pair, what lies behind the figure
// CrossDocument.
func CrossDocumentDisagreements(tallies []*Tally, selection Selection) []Disagreement {
	var found []Disagreement
	for _, links := range linksOf(tallies, selection) {
		position := map[[2]label]int{}
		for i, e := range links.entities {
			labels := [2]label{links.of[0][i], links.of[1][i]}
			if labels[0] == labels[1] || !selection.takesKind(e.at.Kind) {
				continue
			}
			if at, seen := position[labels]; seen {
				found[at].Alike++
				continue
			}
			position[labels] = len(found)
			found = append(found, Disagreement{Markable: e.at, Crux: e.at.Span[0].Start, About: "Links to other documents", Answers: []Opinion{
				{Annotator: links.pair[0], Text: links.answer(i, labels[0], labels[1])},
				{Annotator: links.pair[1], Text: links.answer(i, labels[1], labels[0])},
			}})
		}
	}
	return found
}
