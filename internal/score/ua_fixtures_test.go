package score_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/score"
	"referent/internal/testenv"
)

// readUA reads just enough of Universal Anaphora's format for its scorer's cases.
func readUA(t *testing.T, path string, contents func(*uaDocument) annotation.Contents) (documents []score.Document) {
	data, err := os.ReadFile(testenv.Shared(t, "scoring", "ua", path))
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range strings.Split(string(data), "# newdoc id = ")[1:] {
		name, lines, _ := strings.Cut(section, "\n")
		u := uaDocument{doc: &annotation.Document{Name: strings.TrimSpace(name)}}
		for line := range strings.Lines(lines) {
			if cells := strings.Fields(line); len(cells) > 0 && cells[0] != "#" {
				u.addRow(cells)
			}
		}
		documents = append(documents, withContents(t, u.doc, contents(&u))...)
	}
	return documents
}

type markable struct {
	fields map[string]string
	span   annotation.Span
}

// uaColumn collects the markables of one column.
type uaColumn struct{ all, open []*markable }

var uaBracket = regexp.MustCompile(`\([^()]*|\)`)

func (c *uaColumn) add(cell string, word annotation.Range) {
	for _, bracket := range uaBracket.FindAllString(cell, -1) {
		if last := len(c.open) - 1; bracket == ")" {
			span := c.open[last].span
			span[len(span)-1].End, c.open = word.End, c.open[:last]
			continue
		}
		m := &markable{fields: map[string]string{}}
		for field := range strings.SplitSeq(bracket[1:], "|") {
			name, value, _ := strings.Cut(field, "=")
			m.fields[name] = value
		}
		if at := slices.IndexFunc(c.all, func(other *markable) bool { return other.id() == m.id() }); at >= 0 {
			m = c.all[at]
		} else {
			c.all = append(c.all, m)
		}
		m.span, c.open = append(m.span, word), append(c.open, m)
	}
}

func (m *markable) id() annotation.MentionID { return annotation.MentionID(m.fields["MarkableID"]) }

type uaDocument struct {
	doc                        *annotation.Document
	words                      []annotation.Range
	identity, bridging, deixis uaColumn
}

func (u *uaDocument) addRow(cells []string) {
	end := len(u.doc.Text)
	token := annotation.Token{Range: annotation.Range{Start: end, End: end}, Elided: strings.Contains(cells[0], ".")}
	if !token.Elided {
		u.doc.Text = append(u.doc.Text, ' ', 'w')
		token.Range = annotation.Range{Start: end + 1, End: end + 2}
		u.words = append(u.words, token.Range)
	}
	u.doc.Tokens = append(u.doc.Tokens, token)
	for i, column := range []*uaColumn{&u.identity, &u.bridging, &u.deixis} {
		if 10+i < len(cells) {
			column.add(cells[10+i], token.Range)
		}
	}
}

func (u *uaDocument) identityContents() (contents annotation.Contents) {
	first := map[string]int{}
	for i, m := range u.identity.all {
		mention := annotation.Mention{ID: m.id(), Span: m.span, Readings: make([]annotation.Reading, 1)}
		if word, err := strconv.Atoi(m.fields["Min"]); err == nil {
			mention.Head = annotation.Span{u.words[word-1]}
		}
		entity := m.fields["EntityID"]
		if strings.HasSuffix(entity, "-Pseudo") {
			mention.Readings[0].Kind = annotation.NonReferring
		} else if mention.Entity = annotation.EntityID(entity); !has(first, entity) {
			first[entity], contents.Entities = i, append(contents.Entities, annotation.Entity{ID: mention.Entity})
		}
		contents.Mentions = append(contents.Mentions, mention)
	}
	for _, m := range u.identity.all {
		for whole := range strings.FieldsFuncSeq(m.fields["ElementOf"], func(c rune) bool { return c == ',' }) {
			if has(first, whole) {
				reading := &contents.Mentions[first[whole]].Readings[0]
				reading.Kind, reading.Antecedents = annotation.Sum, append(reading.Antecedents, m.id())
			}
		}
	}
	for _, m := range u.bridging.all {
		at := slices.IndexFunc(u.identity.all, func(anaphor *markable) bool { return anaphor.id() == m.id() })
		contents.Mentions[at].Readings[0].Bridges = []annotation.Bridge{{Anchor: annotation.MentionID(m.fields["MentionAnchor"])}}
	}
	return contents
}

func has(positions map[string]int, name string) bool {
	_, found := positions[name]
	return found
}

// deixisContents makes each later markable of an entity an anaphor of its first.
// They get a layer of their own, since the cases do not repeat them under identity.
func (u *uaDocument) deixisContents() (contents annotation.Contents) {
	stretches := map[string]annotation.Span{}
	for i, m := range u.deixis.all {
		stretch, known := stretches[m.fields["EntityID"]]
		if !known {
			stretches[m.fields["EntityID"]] = m.span
			continue
		}
		entity := annotation.EntityID(fmt.Sprint(i))
		contents.Entities = append(contents.Entities, annotation.Entity{ID: entity})
		contents.Mentions = append(contents.Mentions, annotation.Mention{
			ID: m.id(), Span: m.span, Entity: entity,
			Readings: []annotation.Reading{{Kind: annotation.Deixis, Segments: []annotation.Span{stretch}}},
		})
	}
	return contents
}
