package agreement

import (
	"cmp"
	"slices"

	"referent/internal/words"
)

// chainDispute is the items that got one combination of answers.
type chainDispute struct {
	item, alike int
	labels      []label
	width       float64
}

func (a *Alignment) chainDisagreements(l *labelling, group []int, selection Selection) []Disagreement {
	var disputes []chainDispute
	position := map[string]int{}
	for item, kind := range a.kinds {
		labels := l.given(nil, group, item)
		spread := l.spread(labels, item)
		if !selection.takesKind(kind) || spread[nominal] == 0 {
			continue
		}
		var answers []int
		for _, annotator := range group {
			answers = append(answers, int(l.of[annotator][item]), int(a.sides[annotator].marks[item].firmness))
		}
		if at, seen := position[keyOf(answers)]; seen {
			disputes[at].alike++
			continue
		}
		position[keyOf(answers)] = len(disputes)
		disputes = append(disputes, chainDispute{item, 0, labels, spread[masi] / float64(len(labels)*(len(labels)-1))})
	}
	// A misplaced mention then comes before the two chains that it disturbs.
	slices.SortStableFunc(disputes, func(x, y chainDispute) int { return cmp.Compare(y.width, x.width) })
	found := make([]Disagreement, len(disputes))
	for i, dispute := range disputes {
		found[i] = a.explain(l, dispute, group)
	}
	return found
}

func (a *Alignment) explain(l *labelling, dispute chainDispute, group []int) Disagreement {
	item := dispute.item
	company := func(own label) []int {
		return slices.DeleteFunc(slices.Clone(l.sets[own]), func(member int) bool {
			return member == item || l.rule.observed == beforeItem && member > item
		})
	}
	agreed := func(member int) bool {
		return !slices.ContainsFunc(dispute.labels, func(own label) bool { return !own.isSet() || !l.holds(own, member) })
	}
	var all []int
	for _, own := range dispute.labels {
		if own.isSet() {
			all = append(all, company(own)...)
		}
	}
	all = sortedSet(all)
	strays := slices.DeleteFunc(slices.Clone(all), agreed)

	d := a.disagreement(item, "Chain", group, func(annotator int) string {
		switch s, own := a.sides[annotator], l.of[annotator][item]; {
		case s.marks[item].firmness != decided:
			return s.silence(item)
		case own == nonReferring:
			return "Refers to nothing"
		case own == noAntecedent:
			return "New here, with no antecedent"
		case len(strays) == len(all):
			return a.chainAnswer(company(own), nil) // The chains have nothing in common.
		default:
			return a.chainAnswer(company(own), slices.DeleteFunc(company(own), agreed))
		}
	})
	d.Alike = dispute.alike
	if stays := 1 + len(all) - len(strays); len(strays) > 0 && len(strays) < stays {
		d.Crux = a.mention(strays[0]).Span[0].Start
	}
	return d
}

// chainAnswer names a chain, and the members that not everyone puts in it.
func (a *Alignment) chainAnswer(members, strays []int) string {
	if len(members) == 0 {
		return "Alone in its chain"
	}
	head := a.telling(members)
	answer := "With " + a.quote(head)
	switch strays = slices.DeleteFunc(strays, func(member int) bool { return member == head }); len(strays) {
	case len(members) - 1:
		if len(strays) > 0 {
			return answer + ", and with " + some(strays, a.quote)
		}
		return answer
	case 0:
		return answer + " and " + words.Count(len(members)-1, "other mention")
	default:
		return answer + " and " + words.Count(len(members)-1, "other mention") + ", among them " + some(strays, a.quote)
	}
}
