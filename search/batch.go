package search

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/blevesearch/bleve/v2"

	"referent/annotation"
)

// Batch gathers updates that become visible together.
type Batch struct {
	x       *Index
	batch   *bleve.Batch
	updates map[int64]*update
}

// NewBatch starts a batch.
func (x *Index) NewBatch() *Batch { return &Batch{x, x.index.NewBatch(), map[int64]*update{}} }

func (b *Batch) store(key Key, record any, fields map[string]any) error {
	encoded, err := json.Marshal(record)
	if err != nil {
		return err
	}
	fields[recordField] = string(encoded)
	return b.batch.Index(key.id(), fields)
}

// Links returns those that the index has for each source of a document. The
// document is not known if the index lacks it, or has other layers of it.
func (x *Index) Links(d Document) (links [][]Link, known bool) {
	held := x.corpus(d.Project).document(d.ID)
	if held == nil || !slices.EqualFunc(held.sheets, d.Sources, func(s *sheet, source Source) bool { return s.Layer == source.Layer }) {
		return nil, false
	}
	for _, s := range held.sheets {
		links = append(links, s.Links)
	}
	return links, true
}

// Describe records the links of a document that is known, and keeps its
// entities. It or Renew must come before the other updates of a document.
func (b *Batch) Describe(d Document) error {
	b.updates[d.ID] = newUpdate(d)
	return b.store(Key{Document: d.ID, Entity: descriptionRecord}, d, map[string]any{})
}

// Renew is Describe for a document that is new, or whose layers or audiences
// have changed. It takes out all its entities.
func (b *Batch) Renew(d Document, text annotation.Text) error {
	if err := b.Describe(d); err != nil {
		return err
	}
	if old := b.x.corpus(d.Project).document(d.ID); old != nil {
		b.removeEntities(old)
	}
	words := strings.Join(wordsOf(text), " ")
	b.updates[d.ID].text = words
	return b.store(Key{Document: d.ID, Entity: textRecord}, words, map[string]any{})
}

func (b *Batch) removeEntities(d *document) {
	for _, s := range d.sheets {
		for _, e := range s.entities {
			b.Remove(Key{d.id, s.Layer, e.id})
		}
	}
}

// Drop takes out a whole document, if the index has it.
func (b *Batch) Drop(id int64) {
	corpora := b.x.corpora.Load()
	if corpora == nil {
		return
	}
	for project, c := range *corpora {
		if old := c.document(id); old != nil {
			b.updates[id] = newUpdate(Document{Project: project, ID: id, Name: old.name})
			b.updates[id].dropped = true
			b.removeEntities(old)
			b.batch.Delete(Key{Document: id, Entity: descriptionRecord}.id())
			b.batch.Delete(Key{Document: id, Entity: textRecord}.id())
		}
	}
}

// Remove takes one entity out or, with no entity, a layer's non-referring mentions.
func (b *Batch) Remove(key Key) {
	b.batch.Delete(key.id())
	b.updates[key.Document].set(key, nil)
}

// Put adds or replaces whole entities of a layer, and its non-referring mentions
// if contents have any.
func (b *Batch) Put(document int64, source Source, text annotation.Text, contents annotation.Contents) error {
	layer, err := withoutReadings(len(text), contents)
	if err != nil {
		return err
	}
	u, words := b.updates[document], locateWords(text)
	mentions := make(map[annotation.MentionID]mentionRecord, len(contents.Mentions))
	var nonReferring entityRecord
	for i := range contents.Mentions {
		m := &contents.Mentions[i]
		if mentions[m.ID] = recordMention(text, words, m); m.Entity == "" {
			nonReferring.Mentions = append(nonReferring.Mentions, mentions[m.ID])
		}
	}
	shownTo, notTo := source.shownTo(u.Project), audiences(u.Project, source.Except)
	for _, e := range layer.Entities() {
		record := &entityRecord{Label: layer.Label(text, e.ID), Given: spaced(e.Name), Tags: entityTags(e, layer.Size(e.ID))}
		for _, m := range layer.Telling(e.ID) {
			record.Mentions = append(record.Mentions, mentions[m.ID])
		}
		fields := record.rankedFields(append(layer.Names(text, e.ID), e.Name))
		fields["document"], fields["shownTo"], fields["notTo"] = decimal(document), shownTo, notTo
		fields["type"], fields["subtype"] = e.Type, e.Subtype
		key := Key{document, source.Layer, e.ID}
		if err := b.store(key, u.set(key, record), fields); err != nil {
			return err
		}
	}
	if nonReferring.Mentions == nil {
		return nil
	}
	key := Key{Document: document, Layer: source.Layer}
	return b.store(key, u.set(key, &nonReferring), map[string]any{})
}

// rankedFields are those by which Bleve scores an entity.
func (r *entityRecord) rankedFields(names []string) map[string]any {
	var whole, initials, heads, words []string
	for _, name := range names {
		if name != "" {
			words := wordsOf(annotation.Text(name))
			whole, initials = append(whole, strings.Join(words, " ")), append(initials, initialsOf(words)...)
		}
	}
	for _, m := range r.Mentions {
		heads, words = append(heads, m.Head), append(words, m.Words)
	}
	return map[string]any{
		"whole": whole, "initials": initials, "names": distinct(whole), "heads": distinct(heads), "words": distinct(words),
		"weight": fmt.Sprintf("%06d", len(r.Mentions)),
	}
}

// distinct joins phrases without repeats, so that a long chain does not count
// as a weak match.
func distinct(phrases []string) string {
	slices.Sort(phrases)
	return strings.Join(slices.Compact(slices.Clone(phrases)), " ")
}

// Commit applies the batch, and records that the index now holds change.
func (b *Batch) Commit(change int64) error {
	at := b.x.position
	at.Change = change
	stored, err := json.Marshal(at)
	if err != nil {
		return err
	}
	b.batch.SetInternal(positionKey, stored)
	if err := b.x.index.Batch(b.batch); err != nil {
		return err
	}
	b.x.position = at
	b.x.apply(b.updates)
	return nil
}
