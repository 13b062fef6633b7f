package brat

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format/marks"
	"referent/internal/words"
)

// The names that have a meaning of their own.
const (
	// untyped is the type of a span whose entity has none.
	untyped     = "Mention"
	notesType   = "AnnotatorNotes"
	commentName = "comment"
)

// tally counts lines that are left out for one reason, so that they make one warning.
type tally struct {
	count, line int
	example     string
}

func (t *tally) add(line int) { t.count, t.line = t.count+1, cmp.Or(t.line, line) }

func (r *reader) leftOut(t tally, noun, why string) {
	if t.count > 0 {
		r.warn(t.line, "left out: %s %s", words.Count(t.count, noun), why)
	}
}

// interpreter turns the lines of a file into marks.
type interpreter struct {
	*reader
	*annFile
	graph *marks.Graph
	// markOf gives by the id of a span or event its place in the graph, or -1
	// when it is no mention. linkOf does the same for a relation.
	markOf, linkOf map[string]int
	// dangling lines name an id that the file lacks, and stranded ones something that is no mention.
	dangling, stranded tally
}

func (r *reader) interpret(f *annFile) *marks.Graph {
	in := &interpreter{reader: r, annFile: f, markOf: make(map[string]int, len(f.spans)), linkOf: make(map[string]int, len(f.relations))}
	links := f.links()
	in.graph = &marks.Graph{TypeName: "type", Marks: make([]marks.Mark, 0, len(f.spans)), Links: make([]marks.Link, 0, len(links))}
	rule := r.chooseRule(f, links)
	in.addMarks(rule)
	for _, e := range f.events {
		if _, trigger, _ := strings.Cut(e.words[0], ":"); in.has(trigger) {
			in.markOf[e.id] = in.markOf[trigger]
		} else {
			in.dangling.add(e.line)
		}
	}
	in.addLinks(links, rule)
	for _, e := range slices.Concat(f.attributes, f.notes) {
		in.addValue(e)
	}
	in.addReferences(rule)
	r.leftOut(in.dangling, "line", "with an id that no span, event or relation has")
	r.leftOut(in.stranded, "line", "about something that is neither a mention nor a relation")
	return in.graph
}

func (in *interpreter) has(id string) bool {
	_, found := in.markOf[id]
	return found
}

// mark finds the mention that a line names, and counts the line if there is none.
func (in *interpreter) mark(id string, line int) (position int, ok bool) {
	position, found := in.markOf[id]
	if _, isLink := in.linkOf[id]; !found && !isLink {
		in.dangling.add(line)
	} else if !found || position < 0 {
		in.stranded.add(line)
	}
	return position, found && position >= 0
}

func (in *interpreter) addMarks(rule marks.Rule) {
	isMention := func(*span) bool { return true }
	if rule == byType {
		isMention = func(s *span) bool { return entityLabel.MatchString(s.kind) }
	} else if slices.ContainsFunc(in.spans, func(s span) bool { return isChainLink(s.kind) }) {
		isMention = func(s *span) bool { return isChainLink(s.kind) }
	}
	var others []*span
	for i := range in.spans {
		s := &in.spans[i]
		if in.markOf[s.id] = -1; !isMention(s) {
			others = append(others, s)
			continue
		}
		m := marks.Mark{ID: annotation.MentionID(s.id), Span: s.ranges}
		if rule == byType {
			m.Chain = annotation.EntityID(s.kind)
			m.Set(marks.EntityName, nameIn(s.kind))
		} else if s.kind != untyped && !isChainLink(s.kind) {
			m.Type = s.kind
		}
		in.markOf[s.id], in.graph.Marks = len(in.graph.Marks), append(in.graph.Marks, m)
	}
	if rule == byType {
		others = in.addTwins(others)
	}
	var other tally
	for _, s := range others {
		other.add(s.line)
	}
	in.leftOut(other, "span", "of types that are not those of mentions, such as "+firstKind(others))
}

func firstKind(spans []*span) string {
	if len(spans) == 0 {
		return ""
	}
	return spans[0].kind
}

// isChainLink recognises the type of DKPro's mentions, which come among its tokens and trees.
func isChainLink(kind string) bool { return strings.HasSuffix(kind, "CoreferenceLink") }

