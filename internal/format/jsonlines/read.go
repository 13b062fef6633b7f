package jsonlines

import (
	"cmp"
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/wordwise"
)

// document is a record with its words, and its chains under the chosen key.
type document struct {
	*record
	*wording
	chains chains
	// key is that of the chains. Past is 1 where an end is the unit after the span.
	key  string
	past int
}

// entry is a line that is not blank.
type entry struct {
	*document
	fault *format.Problem
}

func parse(f *wordwise.File) iter.Seq2[*wordwise.Parsed, *format.Problem] {
	return func(yield func(*wordwise.Parsed, *format.Problem) bool) {
		entries := readLines(f.Text)
		settle(f, entries)
		for i, e := range entries {
			var parsed *wordwise.Parsed
			if name := f.Stem; e.fault == nil {
				if len(entries) > 1 {
					name += "-" + strconv.Itoa(i+1)
				}
				parsed, e.fault = e.parsed(f, name)
			}
			if entries[i] = (entry{}); !yield(parsed, e.fault) {
				return
			}
		}
	}
}

func readLines(text string) (entries []entry) {
	line, faults := 0, 0
	for content := range strings.Lines(text) {
		if line, content = line+1, strings.TrimSpace(content); content == "" {
			continue
		}
		if len(entries) == 0 && (content == "{" || content[0] == '[') {
			return []entry{{fault: wordwise.Fault(line, "each document must be a JSON object on one line, with no list around them")}}
		}
		e := readLine(content, line)
		if entries, faults = append(entries, e), faults+1; e.fault == nil {
			faults = 0
		} else if faults > wordwise.MaxFaults {
			break
		}
	}
	return entries
}

func readLine(content string, line int) entry {
	r, err := parseRecord(content, line)
	if err != nil {
		return entry{fault: wordwise.Fault(line, "the line is not a JSON object: %v", err)}
	}
	w, err := r.wording()
	if err != nil {
		return entry{fault: wordwise.Fault(line, "%s", strings.ReplaceAll(err.Error(), "\n", "; "))}
	}
	return entry{document: &document{record: r, wording: w}}
}

// settle makes the choices, which go by the whole file, and decodes the chains.
func settle(f *wordwise.File, entries []entry) {
	var documents []*document
	for _, e := range entries {
		if e.fault == nil {
			documents = append(documents, e.document)
		}
	}
	if len(documents) == 0 {
		return
	}
	key := chooseChains(f, documents)
	for i, e := range entries {
		if e.fault != nil {
			continue
		}
		if err := e.decode(key, chainsShape, &e.chains); err != nil {
			e.chains, entries[i].fault = nil, wordwise.Fault(e.line, "%v", err)
		} else if strings.Contains(e.raw(key), "null") { // It would decode as 0.
			e.chains, entries[i].fault = nil, wordwise.Fault(e.line, "%s must be %s, and has null", key, chainsShape)
		}
	}
	exclusive := chooseEnds(f, documents)
	for _, d := range documents {
		if d.key = key; exclusive {
			d.past = 1
		}
	}
}

func (d *document) parsed(f *wordwise.File, defaultName string) (*wordwise.Parsed, *format.Problem) {
	doc, fault := d.build(f, cmp.Or(d.name(), defaultName))
	if fault != nil {
		return nil, fault
	}
	marks, fault := d.marks()
	if fault != nil {
		return nil, fault
	}
	p := &wordwise.Parsed{Line: d.line, Doc: doc, Text: d.text + "\n", Reprint: d.reprint}
	if p.SetChains(marks, d.names()) > 0 {
		f.Warn(d.line, "named entities that are not mentions are not imported; an export as jsonlines keeps them")
	}
	d.warnOfOtherKeys(f)
	return p, nil
}

// name gives a part the name that it has in CoNLL-2012, so that the two pair.
func (d *document) name() string {
	scalar := func(key string) (value string) {
		var number json.Number
		if d.decode(key, "", &value) != nil && d.decode(key, "", &number) == nil {
			return number.String()
		}
		return value
	}
	if key := scalar("doc_key"); key != "" {
		return wordwise.DocumentName(strings.TrimSuffix(key, "_0"))
	}
	id, part := scalar("document_id"), scalar("part_id")
	if part != "" {
		id = "(" + id + "); part " + part
	}
	return wordwise.DocumentName(id)
}

