package ua

import (
	"cmp"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/treebank"
	"referent/internal/format/wordwise"
)

// attributeReference holds REFERENCE where that names objects of a scene.
const attributeReference = "Reference"

// layerReader turns the five columns into records.
type layerReader struct {
	*sheet
	file     *wordwise.File
	doc      *annotation.Document
	contents annotation.Contents
	// identity has the markable of each mention. The maps give positions in contents.
	identity []*markable
	mentions map[string]int
	entities map[annotation.EntityID]int
	// members are the mentions by their EntityID.
	members map[string][]int
	// opened counts the mentions of IDENTITY that start before each token.
	opened []int
	// words are the tokens that Min counts.
	words []int
	// leftOut counts what these columns say and the records do not.
	leftOut   int
	toObjects bool
}

func (r *layerReader) read() (fault *format.Problem) {
	if r.identity, fault = r.markables(r.doc, columnIdentity); fault != nil {
		return fault
	}
	segments, fault := r.markables(r.doc, columnDeixis)
	if fault != nil {
		return fault
	}
	r.words = make([]int, 0, len(r.doc.Tokens))
	for i := range r.doc.Tokens {
		if !r.doc.Tokens[i].Elided {
			r.words = append(r.words, i)
		}
	}
	r.contents.Mentions = make([]annotation.Mention, 0, len(r.identity))
	r.mentions, r.opened = make(map[string]int, len(r.identity)), make([]int, len(r.nodes)+1)
	r.entities, r.members = map[annotation.EntityID]int{}, map[string][]int{}
	for _, m := range r.identity {
		r.addMention(m)
		r.opened[m.runs[0].First+1]++
	}
	for token := range r.nodes {
		r.opened[token+1] += r.opened[token]
	}
	r.readDeixis(segments)
	r.readSums()
	r.readNovelty()
	r.toObjects = r.hasScene && r.file.Choose(references) == "object"
	for token := range r.nodes {
		r.eachBracket(token, columnBridging, r.readBridge)
		r.eachBracket(token, columnSemantics, r.readSemantics)
		r.readReference(token)
	}
	return nil
}

func (r *layerReader) leaveOut(line int, cause string, args ...any) {
	r.leftOut++
	r.file.Warn(line, cause, args...)
}

func (r *layerReader) addMention(from *markable) {
	at := len(r.contents.Mentions)
	m := annotation.Mention{ID: annotation.MentionID(from.id), Span: from.span(r.doc), Head: r.head(from)}
	members := r.members[from.entity]
	r.members[from.entity], from.opensEntity = append(members, at), members == nil
	semType := from.fields.get(keySemType)
	if _, pseudo := format.CutExtension(from.entity, "-Pseudo", "_Pseudo"); pseudo {
		m.Readings = []annotation.Reading{{Kind: annotation.NonReferring, Detail: semType}}
	} else {
		if m.Entity = wordwise.EntityID(from.entity); from.opensEntity {
			r.entities[m.Entity], r.contents.Entities = len(r.contents.Entities), append(r.contents.Entities, annotation.Entity{ID: m.Entity})
		}
		if semType != "" && semType != discourseNew && semType != discourseOld {
			setAttribute(&m, keySemType, semType)
		}
	}
	for _, f := range from.fields {
		if !f.is(keyEntity, keyMarkable, keyMin, keySemType, keyElementOf) {
			setAttribute(&m, f.key, f.value)
		}
	}
	r.contents.Mentions, r.mentions[from.id] = append(r.contents.Mentions, m), at
}

func setAttribute(m *annotation.Mention, name, value string) {
	if m.Attributes == nil {
		m.Attributes = annotation.Attributes{}
	}
	m.Attributes[name] = value
}

