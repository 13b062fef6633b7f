package corefud

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/treebank"
)

// The files of a Source: the document's lines, and the declaration when it
// stood in an earlier document of the same file.
const (
	sourceLines       = "document.conllu"
	sourceDeclaration = declarationKey
)

// section is the lines of one document.
type section struct {
	text string
	line int
	// declaration is the one in force, which may be inherited or empty.
	declaration string
	inherited   bool
}

// parsed is a document in all its forms. Token i of doc is nodes[i], and
// mention i of contents is mentions[i].
type parsed struct {
	table    *treebank.Table
	doc      *annotation.Document
	nodes    []*treebank.Row
	mentions []*bracketed
	contents annotation.Contents
	// declaration is the text of global.Entity, or the default.
	declaration string
}

func readFile(in *format.Input, file string, options format.ReadOptions) iter.Seq2[format.Item, error] {
	return func(yield func(format.Item, error) bool) {
		text, err := in.ReadLines(file, options.Encoding)
		if err != nil {
			yield(format.Item{}, err)
			return
		}
		problem := func(f *treebank.Fault) *format.Problem { return in.Problem(file, f.Line, "%s", f.Cause) }
		warn := func(f *treebank.Fault) {
			if options.Warn != nil {
				options.Warn(problem(f))
			}
		}
		stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
		sections := splitDocuments(text)
		for i, s := range sections {
			name := cmp.Or(stem, "document")
			if len(sections) > 1 {
				name += "-" + strconv.Itoa(i+1)
			}
			item, bad := s.item(name, warn)
			var err error
			if bad != nil {
				err = problem(bad)
			}
			if !yield(item, err) {
				return
			}
		}
	}
}

// splitDocuments cuts before each run of comments that holds "# newdoc".
func splitDocuments(text string) []section {
	var sections []section
	current := section{line: 1}
	start, offset, line := 0, 0, 1
	afterRows, afterRowsLine, hasRows := 0, 1, false
	var declared string // What the comments since the last row declare.
	for content := range strings.Lines(text) {
		switch trimmed := strings.TrimSpace(content); {
		case trimmed == "":
			if afterRows == offset {
				afterRows, afterRowsLine = offset+len(content), line+1
			}
		case trimmed[0] != '#':
			afterRows, afterRowsLine, hasRows = offset+len(content), line+1, true
			if declared != "" && (current.inherited || current.declaration == "") {
				current.declaration, current.inherited = declared, false
			}
			declared = ""
		default:
			if value, found := treebank.CommentValue(trimmed, declarationKey); found {
				declared = value
			} else if _, found := treebank.CommentValue(trimmed, "newdoc", "newdoc id"); found && hasRows {
				current.text = text[start:afterRows]
				sections = append(sections, current)
				current = section{line: afterRowsLine, declaration: current.declaration, inherited: current.declaration != ""}
				start, hasRows = afterRows, false
			}
		}
		offset, line = offset+len(content), line+1
	}
	current.text = text[start:]
	return append(sections, current)
}

func (s section) item(defaultName string, warn func(*treebank.Fault)) (format.Item, *treebank.Fault) {
	p, bad := s.parse(warn)
	if bad != nil {
		return format.Item{}, bad
	}
	id, _ := p.table.Sentences[0].Comment("newdoc id")
	p.doc.Name = cmp.Or(id, defaultName)
	p.doc.Source = annotation.Source{Format: formatName, Files: []annotation.File{{Name: sourceLines, Data: []byte(s.text)}}}
	if s.inherited {
		p.doc.Source.Files = append(p.doc.Source.Files, annotation.File{Name: sourceDeclaration, Data: []byte(s.declaration)})
	}
	scheme, err := format.SchemeOf(p.contents)
	if err != nil {
		return format.Item{}, treebank.FaultAt(s.line, "%v", err)
	}
	layer, err := annotation.NewLayer(len(p.doc.Text), p.contents)
	if err != nil {
		return format.Item{}, treebank.FaultAt(s.line, "the annotation of the document that starts here does not hold together: %v", err)
	}
	return format.Item{Document: p.doc, Layer: layer, Scheme: scheme}, nil
}

func (s section) parse(warn func(*treebank.Fault)) (*parsed, *treebank.Fault) {
	t, bad := treebank.ParseTable(s.text, s.line)
	if bad != nil {
		return nil, bad
	}
	if len(t.Sentences) == 0 {
		return nil, treebank.FaultAt(s.line, "the document has no words")
	}
	p := &parsed{table: t, nodes: t.Nodes(), declaration: cmp.Or(s.declaration, defaultDeclaration)}
	if p.doc, bad = t.Document(); bad != nil {
		return nil, bad
	}
	t.TakePhrases(p.doc, warn)
	declared := parseDeclaration(p.declaration)
	if !slices.Contains(declared, fieldID) {
		return nil, treebank.FaultAt(s.line, "global.Entity = %s names neither eid nor GRP, so mentions have no entity", s.declaration)
	}
	if len(declared) > maxAtOnce {
		return nil, treebank.FaultAt(s.line, "global.Entity has more than %d fields, which is the limit", maxAtOnce)
	}
	if p.mentions, bad = parseBrackets(t, declared); bad != nil {
		return nil, bad
	}
	if s.declaration == "" && len(p.mentions) > 0 {
		warn(treebank.FaultAt(p.mentions[0].line, "no global.Entity comment declares the fields of mentions, so they are read as %s", defaultDeclaration))
	}
	p.contents, bad = readContents(p.doc, p.nodes, p.mentions, warn)
	return p, bad
}
