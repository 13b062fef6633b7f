package apf

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/xmltree"
)

// The names of the files in a document's Source.
const (
	storedAPF = "apf"
	storedSGM = "sgm"
	// storedEncoding holds the label that the user gave for files that declare none.
	storedEncoding = "encoding"
	// storedCorpusIDs lists, between spaces, the entity IDs that were taken to hold for the whole corpus.
	storedCorpusIDs = "corpus-ids"
)

// files are the bytes that one document is read from, and their paths.
type files struct {
	in               *format.Input
	apfPath, sgmPath string
	apf, sgm         []byte
	options          format.ReadOptions
	// sharesIDs makes an entity's ID an identifier within its file, since NIST's
	// scorer takes one ID in several documents for one entity.
	sharesIDs bool
	corpusIDs map[string]bool
}

func parseFile(in *format.Input, file, encoding string) (*xmltree.Element, []byte, error) {
	data, err := in.ReadFile(file)
	if err != nil {
		return nil, nil, err
	}
	root, err := xmltree.Parse(in, file, data, encoding)
	switch {
	case err != nil:
		return nil, nil, err
	case root.Name != "source_file":
		return nil, nil, in.Problem(file, root.Line, "the root element is <%s>, where APF has <source_file>", root.Name)
	case root.Child("document") == nil:
		return nil, nil, in.Problem(file, root.Line, "<source_file> holds no <document>")
	}
	return root, data, nil
}

func (c *corpus) read(in *format.Input, file string, options format.ReadOptions) iter.Seq2[format.Item, error] {
	return func(yield func(format.Item, error) bool) {
		root, data, err := parseFile(in, file, options.Encoding)
		if err != nil {
			yield(format.Item{}, err)
			return
		}
		documents := slices.Collect(root.Elements("document"))
		shared := slices.DeleteFunc(slices.Clone(root.Children), func(node xmltree.Node) bool {
			_, isText := node.(xmltree.Text)
			return isText || named("document")(node)
		})
		for _, document := range documents {
			f, name, own := files{in: in, apfPath: file, apf: data, options: options}, stem(file), *root
			if len(documents) > 1 {
				// Each document is stored and exported as a file of its own.
				own.Children = append(slices.Clip(shared), document)
				f.apf, name = own.Bytes(), cmp.Or(document.Attr("DOCID"), name)
				f.sharesIDs = options.ForScoring
			}
			f.corpusIDs = c.corpusIDs(&own, len(c.paths)+len(documents) == 2, options)
			if !yield(f.readDocument(name, &own)) {
				return
			}
		}
	}
}

func (f files) readDocument(name string, root *xmltree.Element) (format.Item, error) {
	var found bool
	if f.sgmPath, found = locateSource(f.in, f.apfPath, root, root.Child("document")); !found {
		if f.options.ForScoring {
			return f.excerptedItem(name, root)
		}
		return format.Item{}, f.in.Problem(f.apfPath, 0,
			"its source text %s.sgm is missing; APF holds only offsets, so put the two files in one folder and import both", name)
	}
	return f.item(name, root)
}

func readUnannotated(in *format.Input, file string, options format.ReadOptions) (format.Item, error) {
	return files{in: in, sgmPath: file, options: options}.item(stem(file), emptyAPF(stem(file)))
}

const ownAuthor = "Referent"

func emptyAPF(name string) *xmltree.Element {
	root := xmltree.New("source_file", "URI", name+".sgm", "TYPE", "text", "AUTHOR", ownAuthor, "ENCODING", "UTF-8")
	root.Prolog = []xmltree.Node{xmltree.Directive(`DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd"`)}
	return root.Append(xmltree.New("document", "DOCID", name))
}

func (f files) item(name string, root *xmltree.Element) (item format.Item, err error) {
	if f.sgm, err = f.in.ReadFile(f.sgmPath); err != nil {
		return item, err
	}
	r, err := f.read(root)
	if err != nil {
		return item, err
	}
	stored := []annotation.File{{Name: storedSGM, Data: f.sgm}}
	if f.apf != nil {
		stored = append(stored, annotation.File{Name: storedAPF, Data: f.apf})
	}
	if f.options.Encoding != "" {
		stored = append(stored, annotation.File{Name: storedEncoding, Data: []byte(f.options.Encoding)})
	}
	if len(f.corpusIDs) > 0 {
		stored = append(stored, annotation.File{Name: storedCorpusIDs, Data: []byte(strings.Join(slices.Sorted(maps.Keys(f.corpusIDs)), " "))})
	}
	doc := &annotation.Document{
		Name: name, Language: r.language, Text: r.source.text, Paragraphs: r.source.paragraphs,
		Source: annotation.Source{Format: formatName, Files: stored},
	}
	return format.Item{Document: doc, Layer: r.layer, Scheme: r.year.schemeFor(r.contents.Entities)}, nil
}

// read joins the one document of root with its source.
func (f files) read(root *xmltree.Element) (*record, error) {
	sgm, err := f.in.Decode(f.sgmPath, f.sgm, cmp.Or(f.options.Encoding, root.Attr("ENCODING")))
	if err != nil {
		return nil, err
	}
	source, misfits, checked := fitSource(sgm, root)
	// Real corpora have the odd slip. Many mean that the offsets are for another text.
	if len(misfits)*10 > checked {
		return nil, f.in.Problem(f.apfPath, misfits[0].line,
			"%s; %d of %d spans do not fit, so check that the source is unchanged and belongs to this file",
			misfits[0].cause, len(misfits), checked)
	}
	if i := slices.IndexFunc(misfits, func(m misfit) bool { return m.unusable }); i >= 0 {
		return nil, f.in.Problem(f.apfPath, misfits[i].line, "%s", misfits[i].cause)
	}
	for _, m := range misfits {
		f.warn(m.line, "%s; the offsets were taken", m.cause)
	}
	return readRecord(f, root, source)
}

func (f files) warn(line int, cause string, args ...any) {
	if f.options.Warn != nil {
		f.options.Warn(f.in.Problem(f.apfPath, line, cause, args...))
	}
}