func (d *document) build(f *wordwise.File, name string) (*annotation.Document, *format.Problem) {
	b, tags, opens := wordwise.NewBuilder(name, len(d.words)), make([]string, len(d.words)), d.paragraphs()
	var speaker string
	for i, w := range d.words {
		if strings.ContainsRune(w.text, 0) || strings.ContainsRune(w.speaker, 0) || strings.ContainsRune(w.tag, 0) {
			return nil, wordwise.Fault(d.line, "word %d holds a NUL character, so it is not text", i)
		}
		if i == 0 || w.sentence != d.words[i-1].sentence {
			if speaker = wordwise.Value(w.speaker); b.Sentence(speaker) && opens == nil {
				b.Paragraph()
			}
		} else if wordwise.Value(w.speaker) != speaker {
			f.Warn(d.line, "the speaker changes at word %d, inside a sentence, which keeps the speaker of its first word", i)
		}
		if opens[i] {
			b.Paragraph()
		}
		b.Add(w.text)
		tags[i] = wordwise.Value(w.tag)
	}
	wordwise.SetTags(b.Tokens, tags)
	return &b.Document, nil
}

// paragraphs returns the words that open one, or nil when the record does not say.
func (d *document) paragraphs() map[int]bool {
	var spans [][]int
	opens := map[int]bool{}
	if !d.optional("paragraphs", &spans, func() bool {
		return !slices.ContainsFunc(spans, func(span []int) bool { return len(span) != 2 || span[0] < 0 || span[0] >= len(d.wordAt) })
	}) {
		return nil
	}
	for _, span := range spans {
		opens[d.wordAt[span[0]]] = true
	}
	return opens
}

func (d *document) marks() (marks []wordwise.Mark, fault *format.Problem) {
	var status annotation.Status
	if d.key == keyPredicted {
		status = annotation.Suggested
	}
	for i, entity := range d.chains {
		for _, span := range entity {
			if len(span) != 2 {
				return nil, wordwise.Fault(d.line, "%s must be %s, and has %.40s", d.key, chainsShape, encode(span))
			}
			run, found := d.run(span[0], span[1]-d.past)
			if !found {
				return nil, wordwise.Fault(d.line, "the span %s in %s covers no words of the document's %d tokens, counted from 0 with the end %s",
					encode(span), d.key, len(d.wordAt), []string{"included", "excluded"}[d.past])
			}
			marks = append(marks, wordwise.Mark{Key: wordwise.Key{Label: strconv.Itoa(i), Run: run}, Status: status})
		}
	}
	return marks, nil
}

// names reads ner, a list of [start, end, label].
func (d *document) names() map[wordwise.Run]string {
	var items [][3]any
	names := map[wordwise.Run]string{}
	if !d.optional("ner", &items, func() bool {
		for _, item := range items {
			first, isStart := item[0].(float64)
			last, isEnd := item[1].(float64)
			label, _ := item[2].(string)
			run, found := d.run(int(first), int(last)-d.past)
			if !isStart || !isEnd || !found || label == "" {
				return false
			}
			names[run] = label
		}
		return true
	}) {
		return nil
	}
	return names
}

func (d *document) warnOfOtherKeys(f *wordwise.File) {
	var others []string
	for _, key := range d.keys {
		switch value := d.raw(key); {
		case d.fields[key].read || strings.Trim(value, `[], "`) == "":
		case slices.ContainsFunc(chainKeys, func(o format.Option) bool { return o.Value == key }):
			f.Warn(d.line, "%s is read and %s is not; for the reverse, choose jsonlines.chains=%[2]s", d.key, key)
		default:
			others = append(others, key)
		}
	}
	if len(others) > 0 {
		f.Warn(d.line, "these keys are not imported, and an export as jsonlines keeps them: %.200s", strings.Join(others, ", "))
	}
}