// entityLabel is how LitBank names an entity: its first words and a number.
var entityLabel = regexp.MustCompile(`.-[0-9]+$`)

func nameIn(label string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(label[:strings.LastIndexByte(label, '-')], "_", " ")), " ")
}

var twinLevels = map[string]annotation.Level{"PROP": annotation.Name, "NOM": annotation.Nominal, "PRON": annotation.Pronoun}

// addTwins takes the level and type of each mention from a second span over the
// same text, typed as PROP_PER. Such a span alone is a mention too. It returns
// the spans that are neither.
func (in *interpreter) addTwins(spans []*span) (rest []*span) {
	waiting := map[string][]int{}
	for i, m := range in.graph.Marks {
		waiting[m.Span.String()] = append(waiting[m.Span.String()], i)
	}
	for _, s := range spans {
		form, kind, _ := strings.Cut(s.kind, "_")
		level, place := twinLevels[form], s.ranges.String()
		if level == "" {
			kind = s.kind
		}
		queue := waiting[place]
		if len(queue) == 0 && level == "" {
			rest = append(rest, s)
			continue
		} else if len(queue) == 0 {
			queue = []int{len(in.graph.Marks)}
			in.graph.Marks = append(in.graph.Marks, marks.Mark{ID: annotation.MentionID(s.id), Span: s.ranges})
		}
		in.markOf[s.id], waiting[place] = queue[0], queue[1:]
		in.graph.Marks[queue[0]].Type = kind
		in.graph.Marks[queue[0]].Set(marks.Level, string(level))
	}
	return rest
}

func (in *interpreter) addLinks(links []link, rule marks.Rule) {
	read := rule.Reader()
	var arguments, unlinked tally
	for _, l := range links {
		meant := read(l.label, 0, 0)
		if l.isNext && rule == marks.Usual {
			meant = marks.Link{Meaning: marks.Identity}
		}
		if l.id != "" {
			in.linkOf[l.id] = -1
		}
		switch {
		case l.ofEvent && meant.Meaning != marks.Identity:
			arguments.add(l.line)
			continue
		case l.id == "" && meant.Meaning == marks.Relation:
			unlinked.add(l.line)
			continue
		}
		var ok bool
		if meant.From, ok = in.mark(l.from, l.line); ok {
			meant.To, ok = in.mark(l.to, l.line)
		}
		if ok && meant.Meaning == marks.Relation {
			meant.ID, in.linkOf[l.id] = annotation.RelationID(l.id), len(in.graph.Links)
		}
		if ok {
			in.graph.Links = append(in.graph.Links, meant)
		}
	}
	in.leftOut(arguments, "argument", "of events")
	in.leftOut(unlinked, "link", "in sets that were not taken for coreference")
}

func (in *interpreter) addValue(e entry) {
	name, target := e.words[0], e.words[1]
	if name == notesType {
		name = commentName
	}
	var values *annotation.Attributes
	if position, found := in.linkOf[target]; found && position >= 0 {
		values = &in.graph.Links[position].Values
	} else if position, ok := in.mark(target, e.line); ok {
		values = &in.graph.Marks[position].Values
	}
	if values == nil || e.text == "" {
		return
	}
	if *values == nil {
		*values = annotation.Attributes{}
	}
	if earlier := (*values)[name]; earlier == "" {
		(*values)[name] = e.text
	} else if earlier != e.text {
		in.warn(e.line, "left out: a second value of %s for %s", e.words[0], target)
	}
}

func (in *interpreter) addReferences(rule marks.Rule) {
	for _, e := range in.references {
		position, ok := in.mark(e.words[1], e.line)
		if !ok {
			continue
		}
		m := &in.graph.Marks[position]
		m.Identifiers = append(m.Identifiers, identifierOf(e))
	}
	if rule != byReference {
		return
	}
	latest := map[annotation.Identifier]int{}
	for i, m := range in.graph.Marks {
		for _, identifier := range m.Identifiers {
			if earlier, seen := latest[identifier]; seen {
				in.graph.Links = append(in.graph.Links, marks.Link{From: i, To: earlier, Meaning: marks.Identity})
			}
			latest[identifier] = i
		}
	}
}
