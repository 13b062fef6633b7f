package wordwise

import (
	"iter"
	"maps"
	"reflect"
	"slices"

	"referent/annotation"
	"referent/internal/format"
)

// Layout is a layer fitted to the words of a format.
type Layout struct {
	// Doc has the text of the item, and a token for each word of the file.
	Doc   *annotation.Document
	Layer *annotation.Layer
	// Mentions are those that the format holds, in the order in which they open.
	Mentions []*Placed
	// Lose reports a loss that reading the file back would not show.
	Lose func(what string, mention annotation.MentionID)
}

func (c *Codec) write(out format.Output, items iter.Seq2[format.Item, error], losses *format.Losses) error {
	for item, err := range items {
		if err != nil {
			return err
		}
		name := item.Document.Name
		l := &Layout{Doc: item.Document, Layer: item.Layer}
		l.Lose = func(what string, mention annotation.MentionID) { losses.Add(name, what, mention) }
		if text := c.print(l); text == "" {
			l.Lose("document without words left out", "")
		} else if err := out.WriteFile(name+c.Extension, []byte(text)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Codec) print(l *Layout) (text string) {
	original := l.Doc
	source := c.source(original)
	back, fault := source, (*format.Problem)(nil)
	switch {
	case source.Parsed == nil:
		if l.Doc = c.Holds.cut(l); len(l.Doc.Tokens) == 0 {
			return ""
		}
		c.Holds.place(l)
		text = c.Print(l)
	case isUnedited(l.Layer, source.Contents):
		text = source.Text
	default:
		c.Holds.place(l)
		text = source.Reprint(l)
	}
	if source.Parsed == nil || text != source.Text {
		back, fault = c.reread(text, source.chosen)
	}
	if fault == nil && len(back.Doc.Tokens) != len(l.Doc.Tokens) {
		fault = Fault(0, "it has other words")
	}
	if fault != nil {
		l.Lose("file written that Referent cannot read back: "+fault.Cause, "")
		return text
	}
	for _, key := range slices.Sorted(maps.Keys(back.unusual)) {
		l.Lose("file written that an import must read with "+key+"="+back.unusual[key], "")
	}
	newAudit(l, original, back.Parsed).report()
	return text
}

// reading is a document of Referent's own making, read again.
type reading struct {
	*Parsed
	chosen, unusual map[string]string
}

func (c *Codec) reread(text string, choices map[string]string) (reading, *format.Problem) {
	f := &File{Text: text, Stem: "document", settled: choices}
	for parsed, fault := range c.Parse(f) {
		return reading{parsed, f.chosen, f.unusual}, fault
	}
	return reading{}, Fault(0, "it holds no document")
}

// source reads again what doc came from, if that was this format.
func (c *Codec) source(doc *annotation.Document) reading {
	if doc.Source.Format != c.Name {
		return reading{}
	}
	files := map[string]string{}
	for _, file := range doc.Source.Files {
		files[file.Name] = string(file.Data)
	}
	source, fault := c.reread(files[sourceText], files)
	if fault != nil || !slices.Equal(source.Doc.Text, doc.Text) || len(source.Doc.Tokens) != len(doc.Tokens) {
		return reading{}
	}
	return source
}

func isUnedited(layer *annotation.Layer, read annotation.Contents) bool {
	return len(layer.Mentions()) == len(read.Mentions) &&
		!slices.ContainsFunc(read.Mentions, func(m annotation.Mention) bool { return !reflect.DeepEqual(&m, layer.Mention(m.ID)) }) &&
		!slices.ContainsFunc(read.Entities, func(e annotation.Entity) bool { return !reflect.DeepEqual(&e, layer.Entity(e.ID)) })
}