// head reads Min, which may lie outside its mention.
func (r *layerReader) head(m *markable) annotation.Span {
	value := m.fields.get(keyMin)
	if value == "" {
		return nil
	}
	from, to, _ := strings.Cut(strings.Replace(value, "-", ",", 1), ",")
	first, _ := strconv.Atoi(from)
	last, _ := strconv.Atoi(cmp.Or(to, from))
	if first < 1 || last < first || last > len(r.words) {
		r.leaveOut(m.line, "Min=%.30s is left out, since it is no word or range among the document's %d words", value, len(r.words))
		return nil
	}
	return annotation.Span{format.RangeOf(r.doc, r.words[first-1], r.words[last-1])}
}

// reading returns the one reading of a mention, to be written to.
func (r *layerReader) reading(mention int) *annotation.Reading {
	m := &r.contents.Mentions[mention]
	if m.Readings == nil {
		m.Readings = []annotation.Reading{{}}
	}
	return &m.Readings[0]
}

// The values of SemType for a referring mention.
const (
	discourseNew = "dn"
	discourseOld = "do"
)

// readNovelty records dn and do only where the order of the mentions says
// otherwise, so that edits leave none stale.
func (r *layerReader) readNovelty() {
	for i, m := range r.identity {
		switch semType, first := m.fields.get(keySemType), m.opensEntity; {
		case r.contents.Mentions[i].First().Kind != annotation.Implied:
		case semType == discourseOld && first:
			r.reading(i).Kind = annotation.Same
		case semType == discourseNew && !first:
			r.reading(i).Kind = annotation.New
		}
	}
}

// eachBracket reads a column whose brackets only describe a mention, and which
// the proposal writes without them.
func (r *layerReader) eachBracket(token, column int, read func(mention int, all fields, line int)) {
	n := &r.nodes[token]
	if n.cells[column].In(r.text) == "" {
		return
	}
	for text := range strings.FieldsFuncSeq(n.cells[column].In(r.text), func(c rune) bool { return c == '(' || c == ')' || c == '@' }) {
		if !strings.Contains(text, "=") {
			if _, isCloser := r.mentions[format.Unescape(text)]; isCloser {
				continue
			}
		}
		all := parseFields(text)
		id := all.get(keyMarkable)
		mention := r.opened[token]
		found := mention < r.opened[token+1]
		if id != "" && (!found || r.identity[mention].id != id) {
			mention, found = r.mentions[id]
		}
		if found {
			read(mention, all, n.line)
		} else {
			r.leaveOut(n.line, "%.80q in column %d is left out, since it is about no mention in IDENTITY", text, treebank.ColumnCount+column+1)
		}
	}
}

func (r *layerReader) readSemantics(mention int, all fields, _ int) {
	m := &r.contents.Mentions[mention]
	for _, f := range all {
		if f.is(keyType) && m.Entity != "" {
			entity := &r.contents.Entities[r.entities[m.Entity]]
			if entity.Type = cmp.Or(entity.Type, f.value); entity.Type == f.value {
				continue
			}
		}
		if !f.is(keyMarkable) {
			setAttribute(m, f.key, f.value)
		}
	}
}

var references = format.Choice{
	Key:      "ua.reference",
	Question: "What does the REFERENCE column name?",
	Options:  []format.Option{{Value: "object", Title: "objects of the visual situation"}, {Value: "wikipedia", Title: "pages of Wikipedia"}},
}

// readReference gives the value to the outermost referring mention that starts at the token.
func (r *layerReader) readReference(token int) {
	value := format.Unescape(r.nodes[token].cells[columnReference].In(r.text))
	if value == "" {
		return
	}
	for at := r.opened[token]; at < r.opened[token+1]; at++ {
		switch m := &r.contents.Mentions[at]; {
		case m.Entity == "":
			continue
		case r.toObjects:
			setAttribute(m, attributeReference, value)
		default:
			wordwise.AddPage(&r.contents.Entities[r.entities[m.Entity]], value)
		}
		return
	}
	r.leaveOut(r.nodes[token].line, "the REFERENCE %.80q is left out, since no referring mention starts here", value)
}
