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
	table    *table
	doc      *annotation.Document
	nodes    []*row
	mentions []*bracketed
	contents annotation.Contents
	// declaration is the text of global.Entity, or the default.
	declaration string
}

func readFile(in *format.Input, file string, options format.ReadOptions) iter.Seq2[format.Item, error] {
	return func(yield func(format.Item, error) bool) {
		data, err := in.ReadFile(file)
		var text string
		if err == nil {
			text, err = in.Decode(file, data, options.Encoding)
		}
		if err != nil {
			yield(format.Item{}, err)
			return
		}
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
		text = strings.ReplaceAll(text, "\n\ufeff", "\n") // Files that were joined keep their byte order marks.
		problem := func(f *fault) *format.Problem { return in.Problem(file, f.line, "%s", f.cause) }
		warn := func(f *fault) {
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
			if value, found := commentValue(trimmed, declarationKey); found {
				declared = value
			} else if _, found := commentValue(trimmed, "newdoc", "newdoc id"); found && hasRows {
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

func (s section) item(defaultName string, warn func(*fault)) (format.Item, *fault) {
	p, bad := s.parse(warn)
	if bad != nil {
		return format.Item{}, bad
	}
	id, _ := p.table.sentences[0].comment("newdoc id")
	p.doc.Name = cmp.Or(id, defaultName)
	p.doc.Source = annotation.Source{Format: formatName, Files: []annotation.File{{Name: sourceLines, Data: []byte(s.text)}}}
	if s.inherited {
		p.doc.Source.Files = append(p.doc.Source.Files, annotation.File{Name: sourceDeclaration, Data: []byte(s.declaration)})
	}
	scheme, err := schemeOf(p.contents)
	if err != nil {
		return format.Item{}, faultAt(s.line, "%v", err)
	}
	layer, err := annotation.NewLayer(len(p.doc.Text), p.contents)
	if err != nil {
		return format.Item{}, faultAt(s.line, "the annotation of the document that starts here does not hold together: %v", err)
	}
	return format.Item{Document: p.doc, Layer: layer, Scheme: scheme}, nil
}

func (s section) parse(warn func(*fault)) (*parsed, *fault) {
	t, bad := parseTable(s.text, s.line)
	if bad != nil {
		return nil, bad
	}
	if len(t.sentences) == 0 {
		return nil, faultAt(s.line, "the document has no words")
	}
	p := &parsed{table: t, nodes: t.nodes(), declaration: cmp.Or(s.declaration, defaultDeclaration)}
	if p.doc, bad = t.document(); bad != nil {
		return nil, bad
	}
	t.takePhrases(p.doc, warn)
	declared := parseDeclaration(p.declaration)
	if !slices.Contains(declared, fieldID) {
		return nil, faultAt(s.line, "global.Entity = %s names neither eid nor GRP, so mentions have no entity", s.declaration)
	}
	if len(declared) > maxAtOnce {
		return nil, faultAt(s.line, "global.Entity has more than %d fields, which is the limit", maxAtOnce)
	}
	if p.mentions, bad = parseBrackets(t, declared); bad != nil {
		return nil, bad
	}
	if s.declaration == "" && len(p.mentions) > 0 {
		warn(faultAt(p.mentions[0].line, "no global.Entity comment declares the fields of mentions, so they are read as %s", defaultDeclaration))
	}
	p.contents, bad = readContents(p.doc, p.nodes, p.mentions, warn)
	return p, bad
}
