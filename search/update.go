package search

import (
	"cmp"
	"maps"
	"slices"

	"referent/annotation"
)

// update is what has changed in a document.
type update struct {
	Document
	// text is empty if the tables have it already.
	text string
	// entities are by layer, and nil where they are removed.
	entities map[int64]map[annotation.EntityID]*entityRecord
}

func newUpdate(d Document) *update {
	return &update{Document: d, entities: map[int64]map[annotation.EntityID]*entityRecord{}}
}

func (u *update) set(key Key, record *entityRecord) *entityRecord {
	if u.entities[key.Layer] == nil {
		u.entities[key.Layer] = map[annotation.EntityID]*entityRecord{}
	}
	u.entities[key.Layer][key.Entity] = record
	return record
}

// apply takes updates by document.
func (x *Index) apply(updates map[int64]*update) {
	corpora := map[int64]*corpus{}
	if old := x.corpora.Load(); old != nil {
		corpora = maps.Clone(*old)
	}
	byProject := map[int64][]*update{}
	for _, id := range slices.Sorted(maps.Keys(updates)) {
		byProject[updates[id].Project] = append(byProject[updates[id].Project], updates[id])
	}
	for project, updates := range byProject {
		corpora[project] = x.corpus(project).with(updates)
	}
	x.corpora.Store(&corpora)
}

func (c corpus) with(updates []*update) *corpus {
	c.documents = slices.Clone(c.documents)
	for _, u := range updates {
		d := &document{id: u.ID, name: u.Name, caseless: caseless(u.Name)}
		at, known := slices.BinarySearchFunc(c.documents, d, func(a, b *document) int {
			return cmp.Or(cmp.Compare(a.caseless, b.caseless), cmp.Compare(a.id, b.id))
		})
		if !known {
			c.documents = slices.Insert(c.documents, at, &document{})
		}
		old := c.documents[at]
		if d.words = old.words; u.text != "" {
			d.words = c.spell(u.text)
		}
		for _, source := range u.Sources {
			before := &sheet{}
			if i := slices.IndexFunc(old.sheets, func(s *sheet) bool { return s.Layer == source.Layer }); i >= 0 {
				before = old.sheets[i]
			}
			d.sheets = append(d.sheets, c.revised(before, source, u.entities[source.Layer]))
		}
		c.documents[at] = d
	}
	return &c
}

func (l *lexicon) revised(old *sheet, source Source, changed map[annotation.EntityID]*entityRecord) *sheet {
	type chain struct {
		entity
		members []mention
	}
	var chains []chain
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
		for _, m := range c.members {
			m.entity = int32(i)
			s.mentions = append(s.mentions, m)
		}
		s.entities[i] = c.entity
	}
	l.placeLinks(s)
	return s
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
	for i := range s.entities {
		e, tags := &s.entities[i], []string{"link", "none"}
		if e.standing = (standing{}); e.id == "" {
			continue
		}
		if at, linked := live[e.id]; linked {
			link := s.Links[at]
			tags[1] = string(link.State)
			e.standing = standing{link: int32(at), corpusEntity: l.corpusEntity(string(link.CorpusEntity)), corpusLabel: l.phrase(spaced(link.Label))}
		}
		if rejected[e.id] {
			tags = append(tags, "link", string(annotation.LinkRejected))
		}
		e.linkTags = l.tagSet(tags...)
	}
}
