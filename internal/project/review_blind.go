package project

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// Blind says how much of the review several people do, each without the others' answers.
type Blind = store.Blind

// Said is one person's blind answer.
type Said struct {
	Name      string `json:"name"`
	Same      bool   `json:"same"`
	Elsewhere bool   `json:"elsewhere,omitempty" doc:"They put it with other entities."`
}

// SetBlind applies to the items that are still open.
func (s *Service) SetBlind(ctx context.Context, project int64, blind Blind) error {
	if blind.Share < 0 || blind.Share > 100 || blind.Reviewers < 2 || blind.Reviewers > 5 {
		return refuse("blind review takes from 0 to 100%% of the items, and from 2 to 5 people for each")
	}
	return s.store.Write(ctx, func(tx *store.Tx) error {
		return tx.ChangeLinking(project, func(l *store.Linking) { l.Blind = blind })
	})
}

// isBlind draws by an item's id, so that a larger share keeps the items of a smaller.
func isBlind(blind Blind, id string) bool {
	return int(crc32.ChecksumIEEE([]byte(id))%100) < blind.Share
}

// opinions are only for the adjudicator of a dispute.
func (r *review) opinions(subject string) ([]Said, error) {
	if !r.asking.Disputed {
		return nil, nil
	}
	answers, err := r.tx.BlindAnswers(subject)
	said := make([]Said, len(answers))
	for i, a := range answers {
		said[i] = Said{a.UserName, a.Same, a.Instead != ""}
	}
	return said, err
}

// addBlindAnswer reports whether enough people have now answered, and all alike.
func addBlindAnswer(tx *store.Tx, entry *Entry, subject string, reviewers int, record store.BlindRecord) (agreed bool, err error) {
	if err := tx.AddBlindAnswer(entry.Project, store.BlindAnswer{Subject: subject, User: entry.Author, Entry: entry.ID, BlindRecord: record}); err != nil {
		return false, err
	}
	answers, err := tx.BlindAnswers(subject)
	differs := func(a store.BlindAnswer) bool { return a.Same != record.Same || a.Instead != record.Instead }
	return len(answers) >= reviewers && !slices.ContainsFunc(answers, differs), err
}

// answerBlind records an answer for each member, and returns the part of it that
// everyone has now given.
func answerBlind(
	tx *store.Tx, entry *Entry, answer Regrouping, asked map[EntityRef]annotation.Link, of CorpusEntitySummary, reviewers int,
) (Regrouping, error) {
	entry.Blind = true
	settled := func(refs []EntityRef, same bool, instead string) (kept []EntityRef, err error) {
		for _, ref := range refs {
			link, member := asked[ref]
			if !member {
				continue
			}
			agreed, err := addBlindAnswer(tx, entry, link.ID, reviewers, store.BlindRecord{
				Same: same, Instead: instead, Document: ref.Document, Head: link.Anchors[0].Head, Label: of.Label, CorpusEntity: of.ID,
			})
			if err != nil {
				return nil, err
			}
			if agreed && link.State == annotation.LinkSuggested {
				kept = append(kept, ref)
			}
		}
		return kept, nil
	}
	out, err := settled(answer.Out, false, "")
	if err != nil {
		return Regrouping{}, err
	}
	agreed := Regrouping{From: answer.From, Out: out}
	for _, group := range answer.Groups {
		outsiders := slices.DeleteFunc(slices.Clone(group.Entities), func(ref EntityRef) bool { return asked[ref].ID != "" })
		var instead string
		switch {
		case group.Into == answer.From:
		case len(outsiders) > 0:
			instead = cmp.Or(string(group.Into), fmt.Sprintf("entity %d %s", outsiders[0].Document, outsiders[0].Entity))
		case group.Into != "" || len(group.Entities) > 1:
			instead = cmp.Or(string(group.Into), "link "+firstLink(group.Entities, asked))
		}
		if group.Entities, err = settled(group.Entities, group.Into == answer.From, instead); err != nil {
			return Regrouping{}, err
		} else if len(group.Entities) > 0 {
			group.Entities = append(group.Entities, outsiders...)
			agreed.Groups = append(agreed.Groups, group)
		}
	}
	return agreed, nil
}
