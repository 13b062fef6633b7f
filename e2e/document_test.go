package e2e

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"referent/annotation"
	"referent/internal/project"
)

// document reads and writes what the server has stored, past the browser.
type document struct {
	corpus corpus
	*server
	id   int64
	text annotation.Text
	// layerName picks the layer that is read.
	layerName project.LayerName
}

func (c corpus) document(name string) document {
	c.tb.Helper()
	for _, d := range c.documents(name) {
		if d.Name == name {
			return document{c, c.server, d.ID, annotation.Text(get[project.Text](c.server, "/documents/%d/text", d.ID).Text), project.Own}
		}
	}
	c.tb.Fatalf("there is no document %q", name)
	return document{}
}

func (d document) path() string { return fmt.Sprintf("/documents/%d", d.id) }

func (d document) stored() project.WorkingLayer {
	d.tb.Helper()
	return get[project.WorkingLayer](d.server, "/documents/%d/layer?layer=%s", d.id, d.layerName)
}

func (d document) layer() *annotation.Layer {
	d.tb.Helper()
	layer, err := annotation.NewLayer(len(d.text), d.stored().Contents)
	check(d.tb, err)
	return layer
}

// span finds the first occurrence of each quotation.
func (d document) span(quotations ...string) (span annotation.Span) {
	d.tb.Helper()
	for _, quoted := range quotations {
		before, words, after := quotation(quoted)
		lead, _, found := strings.Cut(string(d.text), before+words+after)
		if !found {
			d.tb.Fatalf("the text has no %q", quoted)
		}
		start := utf8.RuneCountInString(lead + before)
		span = append(span, annotation.Range{Start: start, End: start + utf8.RuneCountInString(words)})
	}
	return span
}

// mention returns the stored mention of exactly these words.
func (d document) mention(quotations ...string) annotation.Mention {
	d.tb.Helper()
	return d.mentionIn(d.layer(), quotations...)
}

func (d document) mentionIn(layer *annotation.Layer, quotations ...string) annotation.Mention {
	d.tb.Helper()
	span := d.span(quotations...)
	for _, mention := range layer.Mentions() {
		if slices.Equal(mention.Span, span) {
			return *mention
		}
	}
	d.tb.Fatalf("no mention is stored at %q; the chains are %q", quotations, d.chains())
	return annotation.Mention{}
}

// chains gives each entity as its mentions' words, like "Ada = she", in text order.
func (d document) chains() (chains []string) {
	d.tb.Helper()
	layer := d.layer()
	for _, entity := range layer.Entities() {
		var phrases []string
		for _, mention := range layer.Members(entity.ID) {
			phrases = append(phrases, d.text.Phrase(mention.Span))
		}
		chains = append(chains, strings.Join(phrases, " = "))
	}
	return chains
}

// wantChains waits until exactly these chains are stored.
func (d document) wantChains(want ...string) {
	d.tb.Helper()
	eventually(d.tb, func() error { return differs("the stored chains", d.chains(), want) })
}

func differs[T any](what string, got, want T) error {
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		return fmt.Errorf("%s (-want +got):\n%s", what, diff)
	}
	return nil
}

func (d document) edit(edits ...annotation.Edit) {
	d.tb.Helper()
	submission := project.Submission{ID: rand.Text(), Document: d.id, Revision: d.stored().Revision, Edits: edits}
	post[project.Entry](d.server, submission, "/projects/%d/edits", d.corpus.id)
}

// addChain stores an entity with a mention at each quotation.
func (d document) addChain(quotations ...string) {
	d.tb.Helper()
	entity := annotation.EntityID(rand.Text())
	var edits []annotation.Edit
	for _, quoted := range quotations {
		mention := &annotation.Mention{ID: annotation.MentionID(rand.Text()), Span: d.span(quoted), Entity: entity}
		edits = append(edits, annotation.Edit{Op: annotation.OpAdd, Mention: mention})
	}
	d.edit(edits...)
}

// links returns the links to corpus entities of the quoted mention's entity.
func (d document) links(quoted string) []project.Standing {
	d.tb.Helper()
	entity := d.mention(quoted).Entity
	all := get[[]project.Standing](d.server, "/documents/%d/links", d.id)
	return slices.DeleteFunc(all, func(link project.Standing) bool { return link.Entity != entity })
}
