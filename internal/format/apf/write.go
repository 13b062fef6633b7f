package apf

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/xmltree"
)

func write(out format.Output, items iter.Seq2[format.Item, error], losses *format.Losses) error {
	for item, err := range items {
		if err != nil {
			return err
		}
		w, err := newWriter(item, losses)
		if err != nil {
			return err
		}
		w.update()
		if err := out.WriteFile(item.Document.Name+".apf.xml", w.old.root.Bytes()); err != nil {
			return err
		}
		if err := out.WriteFile(item.Document.Name+".sgm", w.old.sgm); err != nil {
			return err
		}
	}
	return nil
}

// writer brings the tree of the imported file, or of an empty one, up to date
// with a layer. Whatever it does not touch goes out as it came.
type writer struct {
	doc    *annotation.Document
	layer  *annotation.Layer
	old    *record
	losses *format.Losses
	ids    *ids

	// referring are the mentions that APF can hold, in text order.
	referring []*annotation.Mention
	entities  []*annotation.Entity
	// These hold the elements of the export, old and new.
	entityElements  map[annotation.EntityID]*xmltree.Element
	mentionElements map[annotation.MentionID]*xmltree.Element

	mentionHeirs map[annotation.MentionID]*annotation.Mention
	entityHeirs  map[annotation.EntityID]annotation.EntityID
	// modelled are the elements that the layer decides on. All others are carried.
	modelled map[*xmltree.Element]bool
}

func newWriter(item format.Item, losses *format.Losses) (*writer, error) {
	w := &writer{
		doc: item.Document, layer: item.Layer, losses: losses, entities: item.Layer.Entities(),
		referring:       slices.DeleteFunc(item.Layer.Mentions(), func(m *annotation.Mention) bool { return m.Entity == "" }),
		entityElements:  map[annotation.EntityID]*xmltree.Element{},
		mentionElements: map[annotation.MentionID]*xmltree.Element{},
		modelled:        map[*xmltree.Element]bool{},
	}
	if w.doc.Source.Format == formatName {
		old, err := reread(w.doc.Name, w.doc.Source.Files)
		if err == nil && slices.Equal(old.source.text, w.doc.Text) {
			w.old = old
			return w, nil
		}
		w.lose("imported APF file that no longer fits the text, left out with its events, times and values", "")
	}
	var err error
	w.old, err = reread(w.doc.Name, []annotation.File{{Name: storedSGM, Data: []byte(generateSource(w.doc))}})
	w.reportSegmentation()
	return w, err
}

func reread(name string, stored []annotation.File) (*record, error) {
	f := files{in: &format.Input{}, apfPath: name + ".apf.xml", sgmPath: name + ".sgm"}
	for _, file := range stored {
		switch file.Name {
		case storedAPF:
			f.apf = file.Data
		case storedSGM:
			f.sgm = file.Data
		case storedEncoding:
			f.options.Encoding = string(file.Data)
		case storedCorpusIDs:
			f.corpusIDs = setOf(strings.Fields(string(file.Data)))
		}
	}
	if f.apf == nil {
		return f.read(emptyAPF(name))
	}
	root, err := xmltree.Parse(f.in, f.apfPath, f.apf, f.options.Encoding)
	if err != nil {
		return nil, err
	}
	root.Unindent()
	return f.read(root)
}

func (w *writer) update() {
	w.reportReadings()
	w.findHeirs()
	w.chooseElements()
	w.writeEntities()
	w.writeNames()
	w.writeRelations()
	w.mendReferences(w.old.document)

	root := w.old.root
	if name, _ := format.CutExtension(root.Attr("URI"), ".sgm"); name != w.doc.Name {
		root.Set("URI", w.doc.Name+".sgm")
	}
	if encoding := w.old.options.Encoding; encoding != "" && !utf8.Valid(w.old.sgm) {
		root.Set("ENCODING", encoding)
	}
	(&note{Language: w.doc.Language}).attach(w.old.document)
}

// chooseElements finds or makes the element of each entity and mention, and
// settles all ids.
func (w *writer) chooseElements() {
	var wanted []string
	for _, entity := range w.entities {
		w.entityElements[entity.ID] = reuse(w.old.entityElements[entity.ID], "entity")
		wanted = append(wanted, string(entity.ID))
	}
	for _, m := range w.referring {
		w.mentionElements[m.ID] = reuse(w.old.mentionElements[m.ID], "entity_mention")
		wanted = append(wanted, string(m.ID))
	}
	w.ids = newIDs(w.old.root, wanted)
	w.settleCorpusIDs()
	markAll(w.modelled, w.old.entityElements)
	markAll(w.modelled, w.old.mentionElements)
	markAll(w.modelled, w.old.relationElements)
	markAll(w.modelled, w.old.statementElements)
}

func markAll[K comparable](marks map[*xmltree.Element]bool, elements map[K]*xmltree.Element) {
	for _, e := range elements {
		marks[e] = true
	}
}

func (w *writer) lose(what string, mention annotation.MentionID) {
	w.losses.Add(w.doc.Name, what, mention)
}
