package project

import (
	"cmp"
	"context"
	"time"

	"referent/annotation"
	"referent/internal/store"
)

// ReviewQueue is a kind of question about links between documents.
type ReviewQueue string

// The queues.
const (
	// SuggestedLinks asks whether a corpus entity's members belong together.
	SuggestedLinks ReviewQueue = "links"
	// MissedLinks asks whether two things that nothing links are one.
	MissedLinks ReviewQueue = "missed"
	// DisputedLinks has the items of either kind on which blind answers differ.
	DisputedLinks ReviewQueue = "disputed"
)

// ReviewRequest asks for an item.
type ReviewRequest struct {
	Queue  ReviewQueue `json:"queue" enum:"links,missed,disputed"`
	Skip   string      `json:"skip,omitempty" maxLength:"200" doc:"The key of an item to leave to others, or for later."`
	Unskip bool        `json:"unskip,omitempty" doc:"Ask the skipped items again."`

	CorpusEntity annotation.CorpusEntityID `json:"corpusEntity,omitempty" doc:"Ask about this one first, if it is open and free."`
	Pair         int64                     `json:"pair,omitempty" doc:"Likewise."`
}

// ReviewStep is the next question, and how many are left.
type ReviewStep struct {
	Item *ReviewItem  `json:"item,omitempty" doc:"Absent when the queue has nothing for you."`
	Left ReviewCounts `json:"left"`
	// Preparing is present, and Item absent, while the queues are being ranked.
	Preparing *Readiness `json:"preparing,omitempty"`

	Skipped    int `json:"skipped,omitempty" doc:"The items that you have skipped, in any queue."`
	Unseen     int `json:"unseen,omitempty" doc:"The items left out since they are in layers that you do not see."`
	WithOthers int `json:"withOthers,omitempty" doc:"The items passed over since someone else has them open."`
}

// Readiness is how far a job has come.
type Readiness struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// ReviewCounts are the lengths of the queues, for the whole team.
type ReviewCounts struct {
	Links      int `json:"links"`
	Suspicious int `json:"suspicious" doc:"How many of those have a doubtful member."`
	Missed     int `json:"missed" doc:"At most: one answer can settle several."`
	Disputed   int `json:"disputed"`
}

// ReviewItem is one question. It has Members or a Pair.
type ReviewItem struct {
	Key     string           `json:"key"`
	Blind   bool             `json:"blind,omitempty" doc:"Others answer it too, and nothing changes until they have."`
	Members *MembersQuestion `json:"members,omitempty"`
	Pair    *PairQuestion    `json:"pair,omitempty"`
}

// review is one person's view of the queues, in one transaction.
type review struct {
	*Service
	*turn
	tx      *store.Tx
	user    User
	project int64
	blind   store.Blind
	asking  store.Asking
	// implied are the pairs met on the way whose answers follow from others.
	implied []int64
}

// NextReview gives a user an item, and keeps it from others until their next
// request. Answers go through Submit.
func (s *Service) NextReview(ctx context.Context, user User, project int64, request ReviewRequest) (step ReviewStep, err error) {
	least := Annotator
	if request.Queue == DisputedLinks {
		least = Adjudicator
	}
	if _, err := s.Authorize(ctx, user, Scope{Project: project}, least); err != nil {
		return step, err
	}
	t, end := s.claims.begin(project, user.ID, time.Now())
	defer end()
	if step.Preparing, err = s.rankWhenDue(ctx, project, false); err != nil {
		return step, err
	}
	if request.Unskip {
		clear(t.passed)
	}
	if request.Skip != "" {
		t.passed[request.Skip] = skipped
	}
	r := review{Service: s, turn: t, user: user, project: project}
	err = s.store.Read(ctx, func(tx *store.Tx) error {
		linking, err := tx.Linking(project)
		if err != nil {
			return err
		}
		r.tx, r.blind, r.asking = tx, linking.Blind, asking(linking.Blind, user, request.Queue == DisputedLinks)
		if step.Preparing == nil {
			if step.Item, err = r.next(ctx, request); err != nil {
				return err
			}
		}
		step.Left, err = countReview(tx, project, linking.Blind)
		return err
	})
	if err != nil {
		return step, err
	}
	// Several people may have a blind item at once.
	if step.Item != nil && !step.Item.Blind {
		t.item = step.Item.Key
	}
	step.Skipped, step.Unseen, step.WithOthers = t.count(skipped), t.count(unseen), t.met
	if step.Left.Missed -= len(r.implied); len(r.implied) > 0 {
		err = s.store.Write(ctx, func(tx *store.Tx) error { return tx.SetImplied(r.implied) })
	}
	if err == nil && step.Left.Links == 0 && (request.Queue == SuggestedLinks || step.Left.Missed == 0) && step.Item == nil {
		step.Preparing, err = s.rankWhenDue(ctx, project, true)
	}
	return step, err
}

// asking lets anyone settle a half-answered item once blind review is off.
func asking(blind store.Blind, user User, disputed bool) store.Asking {
	a := store.Asking{Enough: blind.Reviewers, Disputed: disputed}
	if blind.Share > 0 {
		a.User = user.ID
	}
	return a
}

func (r *review) next(ctx context.Context, request ReviewRequest) (item *ReviewItem, err error) {
	if request.CorpusEntity != "" {
		item, err = r.membersItem(request.CorpusEntity)
	} else if request.Pair != 0 {
		item, err = r.wantedPair(request.Pair)
	}
	if item == nil && err == nil && request.Queue != MissedLinks {
		list := func(page Page) ([]annotation.CorpusEntityID, error) {
			return r.tx.Reviewable(r.project, r.asking, page)
		}
		item, err = firstItem(ctx, list, r.membersItem)
	}
	if item == nil && err == nil && request.Queue != SuggestedLinks {
		list := func(page Page) ([]store.Pair, error) { return r.tx.OpenPairs(r.project, r.asking, page) }
		item, err = firstItem(ctx, list, r.pairItem)
	}
	return item, err
}

// firstItem reads a queue in growing pages until one of its rows makes an item.
func firstItem[Row any](ctx context.Context, list func(Page) ([]Row, error), ask func(Row) (*ReviewItem, error)) (*ReviewItem, error) {
	for page := (Page{Limit: 8}); ; page = (Page{Offset: page.Offset + page.Limit, Limit: 4 * page.Limit}) {
		rows, err := list(page)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			if item, err := ask(row); item != nil || err != nil || ctx.Err() != nil {
				return item, cmp.Or(err, ctx.Err())
			}
		}
		if len(rows) < page.Limit {
			return nil, nil
		}
	}
}

func countReview(tx *store.Tx, project int64, blind store.Blind) (n ReviewCounts, err error) {
	disputed := store.Asking{Enough: blind.Reviewers, Disputed: true}
	entities, entitiesErr := tx.Reviewable(project, disputed, Page{})
	pairs, pairsErr := tx.OpenPairs(project, disputed, Page{})
	missed, missedErr := tx.CountOpenPairs(project)
	n.Links, n.Suspicious, err = tx.CountReviewable(project)
	n.Links, n.Missed, n.Disputed = n.Links-len(entities), missed-len(pairs), len(entities)+len(pairs)
	n.Suspicious = min(n.Suspicious, n.Links)
	return n, cmp.Or(entitiesErr, pairsErr, missedErr, err)
}
