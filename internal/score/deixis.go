package score

import (
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/disjoint"
)

// countDeixis scores, as ordinary entities, the anaphors that refer to a stretch
// of discourse together with those stretches.
func (s *scope) countDeixis(options Options) (counts chainCounts, err error) {
	options = options.forSplitAntecedents()
	options.CrossDocument = false
	for i, p := range s.pairs {
		keys, responses := deicticAnaphors(s.key.placed[i]), deicticAnaphors(s.response.placed[i])
		if len(keys)+len(responses) == 0 {
			continue
		}
		if p.key, err = p.key.withDeixisOf(keys); err != nil {
			return counts, err
		}
		if p.response != nil {
			if p.response, err = p.response.withDeixisOf(responses); err != nil {
				return counts, err
			}
		}
		chains, _ := newScope([]pair{p}, options, &warnings{}).countChains(options)
		counts.add(&chains)
	}
	return counts, nil
}

func deicticAnaphors(mentions []*mention) (anaphors []*annotation.Mention) {
	for _, m := range mentions {
		if m.source.First().Kind == annotation.Deixis {
			anaphors = append(anaphors, m.source)
		}
	}
	return anaphors
}

// withDeixisOf returns v with a layer of the anaphors and their stretches. An
// anaphor shares an entity with its one stretch; several are split antecedents.
func (v *version) withDeixisOf(anaphors []*annotation.Mention) (*version, error) {
	var contents annotation.Contents
	id := func(position int) annotation.MentionID { return annotation.MentionID(fmt.Sprint(position)) }
	var same [][2]int
	stretchAt, entityAt := map[string]int{}, map[annotation.EntityID]int{}
	for _, anaphor := range anaphors {
		var stretches []int
		for _, segment := range anaphor.First().Segments {
			name := fmt.Sprint(v.place(segment))
			if _, known := stretchAt[name]; !known {
				stretchAt[name] = len(contents.Mentions)
				contents.Mentions = append(contents.Mentions, annotation.Mention{Span: segment})
			}
			stretches = append(stretches, stretchAt[name])
		}
		slices.Sort(stretches)
		m, position := annotation.Mention{Span: anaphor.Span, Head: anaphor.Head}, len(contents.Mentions)
		if stretches = slices.Compact(stretches); len(stretches) == 1 {
			same = append(same, [2]int{position, stretches[0]})
		} else {
			m.Readings = []annotation.Reading{{Kind: annotation.Sum}}
			for _, stretch := range stretches {
				m.Readings[0].Antecedents = append(m.Readings[0].Antecedents, id(stretch))
			}
		}
		if earlier, found := entityAt[anaphor.Entity]; found {
			same = append(same, [2]int{position, earlier})
		}
		entityAt[anaphor.Entity], contents.Mentions = position, append(contents.Mentions, m)
	}
	entities := disjoint.New(len(contents.Mentions))
	for _, both := range same {
		entities.Join(both[0], both[1])
	}
	for i := range contents.Mentions {
		m := &contents.Mentions[i]
		m.ID, m.Entity = id(i), annotation.EntityID(id(entities.Root(i)))
		if entities.Root(i) == i {
			contents.Entities = append(contents.Entities, annotation.Entity{ID: m.Entity})
		}
	}
	derived := *v
	var err error
	if derived.layer, err = annotation.NewLayer(len(v.doc.Text), contents); err != nil {
		return nil, fmt.Errorf("document %q: deixis: %w", v.doc.Name, err)
	}
	return &derived, nil
}
