package brat

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/marks"
)

// The ways to say coreference without links.
const (
	byType      marks.Rule = "types"
	byReference marks.Rule = "references"
)

// link is a relation, two neighbours in a set, or an event with one argument.
type link struct {
	line int
	// id is that of a relation.
	id, label, from, to string
	// isNext marks DKPro's pointer to the following mention of a chain.
	ofEvent, isNext bool
}

func (f *annFile) links() []link {
	links := make([]link, 0, len(f.relations))
	for _, e := range f.relations {
		firstRole, from, _ := strings.Cut(e.words[1], ":")
		secondRole, to, _ := strings.Cut(e.words[2], ":")
		if firstRole == "Arg2" && secondRole == "Arg1" || strings.HasPrefix(strings.ToLower(firstRole), "ante") {
			from, to = to, from
		}
		links = append(links, link{line: e.line, id: e.id, label: e.words[0], from: from, to: to})
	}
	for _, e := range f.sets {
		for i, member := range e.words[2:] {
			links = append(links, link{line: e.line, label: e.words[0], from: member, to: e.words[i+1]})
		}
	}
	for _, e := range f.events {
		kind, _, _ := strings.Cut(e.words[0], ":")
		for _, argument := range e.words[1:] {
			role, target, _ := strings.Cut(argument, ":")
			l := link{line: e.line, label: role, from: e.id, to: target, ofEvent: true}
			if l.isNext = role == "next" && isChainLink(kind); l.isNext {
				l.from, l.to = l.to, l.from
			}
			links = append(links, l)
		}
	}
	return links
}

func (r *reader) chooseRule(f *annFile, links []link) marks.Rule {
	labels, linked := map[string]bool{}, false
	for _, l := range links {
		// Of an event's roles, only one that leads to a like event can make a chain.
		if !labels[l.label] && (!l.ofEvent || l.isNext || strings.HasPrefix(l.to, "E")) {
			labels[l.label], linked = true, linked || l.isNext || marks.IsUsual(l.label)
		}
	}
	likeliest := marks.Usual
	var others []format.Option
	if f.sharesReferences() {
		others = append(others, format.Option{Value: string(byReference), Title: "A shared reference to a database"})
		likeliest = byReference
	}
	if labelled := f.countLabelled(); labelled > 0 {
		others = append(others, format.Option{Value: string(byType), Title: "The span's type, such as Alice-1, names its entity"})
		if 3*labelled > len(f.spans) { // About half are their twins.
			likeliest = byType
		}
	}
	if likeliest != marks.Usual && (linked || r.declaresCoreference()) {
		likeliest = marks.Usual
	}
	return marks.Rule(r.options.Choose(format.Choice{
		Key: "brat.coreference", Question: "What marks coreference in these brat files?", Options: marks.Options(likeliest, labels, others...),
	}))
}

func (f *annFile) countLabelled() (count int) {
	known := map[string]bool{}
	for _, s := range f.spans {
		labelled, seen := known[s.kind]
		if !seen {
			labelled = entityLabel.MatchString(s.kind)
			known[s.kind] = labelled
		}
		if labelled {
			count++
		}
	}
	return count
}

func (f *annFile) sharesReferences() bool {
	seen := map[string]bool{}
	return slices.ContainsFunc(f.references, func(e entry) bool {
		shared := seen[e.words[2]]
		seen[e.words[2]] = true
		return shared
	})
}

var declaredRelation = regexp.MustCompile(`(?m)^\s*([^#\s]\S*)[ \t]+Arg1:`)

// declaresCoreference tells a document without chains from one that says them in another way.
func (r *reader) declaresCoreference() bool {
	config, found := r.in.Locate(path.Dir(r.path), configName)
	return found && slices.ContainsFunc(declaredRelation.FindAllStringSubmatch(r.in.Glimpse(config), -1), func(match []string) bool {
		return marks.IsUsual(match[1])
	})
}

// pageIDs stand in for Wikipedia where the id is a page's number, as in brat's
// own database, since Referent's identifiers there are titles.
const pageIDs = "Wikipedia-page-id"

func isNumber(id string) bool { return strings.Trim(id, "0123456789") == "" }

func identifierOf(e entry) annotation.Identifier {
	resource, id, _ := strings.Cut(e.words[2], ":")
	if resource == annotation.Wikipedia && isNumber(id) {
		resource = pageIDs
	}
	return annotation.Identifier{Resource: format.Unescape(resource), ID: format.Unescape(id)}
}

func referenceTo(identifier annotation.Identifier) string {
	resource, id := format.Escape(identifier.Resource, "%:"), format.Escape(identifier.ID, "%")
	switch {
	case resource == pageIDs && isNumber(id):
		resource = annotation.Wikipedia
	case resource == annotation.Wikipedia && isNumber(id): // A title such as 1984.
		id = "%3" + id
	}
	return resource + ":" + id
}
