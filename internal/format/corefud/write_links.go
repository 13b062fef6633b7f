package corefud

import (
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/treebank"
)

// writeLinks fills Bridge and SplitAnte, and carries in a mention's fields the
// readings that those do not give back.
func (w *writer) writeLinks() {
	mentions := make([]*bracketed, len(w.mentions))
	wanted := map[int][]link{}
	for i, p := range w.mentions {
		mentions[i] = &p.bracketed
		for _, l := range w.linksOf(p) {
			if !slices.Contains(wanted[p.first()], l) {
				wanted[p.first()] = append(wanted[p.first()], l)
			}
		}
	}
	now, before := newChains(mentions), newChains(w.source.mentions)
	implied := map[int]annotation.Reading{}
	for node, r := range w.nodes {
		links, _ := linksOf(r) // The source was read without a fault.
		for _, l := range links {
			if !before.joins(l) {
				w.lose("link that joined no two entities in the source left out", "")
			}
		}
		if !sameLinks(links, wanted[node]) {
			links = wanted[node]
			setLinks(r, links)
		}
		for _, l := range links {
			now.follow(l, node, implied, func(i int) annotation.MentionID { return w.mentions[i].mention.ID })
		}
	}
	for i, p := range w.mentions {
		if reading, linked := implied[i]; linked || len(p.mention.Readings) > 0 {
			origin := spanOf(w.doc, p.parts)[0].Start
			carried := readingFields(p.mention.Readings, origin, w.reference)
			if !slices.Equal(carried, readingFields([]annotation.Reading{reading}, origin, w.reference)) {
				p.fields = append(p.fields, carried...)
			}
		}
	}
}

func (w *writer) reference(id annotation.MentionID) string {
	p := w.byID[id]
	return escapeName(format.Unescape(p.entity)) + "." + strconv.Itoa(p.ordinal)
}

// linksOf returns what Bridge and SplitAnte can say of a mention's first
// reading. The source's own links stay even where the validator would object.
func (w *writer) linksOf(p *placed) []link {
	reading := p.mention.First()
	if reading.Kind != annotation.Sum && len(reading.Bridges) == 0 {
		return nil
	}
	inSource, _ := linksOf(w.nodes[p.first()])
	var links []link
	if reading.Kind == annotation.Sum {
		for _, id := range reading.Antecedents {
			if l := (link{true, w.byID[id].entity, p.entity, ""}); l.antecedent != p.entity && !slices.Contains(links, l) {
				links = append(links, l)
			}
		}
		if len(links) == 1 && (p.was == nil || len(p.was.First().Antecedents) != 1 || !slices.Contains(inSource, links[0])) {
			links = nil
		}
	}
	for _, bridge := range reading.Bridges {
		l := link{false, w.byID[bridge.Anchor].entity, p.entity, bridge.Relation}
		if !slices.Contains(inSource, l) {
			l.relation = strings.Map(lowerLetter, strings.ToLower(l.relation))
		}
		if l.antecedent != p.entity {
			links = append(links, l)
		}
	}
	return links
}

func lowerLetter(r rune) rune {
	if r < 'a' || r > 'z' {
		return -1
	}
	return r
}

func sameLinks(a, b []link) bool {
	return !slices.ContainsFunc(a, func(l link) bool { return !slices.Contains(b, l) }) &&
		!slices.ContainsFunc(b, func(l link) bool { return !slices.Contains(a, l) })
}

func setLinks(r *treebank.Row, links []link) {
	var bridges, splits []string
	for _, l := range links {
		if l.split {
			splits = append(splits, l.String())
		} else {
			bridges = append(bridges, l.String())
		}
	}
	if old, _ := r.Misc(keyOldSplit); strings.Contains(old, "<") {
		r.SetMisc(keyOldSplit, "")
	}
	r.SetMisc(keyBridge, strings.Join(bridges, ","))
	r.SetMisc(keySplit, strings.Join(splits, ","))
}
