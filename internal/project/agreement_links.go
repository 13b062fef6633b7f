package project

import (
	"cmp"
	"slices"

	"referent/annotation"
	"referent/internal/agreement"
	"referent/internal/store"
)

// judgedLink is a cross-document link that two people or more have judged.
type judgedLink struct {
	annotation.Link
	document string
	verdicts agreement.Verdicts
}

func judgedLinks(tx *store.Tx, project int64, documents []Document) ([]judgedLink, error) {
	links, linksErr := tx.JudgedLinks(project)
	users, err := tx.Users()
	people, titles := map[int64]string{}, map[int64]string{}
	for _, user := range users {
		people[user.ID] = user.Name
	}
	for _, d := range documents {
		titles[d.ID] = d.Name
	}
	judged := make([]judgedLink, len(links))
	for i, link := range links {
		judged[i] = judgedLink{link, titles[link.Document], agreement.Verdicts{}}
		for account, state := range link.Verdicts {
			judged[i].verdicts[people[account]] = state == annotation.LinkConfirmed
		}
	}
	return judged, cmp.Or(linksErr, err)
}

func verdictsOf(links []judgedLink) []agreement.Verdicts {
	verdicts := make([]agreement.Verdicts, len(links))
	for i, link := range links {
		verdicts[i] = link.verdicts
	}
	return verdicts
}

func (s *Service) disputedLinks(tx *store.Tx, links []judgedLink, q DisagreementQuery, page Page) ([]Disagreement, error) {
	disputed := slices.DeleteFunc(slices.Clone(links), func(l judgedLink) bool { return l.verdicts.Dispute(q.Pair) == nil })
	return mapAll(pageOf(disputed, page), func(link judgedLink) (Disagreement, error) {
		target, targetErr := tx.CorpusEntity(q.Project, link.CorpusEntity)
		shown, err := s.inSentence(tx, link.Document, agreement.Disagreement{
			Markable: agreement.Markable{Document: link.document, Span: annotation.Span{link.Anchors[0].Head}},
			Crux:     link.Anchors[0].Head.Start,
			About:    "Link to “" + target.Label + "”",
			Answers:  link.verdicts.Dispute(q.Pair),
		})
		shown.CorpusEntity = link.CorpusEntity
		return shown, cmp.Or(targetErr, err)
	})
}
