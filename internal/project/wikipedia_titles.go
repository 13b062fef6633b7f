package project

import (
	"cmp"
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/knowledge/wikipedia"
)

// WikipediaTitle is an article that a corpus entity may be about.
type WikipediaTitle = wikipedia.SuggestedArticle

// WikipediaTitles suggests articles for a corpus entity, by the names that a user sees it under.
func (s *Service) WikipediaTitles(ctx context.Context, user User, project int64, id annotation.CorpusEntityID) ([]WikipediaTitle, error) {
	entity, entityErr := s.CorpusEntity(ctx, user, project, id, Page{Limit: 1})
	profile, err := s.Profile(ctx, user, project, id)
	return s.TitlesFor(entity.CorpusEntity, profile), cmp.Or(entityErr, err)
}

// TitlesFor suggests nothing without a store, or for an entity that has its article.
func (s *Service) TitlesFor(entity annotation.CorpusEntity, profile Profile) []WikipediaTitle {
	const mostNames, mostTitles = 5, 4
	store := s.shelf.Stock().Wikipedia
	if store == nil || slices.ContainsFunc(entity.Identifiers, func(i annotation.Identifier) bool { return i.Resource == annotation.Wikipedia }) {
		return []WikipediaTitle{}
	}
	names := []string{entity.Label}
	for _, name := range profile.Names[:min(len(profile.Names), mostNames)] {
		if name.Name != entity.Label {
			names = append(names, name.Name)
		}
	}
	return store.Suggest(names, mostTitles)
}
