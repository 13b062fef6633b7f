package knowledge

import (
	"slices"
	"strings"

	"referent/internal/knowledge/wikipedia"
)

// Fit is how well the modifiers of two phrases with one head go together (report, 4.3).
type Fit byte

// The fits. The report scores the last three 0, 0.5 and 1.
const (
	OtherHeads Fit = iota
	Incompatible
	PossiblyCompatible
	Compatible
)

// Compatibility is a fit, with the clash that made it Incompatible.
type Compatibility struct {
	Fit    Fit
	source Source
	a, b   *Term
}

// ModifiersBeside asks WordNet and Wikipedia.
func (t *Term) ModifiersBeside(other *Term) Compatibility {
	return t.compareModifiers(other, WordNet, Wikipedia)
}

// ModifiersByWordNet gives the same answer whatever other sources are at hand.
func (t *Term) ModifiersByWordNet(other *Term) Compatibility {
	return t.compareModifiers(other, WordNet)
}

// compareModifiers takes attributes with attributes, and relations with those of the same preposition. The worst
// pair decides, except that a modifier with a match on the other side clashes with nothing: "black and white film"
// is compatible with itself.
func (t *Term) compareModifiers(other *Term, sources ...Source) Compatibility {
	if !t.HasHeadOf(other) {
		return Compatibility{}
	}
	ours, theirs := t.modifiers(), other.modifiers()
	oursMatched, theirsMatched := make([]bool, len(ours)), make([]bool, len(theirs))
	type clash struct {
		i, j   int
		source Source
	}
	var clashes []clash
	for i, a := range ours {
		for j, b := range theirs {
			if t.Modifiers[i].Preposition != other.Modifiers[j].Preposition {
				continue
			}
			switch fit, source := a.fit(b, sources); fit {
			case Compatible:
				oursMatched[i], theirsMatched[j] = true, true
			case Incompatible:
				clashes = append(clashes, clash{i, j, source})
			}
		}
	}
	for _, c := range clashes {
		if !oursMatched[c.i] && !theirsMatched[c.j] {
			return Compatibility{Incompatible, c.source, ours[c.i], theirs[c.j]}
		}
	}
	if slices.Contains(oursMatched, false) || slices.Contains(theirsMatched, false) {
		return Compatibility{Fit: PossiblyCompatible}
	}
	return Compatibility{Fit: Compatible}
}

// fit compares two modifiers. One source that finds them incompatible outweighs the other.
func (t *Term) fit(other *Term, sources []Source) (Fit, Source) {
	if strings.EqualFold(t.Text, other.Text) {
		return Compatible, ""
	}
	fit := PossiblyCompatible
	for _, source := range sources {
		if agrees, clashes := t.asModifierTo(other, source); clashes {
			return Incompatible, source
		} else if agrees {
			fit = Compatible
		}
	}
	return fit, ""
}

func (t *Term) asModifierTo(other *Term, source Source) (agrees, clashes bool) {
	if source == WordNet {
		r := t.Words.To(other.Words)
		return r.Agrees(), r.Clashes()
	}
	if t.Form == Adjective || other.Form == Adjective {
		return false, false // The page "Large" is not about size.
	}
	way := t.Article().Kinship(other.Article()).Way
	return way == wikipedia.Straight, way == wikipedia.Turning
}
