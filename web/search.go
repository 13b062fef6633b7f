package web

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/project"
	"referent/internal/words"
	"referent/search"
)

// SearchView is a query with a page of its results, or with what is wrong with it.
type SearchView struct {
	Place
	project.Finding
	Mistake *search.QueryError
	Found   project.Found
	Pager   Pager
}

type searchTab struct {
	view        search.View
	title, noun string
}

var searchTabs = []searchTab{
	{search.Entities, "Entities", "entity"},
	{search.Mentions, "Mentions", "mention"},
	{search.Documents, "Documents", "document"},
	{search.CorpusEntities, "Corpus entities", "corpus entity"},
}

func (v SearchView) total() string {
	for _, tab := range searchTabs {
		if tab.view == v.View {
			return words.Count(v.Found.Total, tab.noun)
		}
	}
	return ""
}

func (v SearchView) parameters() string {
	parameters := url.Values{"q": {v.Query}, "view": {string(v.View)}}
	if v.Order != search.Best && v.View == search.Mentions {
		parameters.Set("sort", string(v.Order))
	}
	return parameters.Encode()
}

// Address is that of the first page of results.
func (v SearchView) Address() string { return v.URL("search") + "?" + v.parameters() }

func (v SearchView) csvURL() string {
	return v.apiURL("results.csv?" + v.parameters())
}

func (v SearchView) as(view search.View) SearchView {
	v.View = view
	return v
}

func (v SearchView) sorted(order search.Order) SearchView {
	v.Order = order
	return v
}

func (v SearchView) asking(query string) SearchView {
	v.Query = query
	return v
}

func (v SearchView) narrowed(condition string) SearchView {
	return v.asking(search.Narrow(v.Query, condition))
}

func (v SearchView) hasSubtypes() bool {
	return slices.ContainsFunc(v.Place.Project.Scheme.Types, func(t annotation.Type) bool { return len(t.Subtypes) > 0 })
}

// aroundMistake cuts the query before and after the place of its mistake.
func (v SearchView) aroundMistake() [3]string {
	const shown = 200
	query, place := []rune(v.Query), v.Mistake.Place
	return [3]string{
		string(query[max(place.Start-shown, 0):place.Start]),
		string(query[place.Start:min(place.End, place.Start+shown)]),
		string(query[place.End:min(len(query), place.End+shown)]),
	}
}

func (v SearchView) facetTitle(field string) string {
	for _, attribute := range v.Place.Project.Scheme.Attributes {
		if attribute.Name+"=" == field {
			return cmp.Or(attribute.Label, attribute.Name)
		}
	}
	if field == "is" {
		return "Marked as"
	}
	return strings.ToUpper(field[:1]) + field[1:]
}

func (v SearchView) typeNames() (names []string) {
	for _, t := range v.Place.Project.Scheme.Types {
		names = append(names, t.Name)
	}
	return names
}

// example gives an example a type that this project has.
func (v SearchView) example(query string) string {
	return strings.ReplaceAll(query, "type:TYPE", search.Condition("type", append(v.typeNames(), "PER")[0]))
}

// searchExamples are the page's help: each a query and what it finds.
var searchExamples = [][2]string{
	{`harbour master`, "Both words in one mention. Case and accents do not count."},
	{`"harbour master"`, "The words in this order"},
	{`harb*`, "A word that starts so"},
	{`name:marable~`, "A name with a wrong letter or two"},
	{`nominal:ferry`, "Words of one level: name, nominal or pronoun"},
	{`head:ferry`, "Words of the head"},
	{`label:ferry`, "Words that a person called the entity or its corpus entity"},
	{`type:TYPE`, "The entity's type; also subtype and class"},
	{`ROLE=GPE`, "An attribute's value"},
	{`pronoun:she ambiguous`, "Mentions with several readings"},
	{`flagged`, "Mentions flagged as doubtful"},
	{`is:bridging`, "Also suggested, split, deixis, non-referring and singleton"},
	{`link:suggested`, "Links between documents: confirmed, suggested, rejected or none"},
	{`document:news*`, "Documents by name"},
	{`text:election`, "Documents with a word anywhere"},
	{`annotator:*`, "Annotators' own layers: one by name, or all"},
	{`level:pronoun entity:(name:clinton)`, "Pronouns of an entity that has this name somewhere"},
	{`entity:(name:clinton) near:election`, "Mentions of that entity with a word within 10 words"},
	{`type:TYPE beside/3:(name:clinton)`, "Mentions within 3 words of another entity's"},
	{`pronoun:(he or she) not type:TYPE`, "Conditions join with and (implied), or, not (or a minus) and brackets"},
}
