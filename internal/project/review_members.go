package project

import (
	"cmp"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// One screen asks about this many members, and shows this many confirmed ones.
const (
	askedMembers = 40
	shownMembers = 3
)

// MembersQuestion asks which suggested members of a corpus entity belong in it.
type MembersQuestion struct {
	CorpusEntity CorpusEntitySummary `json:"corpusEntity"`
	Asked        []AskedMember       `json:"asked" doc:"The most doubtful first. Any more come in a later item."`
	Confirmed    []Card              `json:"confirmed" doc:"Some of the members that are settled."`
}

// AskedMember is a suggested member.
type AskedMember struct {
	Card
	Doubt      float64  `json:"doubt" doc:"The linker's chance that it does not belong."`
	Suspicious bool     `json:"suspicious,omitempty"`
	Reasons    []string `json:"reasons,omitempty"`
	Opinions   []Said   `json:"opinions,omitempty" doc:"The blind answers, in a disputed item."`
}

// membersItem is nil when there is nothing to ask this user.
func (r *review) membersItem(id annotation.CorpusEntityID) (*ReviewItem, error) {
	key := string(id)
	blind := !r.asking.Disputed && isBlind(r.blind, key)
	if !r.free(key) {
		return nil, nil
	}
	summary, summaryErr := r.tx.CorpusEntitySummary(r.project, id)
	links, err := r.tx.OpenLinks(r.project, r.asking, id, Page{})
	if err := cmp.Or(summaryErr, err); err != nil || len(links) == 0 {
		return nil, err
	}
	question := &MembersQuestion{CorpusEntity: summary}
	if question.Asked, err = r.askedMembers(links, summary); err != nil {
		return nil, err
	}
	settled, err := r.tx.SurestMembers(r.project, id, false, shownMembers)
	if err != nil {
		return nil, err
	}
	if question.Confirmed, err = r.memberCards(r.tx, r.user, settled, summary); err != nil {
		return nil, err
	}
	// One member of several can only be judged beside another.
	if len(question.Asked) == 1 && len(question.Confirmed) == 0 && summary.Members > 1 {
		if question.Confirmed, err = r.companions(summary, question.Asked[0].EntityRef); err != nil {
			return nil, err
		}
	}
	if len(question.Asked) == 0 || summary.Members > 1 && len(question.Asked)+len(question.Confirmed) < 2 {
		r.passed[key] = unseen
		return nil, nil
	}
	return &ReviewItem{Key: key, Blind: blind, Members: question}, nil
}

func (r *review) askedMembers(links []store.OpenLink, of CorpusEntitySummary) (asked []AskedMember, err error) {
	for _, link := range links {
		cards, err := r.memberCards(r.tx, r.user, []store.Membership{link.Membership}, of)
		if err != nil {
			return nil, err
		}
		if len(cards) == 0 || slices.ContainsFunc(asked, func(m AskedMember) bool { return m.EntityRef == cards[0].EntityRef }) {
			continue
		}
		member := AskedMember{Card: cards[0], Doubt: link.Value, Suspicious: link.Value >= store.Suspicious}
		current, currentErr := r.tx.CurrentLayer(link.Document)
		if member.Opinions, err = r.opinions(link.Link); err != nil || currentErr != nil {
			return nil, cmp.Or(err, currentErr)
		}
		if member.Layer == current { // The reasons tell of that layer.
			member.Reasons = link.Reasons
		}
		if asked = append(asked, member); len(asked) == askedMembers {
			break
		}
	}
	return asked, nil
}

// companions are the surest members of a corpus entity besides one, confirmed or not.
func (r *review) companions(of CorpusEntitySummary, besides EntityRef) ([]Card, error) {
	members, err := r.tx.SurestMembers(r.project, of.ID, true, shownMembers)
	if err != nil {
		return nil, err
	}
	cards, err := r.memberCards(r.tx, r.user, members, of)
	return slices.DeleteFunc(cards, func(c Card) bool { return c.EntityRef == besides }), err
}

// reviewMembers takes an answer to a MembersQuestion.
func (s *Service) reviewMembers(tx *store.Tx, user User, entry *Entry, answer Regrouping, blind bool, reviewers int) error {
	summary, summaryErr := tx.CorpusEntitySummary(entry.Project, answer.From)
	subjects, err := s.subjects(tx, user, entry.Project, answer)
	if err := cmp.Or(summaryErr, err); err != nil {
		return err
	}
	// asked has each member's link. The other entities are where members were moved to.
	asked := map[EntityRef]annotation.Link{}
	late := false
	for ref, sub := range subjects {
		links := slices.DeleteFunc(slices.Clone(sub.links), func(l annotation.Link) bool { return l.CorpusEntity != answer.From })
		if i := slices.IndexFunc(links, func(l annotation.Link) bool { return l.State == annotation.LinkSuggested }); i >= 0 {
			asked[ref] = links[i]
		} else if len(links) > 0 && !isDestination(answer, ref, links[0]) {
			asked[ref], late = links[0], true
		}
	}
	switch {
	case len(asked) == 0 || late && !blind:
		return errAnswered
	case len(asked) == summary.Members && (blind || !keepsAny(answer)):
		answer = withLargestStaying(answer, asked)
	}
	if blind {
		if answer, err = answerBlind(tx, entry, answer, asked, summary, reviewers); err != nil {
			return err
		}
	}
	return s.regroup(tx, entry, answer, subjects)
}

// isDestination holds for an entity that was taken out earlier, and that members now join.
func isDestination(answer Regrouping, ref EntityRef, link annotation.Link) bool {
	return link.State == annotation.LinkRejected && slices.ContainsFunc(answer.Groups, func(g Group) bool {
		return g.Into != answer.From && slices.Contains(g.Entities, ref)
	})
}

func keepsAny(answer Regrouping) bool {
	return slices.ContainsFunc(answer.Groups, func(g Group) bool { return g.Into == answer.From })
}

// withLargestStaying is for an answer about all members, in which only the division
// matters. Equal divisions then read the same, and what was taken out stays apart
// from something.
func withLargestStaying(answer Regrouping, asked map[EntityRef]annotation.Link) Regrouping {
	result := Regrouping{From: answer.From}
	var parts [][]EntityRef
	for _, ref := range answer.Out {
		parts = append(parts, []EntityRef{ref})
	}
	for _, group := range answer.Groups {
		outsider := func(ref EntityRef) bool { return asked[ref].ID == "" }
		if group.Into == answer.From || group.Into == "" && !slices.ContainsFunc(group.Entities, outsider) {
			parts = append(parts, group.Entities)
		} else {
			result.Groups = append(result.Groups, group)
		}
	}
	slices.SortFunc(parts, func(a, b []EntityRef) int {
		return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(firstLink(a, asked), firstLink(b, asked)))
	})
	for i, part := range parts {
		switch {
		case i == 0:
			result.Groups = append(result.Groups, Group{Entities: part, Into: answer.From})
		case len(part) == 1:
			result.Out = append(result.Out, part[0])
		default:
			result.Groups = append(result.Groups, Group{Entities: part})
		}
	}
	return result
}

// firstLink names a group the same for everyone, whichever layers they see it in.
func firstLink(refs []EntityRef, asked map[EntityRef]annotation.Link) (first string) {
	for _, ref := range refs {
		if id := asked[ref].ID; id != "" && (first == "" || id < first) {
			first = id
		}
	}
	return first
}
