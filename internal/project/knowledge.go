package project

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"referent/annotation"
	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/shelf"
	"referent/internal/store"
)

// Stock returns the knowledge that a project has at hand: the stores that all
// share, as they are now, and its own counts.
func (s *Service) Stock(ctx context.Context, project int64) (shelf.Stock, error) {
	stock := s.shelf.Stock()
	err := s.store.Read(ctx, func(tx *store.Tx) error {
		id, err := tx.PatternCountsID(project)
		if found, err := exists(err); !found {
			return err
		}
		if stock.Own, _ = s.ownCounts.Get(id); stock.Own != nil {
			return nil
		}
		counts, err := tx.PatternCounts(id)
		if err == nil {
			stock.Own = ownCounts(counts)
			s.ownCounts.Add(id, stock.Own)
		}
		return err
	})
	return stock, err
}

func ownCounts(counts store.PatternCounts) *shelf.Own {
	own := &shelf.Own{Documents: counts.Documents, Table: patterns.Memory{}}
	own.Made, own.Pairs = time.Unix(counts.Created, 0).UTC(), len(counts.Pairs)
	for _, pair := range counts.Pairs {
		own.Table.Add(patterns.Pair{Member: pair.Instance, Group: pair.Class}, pair.Count)
		own.Matches += pair.Count
	}
	return own
}

// Knowledge is what a project has at hand, and the work that is changing it.
type Knowledge struct {
	Sources []shelf.SourceStatus `json:"sources"`
	Jobs    []Job                `json:"jobs"`
}

// Knowledge says which sources are present and which absent.
func (s *Service) Knowledge(ctx context.Context, user User, project int64) (Knowledge, error) {
	// Jobs come first: once one shows as ended, its store must show too.
	jobs, jobsErr := s.KnowledgeJobs(ctx, user, project)
	stock, err := s.Stock(ctx, project)
	return Knowledge{append(stock.Status(), stock.OwnStatus()), jobs}, cmp.Or(jobsErr, err)
}

// ComparePhrases gives every source's answer about two names or nouns.
func (s *Service) ComparePhrases(ctx context.Context, project int64, first, second string) ([]shelf.SourceAnswers, error) {
	if err := shelf.CheckPhrases(first, second); err != nil {
		return nil, refuse("%v", err)
	}
	stock, err := s.Stock(ctx, project)
	return stock.Compare(first, second), err
}

// CountPatterns replaces a project's own counts by those of its English
// documents, and says what they come to. No other project sees them.
func (s *Service) CountPatterns(ctx context.Context, project int64, progress Progress) (string, error) {
	documents, err := store.Get(ctx, s.store, func(tx *store.Tx) ([]Document, error) { return tx.Documents(project, "", Page{}) })
	if err != nil {
		return "", err
	}
	documents = slices.DeleteFunc(documents, func(d Document) bool {
		primary, _, _ := strings.Cut(d.Language, "-")
		return primary != "" && !strings.EqualFold(primary, "en")
	})
	found := map[patterns.Pair]int{}
	for i, d := range documents {
		progress(i, len(documents))
		doc, err := store.Get(ctx, s.store, func(tx *store.Tx) (*annotation.Document, error) { return tx.Text(d.ID) })
		if err != nil {
			return "", err
		}
		patterns.InText(string(doc.Text), func(pair patterns.Pair) { found[pair]++ })
	}
	if len(found) == 0 {
		return "", refuse("%v", patterns.ErrNoMatch)
	}
	counts := store.PatternCounts{Documents: len(documents)}
	for pair, count := range found {
		counts.Pairs = append(counts.Pairs, store.PatternPair{Instance: pair.Member, Class: pair.Group, Count: count})
	}
	return shelf.Counted(ownCounts(counts).Summary, s.store.Write(ctx, func(tx *store.Tx) error { return tx.SavePatternCounts(project, counts) }))
}

// RemovePatternCounts deletes a project's own counts.
func (s *Service) RemovePatternCounts(ctx context.Context, project int64) error {
	return s.store.Write(ctx, func(tx *store.Tx) error { return tx.RemovePatternCounts(project) })
}

// RemoveStore deletes one of the stores that all projects share.
func (s *Service) RemoveStore(user User, id shelf.ID) error {
	if !user.Admin {
		return forbid("that is for administrators")
	}
	if id != shelf.WikipediaID && id != shelf.PatternsID {
		return refuse("there is no store %q; there are %s and %s", id, shelf.WikipediaID, shelf.PatternsID)
	}
	return s.shelf.Remove(id)
}
