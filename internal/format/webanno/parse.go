package webanno

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

// maxColumns is far more than a project has.
const maxColumns = 500

type parser struct {
	*table
	width int
	// next is the sentence whose lines are being read, until its first row.
	next     *sentence
	nextText []string
	inBody   bool
}

// parse takes a file with LF for its line ends.
func parse(in *format.Input, path, file string) (*table, error) {
	p := parser{table: &table{rows: make([]row, 0, min(strings.Count(file, "\n"), len(file)/10))}}
	number := 0
	for line := range strings.SplitSeq(file, "\n") {
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		if err := p.take(line, number); err != nil {
			return nil, in.Problem(path, number, "%v", err)
		}
	}
	switch {
	case len(p.nextText) > 0:
		return nil, in.Problem(path, number, "the last sentence has no tokens, so the file may have been cut short")
	case len(p.rows) == 0:
		return nil, in.Problem(path, 0, "the file has no tokens, so there is no text to annotate")
	}
	if line, err := p.assembleText(); err != nil {
		return nil, in.Problem(path, line, "%v", err)
	}
	return p.table, nil
}

func (p *parser) take(line string, number int) error {
	kind, declaration, _ := strings.Cut(line, "=")
	switch {
	case p.version == "":
		version, found := strings.CutPrefix(strings.TrimSpace(line), formatLine)
		if p.version = strings.TrimSpace(version); !found || !strings.HasPrefix(p.version, "3") {
			return fmt.Errorf("the file does not start with %s 3; export it as WebAnno TSV 3.3, and do not save it from a spreadsheet", formatLine)
		}
	case line[0] != '#':
		return p.addRow(line, number)
	case kind == spanKind || kind == chainKind || kind == relationKind:
		return p.addLayer(kind, strings.TrimSpace(declaration))
	case strings.HasPrefix(line, formatLine):
		return errors.New("a second document starts here; put each in a file of its own")
	case strings.HasPrefix(line, textLine):
		p.open()
		p.nextText = append(p.nextText, declaration)
	case p.inBody || strings.HasPrefix(line, "#Sentence."):
		p.open()
		p.next.remarks = append(p.next.remarks, line)
	default:
		p.remarks = append(p.remarks, line)
	}
	return nil
}

func (p *parser) open() {
	if p.inBody = true; p.next == nil {
		p.next = &sentence{first: len(p.rows)}
	}
}

func (p *parser) addLayer(kind, declaration string) error {
	name, features, _ := strings.Cut(declaration, "|")
	l := &layer{kind: kind, name: name, features: strings.Split(features, "|")}
	switch last := l.features[len(l.features)-1]; {
	case p.inBody:
		return errors.New("a layer is declared after the first sentence")
	case name == "" || p.layer(name) != nil:
		return fmt.Errorf("the layer's name %q is empty or that of an earlier layer", name)
	case kind == relationKind && !strings.HasPrefix(last, basePrefix):
		return fmt.Errorf("the relation layer does not end with %sLAYER, which names the layer of its spans", basePrefix)
	case kind == chainKind && (len(l.features) != 2 || l.column(chainType) < 0 || l.column(chainRelation) < 0):
		return fmt.Errorf("a chain layer has the two features %s and %s", chainRelation, chainType)
	case len(slices.Compact(slices.Sorted(slices.Values(l.plainFeatures())))) < len(l.plainFeatures()):
		return errors.New("the layer has two features of one name")
	}
	p.layers = append(p.layers, l)
	if p.width = p.numberColumns(); p.width > maxColumns {
		return fmt.Errorf("the layers have more than the limit of %d features", maxColumns)
	}
	return nil
}

func (p *parser) addRow(line string, number int) error {
	fields := strings.Split(line, "\t")
	for len(fields) > 3+p.width && strings.TrimSpace(fields[len(fields)-1]) == "" {
		fields = fields[:len(fields)-1]
	}
	if len(fields) == 2 && p.width == 0 { // An empty sub-token, whose tabs an editor trimmed.
		fields = append(fields, "")
	}
	if len(fields) != 3+p.width {
		return fmt.Errorf("the row has %d columns between tabs, and the header calls for %d", len(fields), 3+p.width)
	}
	start, end, ok := parsePair(fields[1], "-")
	if !ok || end < start {
		return fmt.Errorf("the offsets %.40q are not of the form 4-9", fields[1])
	}
	r := row{address: fields[0], Range: annotation.Range{Start: start, End: end}, token: fields[2], cells: fields[3:], line: number}
	token, part, _ := strings.Cut(r.address, ".")
	_, _, ok = parsePair(token, "-")
	if _, numbered := parseNumber(part); !ok || r.isSubToken() && !numbered {
		return fmt.Errorf("the row's number %.40q is not of the form 2-5 or 2-5.1", r.address)
	}
	if len(p.sentences) == 0 && p.nextText == nil || p.nextText != nil && r.isSubToken() {
		return fmt.Errorf("a sentence starts with a %s line and a whole token", textLine)
	}
	if p.nextText != nil {
		p.next.text = strings.Join(p.nextText, "\n")
		p.sentences, p.next, p.nextText = append(p.sentences, *p.next), nil, nil
		p.sentences[len(p.sentences)-1].first = len(p.rows)
	}
	p.rows = append(p.rows, r)
	return nil
}
