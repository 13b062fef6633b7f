package feature

import (
	"slices"
	"strings"

	"referent/internal/learn"
)

// Voices are who the text says utters the next turn of quoted speech, this one,
// the last and the one before that. Each is nil where the text does not say.
type Voices [4]*Profile

const thisTurn = 1

// isAt reports whether two profiles stand for one place in the text.
func (p *Profile) isAt(other *Profile) bool {
	return other != nil && p.Tree == other.Tree && !p.coordinated && (p.Anchor == other.Anchor || p.Words == other.Words)
}

// party says whether a mention stands for the one who speaks or is spoken to.
func (p *Profile) party() learn.Value {
	switch {
	case p.pronoun.person == 1 && p.number == singular:
		return 1
	case p.pronoun.person == 2:
		return 2
	case p.vocative:
		return 3
	case p.pronoun.person == 1:
		return 4
	}
	return 0
}

// isVocative also takes a person between commas in speech, which parsers often miss.
func (p *Profile) isVocative() bool {
	setOff := func(i int) bool {
		return p.Tree.At(i).UPOS.Name == "PUNCT" || p.Tree.At(i).UPOS.Name == "INTJ" || p.Tree.At(i).Text == ""
	}
	spoken := p.Quotation > 0 || p.Speaker != ""
	return p.anchor().Dependency.Name == "vocative" ||
		spoken && p.person && p.form != pronominal && p.form != definite && p.form != indefinite && p.Last-p.First < 4 && setOff(p.First-1) && setOff(p.Last+1)
}

// turnsApart is 0 to 3 for turns of one kind, 4 or 5 for an earlier odd or even
// one, and above that says which of the two mentions is quoted.
func turnsApart(a, b *Profile) learn.Value {
	apart := a.Turn - b.Turn
	switch {
	case (a.Quotation > 0) != (b.Quotation > 0):
		return 6 + learn.Flag(a.Quotation > 0)
	case a.Quotation == 0 && a.Speaker == "":
		return 8
	case apart > 3:
		return learn.Value(4 + apart%2)
	}
	return learn.Value(apart)
}

// resembles says how far a voice is from being the same as a mention or another voice.
func resembles(voice, other *Profile) learn.Value {
	switch {
	case voice == nil || other == nil:
		return 0
	case other.isAt(voice):
		return 7
	case compare(voice.gender, other.gender) == differs || (voice.pronoun.person == 1) != (other.pronoun.person == 1):
		return 1
	case likenessOf(voice, other) >= sameHead:
		return 5 + learn.Flag(voice.form != pronominal)
	case voice.form != pronominal && other.form != pronominal:
		return 2
	}
	return 3 + learn.Flag(compare(voice.gender, other.gender) == agrees)
}

// namesSpeaker reports whether a name is in what the input calls a speaker.
func (p *Profile) namesSpeaker(speaker string) bool {
	return speaker != "" && slices.ContainsFunc(p.name, func(word string) bool {
		return len(word) > 2 && strings.Contains(strings.ToLower(speaker), word)
	})
}

// part sums up the part that an entity has had in a conversation.
type part struct {
	// voices has the most that a member resembles each of the anaphor's voices.
	voices [len(Voices{})]learn.Value
	// said has a bit for each party that the entity was in this turn, the last and the one before.
	said [3]learn.Value
	// bySpeaker has such bits for the anaphor's speaker or narrator, then for others.
	bySpeaker [2]learn.Value
	named     bool
}

func (e *Entity) partFor(anaphor *Profile) *part {
	if e.part != nil {
		return e.part
	}
	e.part = &part{}
	for _, member := range e.Members[:min(len(e.Members), mostMembers)] {
		for i, voice := range anaphor.Voices {
			if member.Quotation == 0 || member.form != pronominal {
				e.part.voices[i] = max(e.part.voices[i], resembles(voice, member))
			}
		}
		if apart := turnsApart(anaphor, member); apart < 3 {
			e.part.said[apart] |= 1 << member.party()
		}
		if member.Quotation == 0 {
			e.part.bySpeaker[learn.Flag(anaphor.Speaker != member.Speaker)] |= 1 << member.party()
		}
		e.part.named = e.part.named || member.namesSpeaker(anaphor.Speaker)
	}
	return e.part
}

func conversation(p Pair, row *learn.Row) {
	a, b := p.Anaphor, p.Antecedent
	e, party, apart, quoted := p.Entity.partFor(a), a.party(), turnsApart(a, b), learn.Flag(a.Quotation > 0)
	row.Category("turns", party, b.party(), apart)
	row.Category("two voices", party, b.party(), resembles(a.Voices[thisTurn], b.Voices[thisTurn]))
	row.Category("utters antecedent", b.party(), resembles(b.Voices[thisTurn], a))
	row.Category("next voice", party, e.voices[0])
	row.Category("this voice", party, e.voices[1])
	row.Category("last voice", party, e.voices[2])
	row.Category("voice before", party, e.voices[3], learn.Flag(a.Voices[thisTurn] == nil))
	row.Category("this turn", party, e.said[0])
	row.Category("last turn", party, e.said[1])
	row.Category("turn before", party, e.said[2])
	row.Category("by this speaker", party, quoted, e.bySpeaker[0])
	row.Category("by other speakers", party, quoted, e.bySpeaker[1])
	row.Category("speaker's name", party, b.party(), learn.Flag(e.named), learn.Flag(a.namesSpeaker(b.Speaker)))
}
