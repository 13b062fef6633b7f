package feature

import (
	"strings"

	"referent/internal/learn"
	"referent/internal/nlp"
)

// mostMembers bounds the members of an entity that are looked at.
const mostMembers = 20

// history sums up where and how an entity has been mentioned before an anaphor.
type history struct {
	// closest is the greatest headCloseness of a member.
	closest learn.Value
	// recent and subjects count the members in the last three sentences.
	recent, subjects int
	// coargument is set by a member that has the anaphor's verb, which a plain pronoun avoids.
	coargument         bool
	agreeing, clashing int
	// pronouns has a bit for each family of pronoun among the members.
	pronouns learn.Value
	// fullest is the nearest member that is no pronoun, if any.
	fullest *Profile
}

func (e *Entity) historyFor(anaphor *Profile) *history {
	if e.history != nil {
		return e.history
	}
	h := &history{}
	for _, member := range e.Members[:min(len(e.Members), mostMembers)] {
		h.closest = max(h.closest, headCloseness(anaphor, member))
		if anaphor.Sentence-member.Sentence < 3 {
			h.recent++
			h.subjects += int(learn.Flag(member.isSubject()))
		}
		h.coargument = h.coargument || member.Tree == anaphor.Tree && member.anchor().Parent == anaphor.anchor().Parent
		switch compare(anaphor.gender, member.gender) {
		case agrees:
			h.agreeing++
		case differs:
			h.clashing++
		}
		if member.form == pronominal {
			h.pronouns |= 1 << (member.pronoun.family % 61)
		} else if h.fullest == nil {
			h.fullest = member
		}
	}
	e.history = h
	return h
}

func (p *Profile) isSubject() bool { return strings.HasPrefix(p.anchor().Dependency.Name, "nsubj") }

func entityHistory(p Pair, row *learn.Row) {
	a, h, last := p.Anaphor, p.Entity.historyFor(p.Anaphor), p.Entity.Members[0]
	var kind, entityType, number learn.Value
	if h.fullest != nil {
		kind, entityType, number = 1+h.fullest.kind(), h.fullest.entityType, learn.Value(h.fullest.number)
	}
	row.Category("entity lately", learn.Value(min(h.recent, 4)), learn.Value(min(h.subjects, 2)))
	row.Category("entity last seen", learn.Value(min(a.Sentence-last.Sentence, 4)), learn.Flag(last.isSubject()), last.level())
	row.Category("entity coargument", learn.Flag(h.coargument), learn.Flag(strings.Contains(a.anchor().Lower.Name, "sel")))
	row.Category("entity genders", learn.Value(min(h.agreeing, 3)), learn.Value(min(h.clashing, 3)))
	row.Category("entity has pronoun", learn.Flag(h.pronouns != 0), learn.Flag(h.pronouns&(1<<(a.pronoun.family%61)) != 0))
	row.Category("entity's fullest", kind, number)
	row.Category("entity's fullest type", entityType, number)
	row.Count("entities between", p.Entity.Recency)
	row.Count("agreeing entities between", p.Entity.Rivals)
}

// Suits reports whether the entity's nearest mention could be the anaphor's antecedent by its gender and number.
func (e *Entity) Suits(anaphor *Profile) bool {
	last := e.Members[0]
	return compare(anaphor.gender, last.gender) != differs && compare(anaphor.number, last.number) != differs &&
		anaphor.party() == last.party() && anaphor.person == last.person
}

// context describes one mention by plain facts, for a network to combine.
func context(a *Profile, row *learn.Row) {
	w := a.anchor()
	row.Category("own kind", a.kind())
	row.Category("own number, gender", learn.Value(a.number), learn.Hash(string(a.gender)))
	row.Category("own party", a.party(), learn.Flag(a.Voices[thisTurn] != nil))
	row.Category("own shape", w.Shape, learn.Flag(a.First == 0), learn.Flag(a.coordinated))
	row.Category("own marker", a.Tree.At(a.Tree.Child(a.Anchor, "case")).Lower.Value)
	row.Category("own governor", a.governor().XPOS.Value)
	row.Category("own governor's role", a.governor().Dependency.Value)
	row.Category("own tag after", a.Tree.At(a.Last+1).XPOS.Value)
	row.Category("own words after", a.after(), a.Tree.At(a.Last+2).Lower.Value)
	row.Category("own depth", learn.Value(min(a.Tree.Depth[a.Anchor], 5)))
	row.Category("own place", learn.Bucket(a.First))
	row.Category("own tail", learn.Bucket(a.Last-a.Head.Last), learn.Value(min(len(a.modifiers), 3)))
	row.Category("own sentence", learn.Bucket(len(a.Tree.Sentence)), a.Tree.At(len(a.Tree.Sentence)-1).Shape)
	row.Category("own clause has a clause", learn.Flag(a.Tree.Child(w.Parent, "csubj") != nlp.NoParent || a.Tree.Child(w.Parent, "ccomp") != nlp.NoParent))
	row.Category("head seen", learn.Bucket(a.SinceHead/10), learn.Flag(a.SinceHead > 0), a.level())
}

// Sketch adds the few features of a link by which the hopeless ones are set
// aside, or those of a new entity.
func (p Pair) Sketch(f *learn.Features) {
	a, b := p.Anaphor, p.Antecedent
	kind := a.kind()
	if b == nil {
		f.Add("new", kind)
		f.Add("new type", kind, a.entityType)
		return
	}
	like, sentences := learn.Value(likenessOf(a, b)), learn.Bucket(p.sentencesApart())
	f.Add("far", kind, learn.Bucket(p.Distance))
	f.Add("apart", a.level(), sentences, like)
	f.Add("like", kind, like, b.kind())
	f.Add("agree", kind, compare(a.gender, b.gender), compare(a.number, b.number))
	f.Add("type", kind, overlap(a.Types, b.Types), b.level())
	f.Add("role", a.level(), b.role(), min(sentences, 2))
	f.Add("size", a.level(), learn.Bucket(len(p.Entity.Members)), learn.Flag(p.Entity.Members[0] == b))
	if a.party() != 0 || b.party() != 0 {
		f.Add("turn", a.party(), b.party(), turnsApart(a, b), compare(a.Speaker, b.Speaker))
		f.Add("voice", a.party(), resembles(a.Voices[thisTurn], b), learn.Flag(b.namesSpeaker(a.Speaker)))
	}
	if a.form != pronominal && b.form != pronominal {
		f.Add("near", a.level(), b.level(), closeness(a.gist, b.gist))
	}
	if a.Tree == b.Tree {
		f.Add("bond", a.level(), bond(a, b))
	}
}
