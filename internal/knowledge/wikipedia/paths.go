package wikipedia

import (
	"fmt"
	"slices"

	"referent/internal/knowledge/taxonomy"
	"referent/internal/words"
)

// meeting is the top of the shortest path between the categories of two terms.
type meeting struct {
	a, b  *Term
	found bool
	path  taxonomy.Path
}

func (m *meeting) consider(a, b taxonomy.Lineage) (links int, ok bool) {
	path, ok := taxonomy.Meet(a, b)
	if links = path.FromA + path.FromB; ok && (!m.found || links < m.path.FromA+m.path.FromB) {
		m.found, m.path = true, path
	}
	return links, ok
}

// meetInTaxonomy finds the nearest kind that two terms share.
func meetInTaxonomy(a, b *Term) meeting {
	m := meeting{a: a, b: b}
	for _, x := range a.senseBeside(b).kinds() {
		for _, y := range b.senseBeside(a).kinds() {
			m.consider(x, y)
		}
	}
	return m
}

func (m meeting) reason(joint string) string {
	if !m.found {
		return ""
	}
	return fmt.Sprintf("%s and %s %s %s", m.a.phrase, m.b.phrase, joint, m.a.store.nameOf(m.path.Top))
}

// Relatedness is the measure of section 4.1.1, over the whole category graph.
type Relatedness struct {
	// Found says that a path joins the two.
	Found bool
	// Best and Average are over all pairs of their categories, of one over the nodes on the path, the articles included.
	Best, Average float64

	meeting meeting
}

// Relatedness finds the paths between two phrases' articles.
func (t *Term) Relatedness(other *Term) Relatedness {
	a, b := t.senseBeside(other), other.senseBeside(t)
	result := Relatedness{meeting: meeting{a: t, b: other}}
	if len(a.categories) == 0 || len(b.categories) == 0 {
		return result
	}
	articles := 0
	for _, s := range []*sense{a, b} {
		if s.isPage {
			articles++
		}
	}
	for _, x := range a.related() {
		for _, y := range b.related() {
			if links, ok := result.meeting.consider(x, y); ok {
				score := 1 / float64(links+1+articles)
				result.Best = max(result.Best, score)
				result.Average += score / float64(len(a.categories)*len(b.categories))
			}
		}
	}
	if result.Found = result.meeting.found; a.title == b.title {
		result.Best, result.Average = 1, 1
	}
	return result
}

// Reason gives "John Zorn and Fela Kuti meet in the category Musicians".
func (r Relatedness) Reason() string { return r.meeting.reason("meet in the category") }

// Similarity is the feature of section 4.1.3, over the pruned taxonomy.
type Similarity struct {
	// Found says that the two have a kind in common.
	Found bool
	// Best and Average are over all pairs of their categories.
	Best, Average taxonomy.Scores

	a, b *Term
}

// Similarity compares the categories of two phrases' articles by each measure.
func (t *Term) Similarity(other *Term) Similarity {
	result := Similarity{a: t, b: other}
	if a, b := t.senseBeside(other), other.senseBeside(t); len(a.categories) > 0 && len(b.categories) > 0 {
		result.Best, result.Average = taxonomy.Compare(a.kinds(), b.kinds())
		result.Found = result.Best[taxonomy.Rada] > 0
	}
	return result
}

// Reason gives "John Zorn and Fela Kuti are both among Musicians".
func (r Similarity) Reason() string {
	if !r.Found {
		return ""
	}
	return meetInTaxonomy(r.a, r.b).reason("are both among")
}

// Kind says whether one phrase names what the other is. It needs English.
type Kind struct {
	// Is says that one phrase is the head of a category that the other is in, or under in the taxonomy.
	Is bool

	instance, class *Term
}

// Kind asks in both directions.
func (t *Term) Kind(other *Term) Kind {
	if t.isA(other) {
		return Kind{true, t, other}
	}
	return Kind{other.isA(t), other, t}
}

func (t *Term) isA(class *Term) bool {
	s := t.senseBeside(class)
	if class.head == 0 || class.head == t.head || len(s.categories) == 0 {
		return false
	}
	heads := t.store.graphs().heads
	// Pruning may have taken an article's own category out of the taxonomy.
	if slices.ContainsFunc(s.categories, func(c taxonomy.Concept) bool { return heads[c] == class.head }) {
		return true
	}
	return slices.ContainsFunc(s.kinds(), func(l taxonomy.Lineage) bool {
		return slices.ContainsFunc(l.Ancestors, func(a taxonomy.Ancestor) bool { return heads[a.Concept] == class.head })
	})
}

// Reason gives "FCC is an agency".
func (r Kind) Reason() string {
	if !r.Is {
		return ""
	}
	return r.instance.phrase + " is " + words.A(r.class.phrase)
}

// Way is the shape of the path between two phrases, for section 4.3.
type Way int

const (
	// Unrelated phrases are unknown, or have no path.
	Unrelated Way = iota
	// Straight says that they are one page, or that one is under the other.
	Straight
	// Turning says that the path goes up and then down, as between India and the United States.
	Turning
)

// Kinship says whether two modifiers can describe one thing.
type Kinship struct {
	Way Way

	lower, upper *Term
	meeting      meeting
}

// Kinship looks for a straight path in the whole graph, where California is
// under the United States, and else for a turning one in the taxonomy.
func (t *Term) Kinship(other *Term) Kinship {
	switch {
	case t.Redirect(other).Same, t.Page() != "" && t.Page() == other.Page():
		return Kinship{Way: Straight, meeting: meeting{a: t, b: other}}
	case t.isUnder(other):
		return Kinship{Way: Straight, lower: t, upper: other}
	case other.isUnder(t):
		return Kinship{Way: Straight, lower: other, upper: t}
	}
	if m := meetInTaxonomy(t, other); m.found {
		return Kinship{Way: Turning, meeting: m}
	}
	return Kinship{}
}

func (t *Term) isUnder(upper *Term) bool {
	for _, category := range upper.senseBeside(t).namesakes {
		for _, lineage := range t.senseBeside(upper).related() {
			if _, under := lineage.Under(category); under {
				return true
			}
		}
	}
	return t.isA(upper)
}

// Reason gives "India and United States are different members of Former British colonies".
func (r Kinship) Reason() string {
	switch {
	case r.lower != nil:
		return r.lower.phrase + " comes under " + r.upper.phrase
	case r.Way == Straight:
		return r.meeting.a.phrase + " and " + r.meeting.b.phrase + " have one page"
	}
	return r.meeting.reason("are different members of")
}
