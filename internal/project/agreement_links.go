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
	// label stands in for the corpus entity's in a blind answer, which may have none.
	label string
	blind bool
}

// judgedLinks gives those of the blind review if there are any, since the others
// were judged in sight of the first verdict.
func judgedLinks(tx *store.Tx, project int64, documents []Document) ([]judgedLink, error) {
	titles := map[int64]string{}
	for _, d := range documents {
		titles[d.ID] = d.Name
	}
	if blind, err := blindLinks(tx, project, titles); err != nil || len(blind) > 0 {
		return blind, err
	}
	links, linksErr := tx.JudgedLinks(project)
	users, err := tx.Users()
	people := map[int64]string{}
	for _, user := range users {
		people[user.ID] = user.Name
	}
	judged := make([]judgedLink, len(links))
	for i, link := range links {
		judged[i] = judgedLink{Link: link, document: titles[link.Document], verdicts: agreement.Verdicts{}}
		for account, state := range link.Verdicts {
			judged[i].verdicts[people[account]] = state == annotation.LinkConfirmed
		}
	}
	return judged, cmp.Or(linksErr, err)
}

func blindLinks(tx *store.Tx, project int64, titles map[int64]string) (judged []judgedLink, err error) {
	answers, err := tx.ProjectBlindAnswers(project)
	for i, a := range answers {
		if i == 0 || a.Subject != answers[i-1].Subject {
			link := annotation.Link{Document: a.Document, Anchors: []annotation.Anchor{{Head: a.Head}}, CorpusEntity: a.CorpusEntity}
			judged = append(judged, judgedLink{link, titles[a.Document], agreement.Verdicts{}, a.Label, true})
		}
		judged[len(judged)-1].verdicts[a.UserName] = a.Same
	}
	judged = slices.DeleteFunc(judged, func(l judgedLink) bool { return len(l.verdicts) < 2 })
	slices.SortStableFunc(judged, func(a, b judgedLink) int { return cmp.Compare(a.document, b.document) })
	return judged, err
}

func judgedBlind(links []judgedLink) bool { return len(links) > 0 && links[0].blind }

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
		if !link.blind {
			target, err := tx.CorpusEntity(q.Project, link.CorpusEntity)
			if err != nil {
				return Disagreement{}, err
			}
			link.label = target.Label
		}
		shown, err := s.inSentence(tx, link.Document, agreement.Disagreement{
			Markable: agreement.Markable{Document: link.document, Span: annotation.Span{link.Anchors[0].Head}},
			Crux:     link.Anchors[0].Head.Start,
			About:    "Link to “" + link.label + "”",
			Answers:  link.verdicts.Dispute(q.Pair),
		})
		shown.CorpusEntity = link.CorpusEntity
		return shown, err
	})
}
