package apf

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/xmltree"
)

// corpusResource has as its identifiers the entity IDs that hold for a whole
// corpus, as those of ACE 2008's cross-document task do.
const corpusResource = "ACE-corpus"

// The answers to how far an entity's ID holds.
const (
	perDocument = "document"
	whereShared = "shared"
	perCorpus   = "corpus"
)

// corpus is the APF files of one import.
type corpus struct {
	paths []string
	// shared has the entity IDs that several of its documents have.
	shared func() map[string]bool
}

func newCorpus(in *format.Input) *corpus {
	c := &corpus{}
	c.shared = sync.OnceValue(func() map[string]bool { return sharedIDs(in, c.paths) })
	return c
}

var idAttribute = regexp.MustCompile(`\s(?:DOC)?ID\s*=\s*["']([^"']*)`)

// sharedIDs only skims the files, as each is parsed when it is read. Copies of a document count once.
func sharedIDs(in *format.Input, paths []string) map[string]bool {
	shared, homes := map[string]bool{}, map[string]string{}
	for _, file := range paths {
		data, _ := in.ReadFile(file) // Reading it reports any fault.
		document := file
		for tag := range bytes.SplitSeq(bytes.ReplaceAll(data, []byte{0}, nil), []byte("<")) {
			name := tag[:max(bytes.IndexAny(tag, " \t\r\n"), 0)]
			if string(name) != "entity" && string(name) != "document" {
				continue
			}
			match := idAttribute.FindSubmatch(tag)
			if match == nil {
				continue
			}
			switch id := string(match[1]); {
			case string(name) == "document":
				document = id
			case homes[id] == "":
				homes[id] = document
			case homes[id] != document:
				shared[id] = true
			}
		}
	}
	return shared
}

// counter matches the IDs that tools give afresh in each document.
var counter = regexp.MustCompile(`(?i)^(e|ent|entity|set|chain|cluster|id)?[-_]?[0-9]*$`)

// corpusIDs returns the IDs in a document that hold for the whole corpus.
func (c *corpus) corpusIDs(root *xmltree.Element, isAlone bool, options format.ReadOptions) map[string]bool {
	var all, shared []string
	for e := range root.Child("document").Elements("entity") {
		id := e.Attr("ID")
		if all = append(all, id); !isAlone && c.shared()[id] {
			shared = append(shared, id)
		}
	}
	choice := format.Choice{Key: "apf.ids", Question: "Is an entity ID the same entity in every document?", Options: []format.Option{
		{Value: perDocument, Title: "No; an ID holds only in its own document"},
		{Value: whereShared, Title: "Yes; link the entities whose ID is in several documents"},
		{Value: perCorpus, Title: "Yes, and keep every ID for linking to later imports"},
	}}
	is2008 := slices.ContainsFunc(root.Prolog, func(node xmltree.Node) bool {
		doctype, _ := node.(xmltree.Directive)
		return strings.Contains(string(doctype), "apf.v5.2")
	})
	switch {
	// Our own files state every link in an external_link.
	case root.Attr("AUTHOR") == ownAuthor || len(shared) == 0 && !is2008:
		choice.Options = choice.Options[:1]
	case slices.ContainsFunc(shared, func(id string) bool { return !counter.MatchString(id) }):
		choice.Options[0], choice.Options[1] = choice.Options[1], choice.Options[0]
	}
	return setOf(map[string][]string{whereShared: shared, perCorpus: all}[options.Choose(choice)])
}

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}

func corpusIdentifier(id string) annotation.Identifier {
	return annotation.Identifier{Resource: corpusResource, ID: id}
}

// settleCorpusIDs makes the IDs of entities say what their links do: an entity
// gives up the corpus's ID when it is no longer linked to it, and takes one
// that it is linked to, unless another entity of the document has it.
func (w *writer) settleCorpusIDs() {
	held := map[string]bool{}
	var seekers []*annotation.Entity
	for _, entity := range w.entities {
		e := w.entityElements[entity.ID]
		id := e.Attr("ID")
		if slices.Contains(entity.Identifiers, corpusIdentifier(id)) {
			held[id] = true
			continue
		}
		if seekers = append(seekers, entity); w.old.corpusIDs[id] {
			e.Set("ID", w.ids.take(w.doc.Name+"-"+id))
		}
	}
	for _, entity := range seekers {
		i := slices.IndexFunc(entity.Identifiers, func(i annotation.Identifier) bool {
			return i.Resource == corpusResource && i.ID == xmlName(i.ID) && !held[i.ID] && (!w.ids.taken[i.ID] || w.old.corpusIDs[i.ID])
		})
		if i >= 0 {
			id := entity.Identifiers[i].ID
			w.entityElements[entity.ID].Set("ID", id)
			held[id], w.ids.taken[id] = true, true
		}
	}
}
