package project

import (
	"slices"
	"strings"
	"testing"

	"referent/annotation"
)

const (
	jazz     = " plays saxophone with a bebop quartet in Harlem."
	climbing = " climbed the icefall of a glacier in Patagonia with crampons."
)

// whoIsWho lists the groups of Ann Lee by their documents, with "*" after a
// confirmed one and "!" after one that cannot be saved.
func (f *fixture) whoIsWho() string {
	var groups []string
	for _, namesake := range must(f.Namesakes(f.Context(), f.user, f.project, "ann lee", 0)) {
		var names []string
		for _, n := range namesake.Documents {
			names = append(names, n.DocumentName+strings.Repeat("*", min(len(n.Confirmed), 1))+strings.Repeat("!", min(len(n.Closed), 1)))
		}
		groups = append(groups, strings.Join(names, " "))
	}
	slices.Sort(groups)
	return strings.Join(groups, " | ")
}

func (f *fixture) saveWho(w WhoIsWho) ([]string, error) {
	w.Name = "Ann Lee"
	return f.SaveWhoIsWho(f.Context(), f.user, f.project, w)
}

func bearer(documents ...int64) Bearer { return Bearer{Documents: documents} }

func TestWhoIsWhoIsSavedAndUndoneAsOne(t *testing.T) {
	f := newFixture(t)
	a, b := f.add("a", "[Ann Lee|p PER]"+jazz), f.add("b", "😀 Ann B. Lee"+jazz+" Lee, Ann: sax.")
	c := f.add("c", "[Ann Lee's guide|g PER]"+climbing)
	f.add("d", "Ann and Bo Lee"+jazz)
	same(t, "groups", f.whoIsWho(), "a b | c")

	request := WhoIsWho{ID: "save", Groups: []Bearer{{Documents: []int64{a, b}, Label: "Ann Lee (sax)"}, bearer(c)}}
	steps := must(f.saveWho(request))
	same(t, "steps", steps, []string{"save.1", "save.2", "save.3"})
	same(t, "steps of a repeat", must(f.saveWho(request)), steps)
	same(t, "saved groups", f.whoIsWho(), "a* b* | c*")
	added := f.working(b).Mentions()
	same(t, "mentions added", len(added), 1)
	same(t, "the mention added", added[0].Span, annotation.Span{{Start: 2, End: 12}})
	same(t, "entities of the document whose name was in another's mention", len(f.working(c).Entities()), 2)
	first := must(f.Namesakes(f.Context(), f.user, f.project, "Ann Lee", 0))[0]
	same(t, "corpus entity", first.CorpusEntity.Label+" "+first.CorpusEntity.Type, "Ann Lee (sax) person")

	must(f.saveWho(WhoIsWho{ID: "undo", Revert: "save"}))
	same(t, "groups after undo", f.whoIsWho(), "a b | c")
	same(t, "mentions after undo", len(f.working(b).Mentions()), 0)
	f.wantLinks("after undo", "")
	must(f.saveWho(WhoIsWho{ID: "redo", Revert: "undo"}))
	same(t, "groups after redo", f.whoIsWho(), "a* b* | c*")
}

func TestWhoIsWhoRespectsDecisionsAndNotSuggestions(t *testing.T) {
	f := newFixture(t)
	a, b, c := f.add("a", "[Ann Lee|a PER]"+jazz), f.add("b", "[Ann Lee|b PER]"+jazz), f.add("c", "[Ann Lee|c PER]"+climbing)
	f.prelink()
	same(t, "groups after pre-linking", f.whoIsWho(), "a b | c")
	must(f.saveWho(WhoIsWho{ID: "1", Groups: []Bearer{bearer(a, c), bearer(b)}}))
	same(t, "groups against the texts", f.whoIsWho(), "a* c* | b*")

	into := must(f.Namesakes(f.Context(), f.user, f.project, "Ann Lee", 0))[0].CorpusEntity.ID
	d := f.add("d", "Ann Lee"+climbing)
	same(t, "groups with a new document", f.whoIsWho(), "a* c* d | b*")
	must(f.saveWho(WhoIsWho{ID: "2", Groups: []Bearer{{Documents: []int64{a, d}, Into: into, Label: "The climber"}}, Out: []int64{c}}))
	same(t, "groups once one is taken out", f.whoIsWho(), "a* d* | b* | c")
	same(t, "label", must(f.Namesakes(f.Context(), f.user, f.project, "Ann Lee", 0))[0].CorpusEntity.Label, "The climber")
}

func TestWhoIsWhoStoresNothingOfARefusedRequest(t *testing.T) {
	f := newFixture(t)
	a, b := f.add("a", "Ann Lee"+jazz), f.add("b", "Nobody"+jazz)
	for want, w := range map[string]WhoIsWho{
		"b does not say":  {Groups: []Bearer{bearer(a, b)}},
		"named twice":     {Groups: []Bearer{bearer(a)}, Out: []int64{a}},
		"needs a name":    {Groups: []Bearer{{Documents: []int64{a}, Label: " "}}},
		"saved nothing":   {Revert: "none"},
		"holds no groups": {Revert: "none", Out: []int64{a}},
	} {
		w.ID = "refused"
		refused(t, errorOf(f.saveWho(w)), want)
		same(t, "mentions after "+want, len(f.working(a).Mentions()), 0)
	}
	refused(t, errorOf(f.Namesakes(f.Context(), f.user, f.project, "?", 0)), "needs a letter")
}

func TestWhoIsWhoLeavesOtherPeoplesDocumentsAlone(t *testing.T) {
	lead := newFixture(t)
	anna, bram := lead.member(unique("anna"), Annotator), lead.member(unique("bram"), Annotator)
	a, b := lead.add("a", "Ann Lee"+jazz), lead.add("b", "Ann Lee"+climbing)
	must(lead.tryAssigning(Assigning{Documents: []int64{a, b}}, anna))
	same(t, "the lead's groups", lead.whoIsWho(), "a! | b!")
	refused(t, errorOf(lead.saveWho(WhoIsWho{ID: "lead", Groups: []Bearer{bearer(a)}})), "others annotate this document")

	must(anna.saveWho(WhoIsWho{ID: "hers", Groups: []Bearer{bearer(a)}}))
	same(t, "the lead's groups once she has marked one", lead.whoIsWho(), "a* | b!")
	same(t, "another annotator's groups", bram.whoIsWho(), "a! | b!")
	refused(t, errorOf(bram.saveWho(WhoIsWho{ID: "his", Revert: "hers"})), "belongs to another edit")
}
