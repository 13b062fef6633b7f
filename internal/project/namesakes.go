package project

import (
	"context"

	"referent/annotation"
	"referent/internal/cluster"
	"referent/internal/people"
	"referent/internal/store"
	"referent/internal/words"
)

// Namesake is one bearer of a name, with the documents that seem to mean them.
type Namesake struct {
	Words        []string                 `json:"words" doc:"Those that best tell these documents from the others."`
	CorpusEntity *annotation.CorpusEntity `json:"corpusEntity,omitempty" doc:"The one that some of the documents are confirmed in."`
	Documents    []Naming                 `json:"documents"`
}

// Namesakes sorts the documents that say a name by who is meant. It goes by
// their texts and by confirmed and rejected links, and ignores suggested ones.
func (s *Service) Namesakes(ctx context.Context, user User, project int64, typed string, strictness int) ([]Namesake, error) {
	name, err := people.ParseName(typed)
	if err != nil {
		return nil, refuse("%v", err)
	}
	var namings []Naming
	known := map[annotation.CorpusEntityID]*annotation.CorpusEntity{}
	err = s.store.Read(ctx, func(tx *store.Tx) error {
		return tx.EachText(project, func(document int64, text string) error {
			if len(name.Find(text)) == 0 {
				return nil
			} else if len(namings) == people.MaxPages {
				return refuse("over %s say “%s”, which is more than can be sorted; give more of the name", words.Count(people.MaxPages, "document"), name)
			}
			naming, err := s.naming(tx, user, project, document, name)
			if namings = append(namings, naming); err == nil && naming.Confirmed != "" && known[naming.Confirmed] == nil {
				known[naming.Confirmed] = new(annotation.CorpusEntity)
				*known[naming.Confirmed], err = tx.CorpusEntity(project, naming.Confirmed)
			}
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	question := questionOf(name, namings)
	question.Strictness = strictness
	groups, err := people.Builtin().Sort(ctx, question, people.Methods[0])
	namesakes := make([]Namesake, len(groups))
	for i, group := range groups {
		namesakes[i].Words = group.Words
		for _, page := range group.Pages {
			namesakes[i].Documents = append(namesakes[i].Documents, namings[page])
			if entity := known[namings[page].Confirmed]; entity != nil {
				namesakes[i].CorpusEntity = entity
			}
		}
	}
	return namesakes, err
}

func questionOf(name people.Name, namings []Naming) people.Question {
	q, firsts := people.Question{Name: name}, map[annotation.CorpusEntityID]int{}
	for i, naming := range namings {
		q.Pages = append(q.Pages, naming.page)
		if first, seen := firsts[naming.Confirmed]; seen {
			q.Together = append(q.Together, cluster.Pair{A: first, B: i})
		} else if naming.Confirmed != "" {
			for _, other := range firsts {
				q.Apart = append(q.Apart, cluster.Pair{A: other, B: i})
			}
			firsts[naming.Confirmed] = i
		}
	}
	for i, naming := range namings {
		for _, id := range naming.rejected {
			if first, seen := firsts[id]; seen && id != naming.Confirmed {
				q.Apart = append(q.Apart, cluster.Pair{A: first, B: i})
			}
		}
	}
	return q
}
