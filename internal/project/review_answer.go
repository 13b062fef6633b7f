package project

import (
	"cmp"

	"referent/internal/store"
)

var errAnswered = &Refusal{Message: "someone has answered this in the meantime", Conflict: true}

// Review answers an item of the review. It holds Members or a Pair.
type Review struct {
	Members *Regrouping `json:"members,omitempty" doc:"With the corpus entity as from, and a group into it for those that stay."`
	Pair    int64       `json:"pair,omitempty"`
	Same    bool        `json:"same,omitempty" doc:"With pair."`
	Final   bool        `json:"final,omitempty" doc:"An adjudicator's answer, which waits for no blind ones."`
}

func (s *Service) review(tx *store.Tx, user User, entry *Entry, answer Review) error {
	access, accessErr := accessTo(tx, user, entry.Project)
	linking, err := tx.Linking(entry.Project)
	if err := cmp.Or(accessErr, err); err != nil {
		return err
	}
	switch {
	case answer.Final && !access.Role.AtLeast(Adjudicator):
		return forbid("a final answer is for this project's leads and adjudicators")
	case (answer.Members == nil) == (answer.Pair == 0):
		return refuse("a review holds either members or a pair")
	case answer.Members != nil:
		blind := !answer.Final && isBlind(linking.Blind, string(answer.Members.From))
		return s.reviewMembers(tx, user, entry, *answer.Members, blind, linking.Blind.Reviewers)
	}
	pair, err := tx.Pair(entry.Project, answer.Pair)
	if found, err := exists(err); !found {
		return cmp.Or[error](err, &Refusal{Message: "pre-linking has withdrawn this question", Conflict: true})
	}
	return s.reviewPair(tx, user, entry, pair, answer.Same, !answer.Final && isBlind(linking.Blind, pair.Subject()), linking.Blind.Reviewers)
}

// reopenReview puts back in the queues what an entry took out of them. It reports
// whether the entry had blind answers.
func reopenReview(tx *store.Tx, old Entry) (blind bool, err error) {
	if followed, err := tx.BlindAnswersFollowed(old.Project, old.ID); err != nil || followed {
		return false, cmp.Or(err, refuse("someone else has since answered it too, so your answer stands; change the links on the corpus entity's page"))
	}
	if err := tx.ReopenPairsSince(old.Project, old.ID); err != nil {
		return false, err
	}
	return tx.RemoveBlindAnswers(old.Project, old.ID)
}
