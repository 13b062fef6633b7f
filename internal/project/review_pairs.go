package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// PairQuestion asks whether two things that nothing links are one.
type PairQuestion struct {
	ID          int64    `json:"id"`
	Probability float64  `json:"probability" doc:"The linker's."`
	Evidence    []string `json:"evidence"`
	Sides       [2]Side  `json:"sides"`
	Opinions    []Said   `json:"opinions,omitempty" doc:"The blind answers, in a disputed item."`
}

// Side is a corpus entity, or an entity that is in none.
type Side struct {
	CorpusEntity *CorpusEntitySummary `json:"corpusEntity,omitempty"`
	Cards        []Card               `json:"cards" doc:"The entity that the evidence is about, and a few more members."`
}

// end is one entity of a pair, and where it stands.
type end struct {
	EntityRef
	in       annotation.CorpusEntityID
	rejected []annotation.CorpusEntityID
}

func (e end) key() string { return cmp.Or(string(e.in), fmt.Sprint(e.Document, "/", e.Entity)) }

// pairEnds also reports whether earlier answers imply this one.
func pairEnds(tx *store.Tx, project int64, pair store.Pair) (ends [2]end, implied bool, err error) {
	for i, ref := range []store.EntityRef{pair.A, pair.B} {
		memberships, err := tx.EntityMemberships(ref.Document, ref.Entity)
		if err != nil {
			return ends, false, err
		}
		ends[i].EntityRef = EntityRef(ref)
		for _, m := range memberships {
			if m.State == annotation.LinkRejected {
				ends[i].rejected = append(ends[i].rejected, m.CorpusEntity)
			} else {
				ends[i].in = cmp.Or(ends[i].in, m.CorpusEntity)
			}
		}
	}
	switch a, b := ends[0], ends[1]; {
	case a.key() == b.key() || slices.Contains(a.rejected, b.in) || slices.Contains(b.rejected, a.in):
		implied = true
	case a.in != "" && b.in != "":
		implied, err = tx.HoldsApart(project, a.in, b.in)
	}
	return ends, implied, err
}

func (r *review) wantedPair(id int64) (*ReviewItem, error) {
	pair, err := r.tx.Pair(r.project, id)
	if found, err := exists(err); !found || pair.Answered {
		return nil, err
	}
	return r.pairItem(pair)
}

// pairItem is nil when there is nothing to ask this user.
func (r *review) pairItem(pair store.Pair) (*ReviewItem, error) {
	ends, implied, err := pairEnds(r.tx, r.project, pair)
	if err != nil || implied {
		r.implied = append(r.implied, pair.ID)
		return nil, err
	}
	// Several pairs can come to ask the same of two corpus entities.
	key := min(ends[0].key(), ends[1].key()) + " " + max(ends[0].key(), ends[1].key())
	blind := !r.asking.Disputed && isBlind(r.blind, pair.Subject())
	if !r.free(key) {
		return nil, nil
	}
	question := &PairQuestion{ID: pair.ID, Probability: pair.Probability, Evidence: append([]string{}, pair.Evidence...)}
	for i, e := range ends {
		switch question.Sides[i], err = r.side(e); {
		case errors.Is(err, ErrNotFound): // An edit has removed the entity.
			r.implied = append(r.implied, pair.ID)
			return nil, nil
		case err != nil:
			return nil, err
		case len(question.Sides[i].Cards) == 0:
			r.passed[key] = unseen
			return nil, nil
		}
	}
	question.Opinions, err = r.opinions(pair.Subject())
	return &ReviewItem{Key: key, Blind: blind, Pair: question}, err
}

// side has no cards when the entity is in a layer that is kept from the user.
func (r *review) side(e end) (side Side, err error) {
	d, err := r.tx.Document(e.Document)
	if err != nil {
		return side, err
	}
	if sees, err := seesCurrent(r.tx, r.user, d); err != nil || !sees {
		return side, err
	}
	card, err := r.card(r.tx, d, d.CurrentLayer, e.Entity)
	if side.Cards = []Card{card}; err != nil || e.in == "" {
		return side, err
	}
	summary, err := r.tx.CorpusEntitySummary(r.project, e.in)
	if err != nil {
		return side, err
	}
	more, err := r.companions(summary, e.EntityRef)
	return Side{&summary, append(side.Cards, more[:min(len(more), shownMembers-1)]...)}, err
}

func seesCurrent(tx *store.Tx, user User, d Document) (bool, error) {
	access, err := accessTo(tx, user, d.Project)
	if err != nil {
		return false, err
	}
	layer, err := visibleLayer(tx, access, user, d)
	return layer == d.CurrentLayer, err
}

// reviewPair takes an answer to a PairQuestion.
func (s *Service) reviewPair(tx *store.Tx, user User, entry *Entry, pair store.Pair, same, blind bool, reviewers int) error {
	ends, implied, err := pairEnds(tx, entry.Project, pair)
	if err != nil {
		return err
	}
	var subjects [2]subject
	var sizes [2]int
	for i, e := range ends {
		if subjects[i], sizes[i], err = s.pairSubject(tx, user, e); err != nil {
			return err
		}
	}
	late := pair.Answered || implied
	if blind {
		entry.Blind = true
		agreed, err := addBlindAnswer(tx, entry, pair.Subject(), reviewers, store.BlindRecord{
			Same: same, Document: pair.A.Document, Head: subjects[0].anchors[0].Head, Label: subjects[1].label, CorpusEntity: ends[1].in,
		})
		if err != nil || !agreed || late {
			return err
		}
	} else if late {
		return errAnswered
	}
	// The larger side keeps its id and label.
	own, other := subjects[0], subjects[1]
	if sizes[0] > sizes[1] || sizes[0] == sizes[1] && len(own.label) > len(other.label) {
		own, other = other, own
	}
	if err := relate(tx, entry, own, meet(entry, own, other, same), same, true); err != nil {
		return err
	}
	if same {
		err = markRegrouped(tx, entry.Project)
	}
	return cmp.Or(err, tx.AnswerPair(pair.ID, entry.ID), s.saveLinks(tx, entry))
}

// pairSubject also counts the members of the entity's corpus entity.
func (s *Service) pairSubject(tx *store.Tx, user User, e end) (_ subject, members int, err error) {
	d, err := tx.Document(e.Document)
	if err != nil {
		return subject{}, 0, err
	}
	if sees, err := seesCurrent(tx, user, d); err != nil || !sees {
		return subject{}, 0, cmp.Or(err, ErrNotFound)
	}
	found, err := s.currentSubject(tx, d, e.Entity)
	if errors.Is(err, ErrNotFound) {
		return found, 0, refuse("%s no longer has the entity %q", d.Name, e.Entity)
	} else if err != nil || e.in == "" {
		return found, 0, err
	}
	summary, err := tx.CorpusEntitySummary(d.Project, e.in)
	return found, summary.Members, err
}
