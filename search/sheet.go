package search

import (
	"cmp"
	"slices"

	"referent/annotation"
)

// revised makes a sheet from an old one and the entities that have changed.
func (l *lexicon) revised(old *sheet, source Source, changed map[annotation.EntityID]*entityRecord) *sheet {
	type chain struct {
		entity
		members []mention
	}
	chains := make([]chain, 0, len(old.entities)+len(changed))
	for _, e := range old.entities {
		if _, replaced := changed[e.id]; !replaced {
			chains = append(chains, chain{e, old.members(&e)})
		}
	}
	for id, record := range changed {
		if record != nil {
			e := entity{id: id, label: record.Label, given: l.phrase(record.Given), tags: l.tagSet(record.Tags...)}
			chains = append(chains, chain{e, l.mentions(record.Mentions)})
		}
	}
	slices.SortFunc(chains, func(a, b chain) int {
		return cmp.Or(cmp.Compare(a.members[0].start, b.members[0].start), cmp.Compare(a.id, b.id))
	})
	size := 0
	for _, c := range chains {
		size += len(c.members)
	}
	s := &sheet{Source: source, entities: make([]entity, len(chains)), mentions: make([]mention, 0, size)}
	for i, c := range chains {
		c.first, c.end = int32(len(s.mentions)), int32(len(s.mentions)+len(c.members))
		s.entities[i], s.mentions = c.entity, append(s.mentions, c.members...)
	}
	s.nonReferring = int32(s.find(""))
	l.placeLinks(s)
	l.fillColumns(s)
	return s
}

func (l *lexicon) fillColumns(s *sheet) {
	for c := range s.columns {
		s.columns[c] = make([]id, len(s.mentions))
	}
	unions := map[[3]id]id{}
	for at, e := range s.entities {
		s.columns[givenColumn][e.first], s.columns[corpusLabelColumn][e.first] = e.given, e.corpusLabel
		for i := e.first; i < e.end; i++ {
			m := &s.mentions[i]
			s.columns[entityColumn][i], s.columns[corpusEntityColumn][i] = int32(at), e.corpusEntity
			s.columns[phraseColumn][i], s.columns[headColumn][i] = m.phrase, m.head
			sets := [3]id{m.tags, e.tags, e.linkTags}
			union, known := unions[sets]
			if !known {
				union = l.union(sets)
				unions[sets] = union
			}
			s.columns[tagsColumn][i] = union
		}
	}
}

func (l *lexicon) mentions(records []mentionRecord) []mention {
	mentions := make([]mention, len(records))
	for i, m := range records {
		mentions[i] = mention{
			id: m.ID, phrase: l.phrase(m.Words), head: l.phrase(m.Head), tags: l.tagSet(m.Tags...),
			start: m.Place[0], end: m.Place[1], from: m.Place[2], to: m.Place[3],
		}
	}
	return mentions
}

func (l *lexicon) placeLinks(s *sheet) {
	live, rejected := map[annotation.EntityID]int{}, map[annotation.EntityID]bool{}
	for i, link := range slices.Backward(s.Links) {
		if link.State == annotation.LinkRejected {
			rejected[link.Entity] = true
		} else {
			live[link.Entity] = i
		}
	}
	type states struct {
		live     string
		rejected bool
	}
	tagSets := map[states]id{} // A long document has thousands of entities, and a few of these.
	for i := range s.entities {
		e := &s.entities[i]
		if e.standing = (standing{}); e.id == "" {
			continue
		}
		own := states{"none", rejected[e.id]}
		if at, linked := live[e.id]; linked {
			link := s.Links[at]
			own.live = string(link.State)
			e.standing = standing{link: int32(at), corpusEntity: l.corpusEntity(string(link.CorpusEntity)), corpusLabel: l.phrase(spaced(link.Label))}
		}
		if _, known := tagSets[own]; !known {
			tags := []string{"link", own.live}
			if own.rejected {
				tags = append(tags, "link", string(annotation.LinkRejected))
			}
			tagSets[own] = l.tagSet(tags...)
		}
		e.linkTags = tagSets[own]
	}
}
