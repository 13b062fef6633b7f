package project

import (
	"errors"
	"strings"
	"testing"

	"referent/annotation"
)

func (f *fixture) scheme() SavedScheme { return must(f.Scheme(f.Context(), f.project)) }

// schemeDraft is the saved scheme after edit, as a change from its revision.
func (f *fixture) schemeDraft(edit func(*annotation.Scheme)) SchemeChange {
	saved := f.scheme()
	edit(&saved.Scheme)
	return SchemeChange{Scheme: saved.Scheme, Revision: saved.Revision}
}

func (f *fixture) saveScheme(change SchemeChange) error {
	return errorOf(f.SaveScheme(f.Context(), f.project, change))
}

func (f *fixture) saveGuidelines(text string, from SchemeRevision) error {
	return errorOf(f.SaveGuidelines(f.Context(), f.project, text, from))
}

func withClasses(classes ...string) func(*annotation.Scheme) {
	return func(s *annotation.Scheme) { s.Classes = classes }
}

func TestASaveNeverUndoesOneThatItsAuthorHasNotSeen(t *testing.T) {
	f := newFixture(t)
	first, second := f.schemeDraft(withClasses("specific")), f.schemeDraft(withClasses("generic"))
	check(f.saveGuidelines("Mark all.", first.Revision))
	check(f.saveScheme(first))
	check(f.saveScheme(first))
	same(t, "a conflict", refused(t, f.saveScheme(second), "changed the scheme"), true)
	same(t, "a conflict", refused(t, f.saveGuidelines("Mark none.", first.Revision), "changed the guidelines"), true)
	first.Guidelines = new("Mark none.")
	refused(t, f.saveScheme(first), "changed the guidelines")
	f.restart()
	same(t, "what was saved", []any{f.scheme().Classes, f.scheme().Guidelines}, []any{[]string{"specific"}, "Mark all."})
}

func TestTheFirstImportKeepsWhatALeadSaved(t *testing.T) {
	ace := story("a", "[Ann|a PER] left.")
	ace.Scheme = must(annotation.BuiltinScheme("ace2005"))

	f := newFixture(t)
	check(f.saveScheme(f.schemeDraft(withClasses("mine"))))
	f.addItem(ace)
	same(t, "classes", f.scheme().Classes, []string{"mine", "SPC", "GEN", "USP", "NEG"})

	f = f.inNewProject("")
	check(f.saveGuidelines("Mark all.", f.scheme().Revision))
	f.addItem(ace)
	same(t, "guidelines", f.scheme().Guidelines, "Mark all.")

	f = f.inNewProject("")
	check(f.saveScheme(f.schemeDraft(func(*annotation.Scheme) {})))
	f.addItem(ace)
	same(t, "types after a save that changed nothing", f.scheme().Types, ace.Scheme.Types)
}

func TestOpenEditorsHearOfASavedScheme(t *testing.T) {
	f := newFixture(t)
	f.add("a", "[Ann|a] left.")
	events, stop := f.listen(f.user, f.named("a"))
	defer stop()
	refused(t, f.saveScheme(f.schemeDraft(withClasses("x", "x"))), "twice")
	same(t, "events after a refusal", len(events), 0)
	check(f.saveScheme(f.schemeDraft(withClasses("x"))))
	same(t, "events after a save", len(events), 1)
	same(t, "the event", (<-events).Kind, Replaced)
}

func TestBuiltinSchemesCanBeSavedAloneAndTogether(t *testing.T) {
	all := &annotation.Scheme{Version: annotation.SchemeVersion}
	for _, name := range []string{"plain", "ace2005", "arrau"} {
		builtin := must(annotation.BuiltinScheme(name))
		all.Extend(builtin)
		same(t, "faults of "+name, append(checkScheme(builtin, nil), checkScheme(all, nil)...), nil)
	}
}

func TestAFaultySchemeIsRefusedWithThePlaceAndTheCause(t *testing.T) {
	when := func(attribute string, values ...string) []annotation.Condition {
		return []annotation.Condition{{Attribute: attribute, Values: values}}
	}
	f := newFixture(t).inNewProject("arrau")
	before := f.scheme()
	for _, c := range []struct {
		field, message string
		edit           func(*annotation.Scheme)
	}{
		{"version", "has version 2", func(s *annotation.Scheme) { s.Version = 2 }},
		{"types[1]", "“person” is there twice", func(s *annotation.Scheme) { s.Types[1].Name = "person " }},
		{"types[2]", "Each entity type needs a name", func(s *annotation.Scheme) { s.Types[2].Name = " " }},
		{"types[0]", "subtype “é” is there twice", func(s *annotation.Scheme) { s.Types[0].Subtypes = []string{"é", "e\u0301"} }},
		{"classes", "limit of 200 characters", withClasses(strings.Repeat("名", 201))},
		{"classes", "1,001 classes, and the limit is 1,000", withClasses(make([]string, 1001)...)},
		{"readings", "each once", func(s *annotation.Scheme) { s.Readings = []annotation.ReadingKind{"same"} }},
		{"attributes", "the limit is 200", func(s *annotation.Scheme) { s.Attributes = make([]annotation.Attribute, 201) }},
		{"attributes[1]", "“gender” is there twice", func(s *annotation.Scheme) { s.Attributes[1].Name = "gender" }},
		{"attributes[0]", "“case”, which is not an attribute", func(s *annotation.Scheme) { s.Attributes[0].When = when("case", "x") }},
		{"attributes[0]", "“dual”, which is not a value of “Number”", func(s *annotation.Scheme) { s.Attributes[0].When = when("number", "dual") }},
		{"attributes[0]", "at least one value", func(s *annotation.Scheme) { s.Attributes[0].When = when("number") }},
		{"attributes[0]", "“Gender” depends on itself", func(s *annotation.Scheme) {
			s.Attributes[0].When, s.Attributes[1].When, s.Attributes[2].When = when("number", "sing"), when("person", "per1"), when("gender", "male")
		}},
	} {
		refusal, ok := errors.AsType[*SchemeRefusal](f.saveScheme(f.schemeDraft(c.edit)))
		if !ok || len(refusal.Faults) == 0 || refusal.Faults[0].Field != c.field || !strings.Contains(refusal.Faults[0].Message, c.message) {
			t.Errorf("got %+v, want %q at %s", refusal, c.message, c.field)
		}
	}
	for message, guidelines := range map[string]string{
		"the limit is 100,000":                      strings.Repeat("x\n\n", 40_000),
		"line 4 of the guidelines passes the limit": "Title\n\n" + strings.Repeat(strings.Repeat("- ", 3000)+"x\n", 2),
		"the table at line 2":                       strings.Repeat("|a", 40) + "\n" + strings.Repeat("|-", 40),
	} {
		refused(t, f.saveGuidelines(guidelines, before.Revision), message)
	}
	same(t, "the scheme", f.scheme(), before)
}

func TestALongImportedValueDoesNotStopASave(t *testing.T) {
	f, item := newFixture(t), story("a", "[Ann|a] left.")
	item.Scheme = &annotation.Scheme{Attributes: []annotation.Attribute{{Name: "boxes", Values: []string{strings.Repeat("1, ", 100)}}}}
	f.addItem(item)
	check(f.saveScheme(f.schemeDraft(withClasses("mine"))))
	same(t, "attributes", f.scheme().Attributes, item.Scheme.Attributes)
}
