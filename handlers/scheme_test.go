package handlers_test

import (
	"net/http"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/project"
)

func TestAnUntouchedSchemeFormChangesNothing(t *testing.T) {
	s := newSchemeSite(t)
	odd := []string{"one, two", " padded ", "two\nlines", "e\u0301", `<b>"&`, "名 词"}
	s.start(annotation.Scheme{
		Name: "MMAX2 coref", Guidelines: "Mark all.", Bridging: true,
		Types: []annotation.Type{{Name: odd[2], Subtypes: odd}}, RelationTypes: []annotation.Type{{Name: " kin  of", Subtypes: odd}},
		Readings: []annotation.ReadingKind{annotation.Deixis, annotation.Sum},
		Classes:  odd, NonReferringKinds: odd, BridgeRelations: odd,
		Attributes: []annotation.Attribute{
			{Name: "np  form", Values: odd, Required: true},
			{Name: "note", Label: "Note", PerReading: true, When: []annotation.Condition{{Attribute: "np  form", Values: odd[1:4]}}},
		},
	})
	before, form := s.saved(), s.open(schemePath)
	s.press(&form, "save", ">Saved<")
	s.same("the scheme", s.saved(), before)
}

func TestALeadBuildsASchemeInTheForm(t *testing.T) {
	s := newSchemeSite(t)
	s.start(annotation.Scheme{})
	form := s.open(schemePath)
	for _, action := range []string{"add types 0", "add types 0", "add attributes 0", "add attributes 0", "remove types 7"} {
		s.press(&form, action)
	}
	form["type"], form["subtypes"] = []string{"ship", " crew "}, []string{"\ufeffferry\r\n\r\n tug, small \r\n", ""}
	form["label"], form["values"] = []string{"Gender", "Noun class"}, []string{"f\nm", "animate\nother"}
	form.Set("required-0", "on")
	s.press(&form, "add 0 0")
	form.Set("when-0", "noun_class")
	s.press(&form, "redraw")
	form.Set("when-0-0", "animate")
	form["attribute"][1] = "class"
	s.press(&form, "later attributes 0")
	s.press(&form, "earlier types 1")
	s.same("types before the save", s.saved().Types, nil)

	s.press(&form, "save")
	s.same("types", s.saved().Types, []annotation.Type{{Name: "crew"}, {Name: "ship", Subtypes: []string{"ferry", "tug, small"}}})
	s.same("attributes", s.saved().Attributes, []annotation.Attribute{
		{Name: "class", Label: "Noun class", Values: []string{"animate", "other"}},
		{Name: "gender", Label: "Gender", Values: []string{"f", "m"}, Required: true, When: []annotation.Condition{{Attribute: "class", Values: []string{"animate"}}}},
	})

	s.press(&form, "remove attributes 0")
	form.Set("classes", "a\na")
	s.press(&form, "save", "2 things to correct", "The class “a” is there twice.", "“class”, which is not an attribute")
	s.same("what was typed", []string{form.Get("classes"), form.Get("when-0"), form.Get("when-0-0")}, []string{"a\r\na", "class", "animate"})
}

func TestAddingABuiltinSchemeBringsItsRelationTypes(t *testing.T) {
	s := newSchemeSite(t)
	s.start(annotation.Scheme{})
	form := s.open(schemePath)
	s.press(&form, "include ace2005")
	s.press(&form, "remove types 0")
	s.press(&form, "remove relationTypes 6")
	s.press(&form, "save")
	want, err := annotation.BuiltinScheme("ace2005")
	s.check(err)
	want.Name, want.Types, want.RelationTypes = "", want.Types[1:], want.RelationTypes[:6]
	s.same("the scheme", s.saved(), want)
}

func TestTheSchemeFormAsksBeforeItOrphansOrOverwrites(t *testing.T) {
	s := newSchemeSite(t)
	before, form, other := s.saved(), s.open(schemePath), s.open(schemePath)
	s.press(&form, "remove types 0")
	s.press(&form, "save", "This change affects", before.Types[0].Name+"</strong>", `href="/documents/`)
	s.same("the scheme before the lead confirms", s.saved(), before)
	s.press(&form, "confirm")
	s.same("types", s.saved().Types, before.Types[1:])

	other.Set("bridgeRelations", other.Get("bridgeRelations")+"\nowner")
	replace := "replace " + string(project.RevisionOf(s.saved()))
	s.press(&other, "save", "another window", replace)
	s.same("types after a conflict", s.saved().Types, before.Types[1:])
	s.press(&other, replace)
	s.same("the replacement", []any{s.saved().Types, s.saved().BridgeRelations}, []any{before.Types, append(before.BridgeRelations, "owner")})
}

func TestAnUnreadableSchemeFormSavesNothing(t *testing.T) {
	s := newSchemeSite(t)
	before := s.saved()
	post := func(body string) reply {
		return s.send(http.MethodPost, schemePath, body, "Content-Type", "application/x-www-form-urlencoded")
	}
	start := "action=confirm&revision=" + string(project.RevisionOf(before))
	post(start + "&type=%zz").want(http.StatusUnprocessableEntity)
	post("action=confirm").want(http.StatusUnprocessableEntity)
	post(start + "&type=" + strings.Repeat("x", 4<<20)).want(http.StatusRequestEntityTooLarge)
	s.session = nil
	post(start).want(http.StatusSeeOther)
	s.same("the scheme", s.saved(), before)
}

func TestGuidelinesAreWrittenInMarkdownThatRunsNothing(t *testing.T) {
	const editPath = "/projects/1/guidelines/edit"
	s := newSchemeSite(t)
	form, other := s.open(editPath), s.open(editPath)
	text := "\n## Names\n\n<script>alert(1)</script>\n\nA <COREF> tag, [a link](javascript:alert(1)) and <JavaScript:alert(2)>.\n\n| a |\n| -: |\n| 1 |\n\n" +
		strings.Repeat(strings.Repeat("指", 9000)+"\n\n", 10)
	form.Set("guidelines", strings.ReplaceAll(text, "\n", "\r\n"))
	preview := s.postForm("/projects/1/guidelines/preview", form).
		want(http.StatusOK, "<h2>Names</h2>", "&lt;script&gt;", "&lt;COREF&gt;", `<td align="right">`).Body.String()
	s.same("script addresses", strings.Count(strings.ToLower(preview), `href="javascript`), 0)

	s.postForm(editPath, form).want(http.StatusSeeOther)
	s.same("the guidelines", s.saved().Guidelines, text)
	s.same("the form again", s.open(editPath).Get("guidelines"), form.Get("guidelines"))
	s.get("/projects/1/guidelines").want(http.StatusOK, preview)

	other.Set("guidelines", "Mine")
	s.same("the draft", s.fields(s.postForm(editPath, other).want(http.StatusConflict)), other)
	other.Set("replace", string(project.RevisionOf(s.saved())))
	s.postForm(editPath, other).want(http.StatusSeeOther)
	s.same("the replacement", s.saved().Guidelines, "Mine")
}

func TestTheSchemeAPIRefusesOrphansUntilToldToGoAhead(t *testing.T) {
	const path = "/api/v1" + schemePath
	s := newSchemeSite(t)
	var body map[string]any
	s.get(path).want(http.StatusOK).decode(&body)
	body["guidelines"] = "Mark all."
	s.put(path, body).want(http.StatusOK).decode(&body)
	before := s.saved()
	s.same("guidelines", before.Guidelines, "Mark all.")

	delete(body, "guidelines")
	body["types"] = []annotation.Type{{Name: "x"}, {Name: "x"}}
	s.put(path, body).want(http.StatusUnprocessableEntity, `"body.types[1]"`, "twice")

	body["types"] = before.Types[1:]
	var problem struct{ Orphans project.Orphans }
	s.put(path, body).want(http.StatusConflict).decode(&problem)
	s.same("the most used orphan", problem.Orphans.Values[0].Term, project.Term{Kind: project.TypeTerm, Value: before.Types[0].Name})
	s.same("the scheme after a refusal", s.saved(), before)

	body["allowOrphans"] = true
	s.put(path, body).want(http.StatusOK)
	s.same("the change", []any{s.saved().Types, s.saved().Guidelines}, []any{before.Types[1:], "Mark all."})
	body["types"] = before.Types
	s.put(path, body).want(http.StatusConflict, "changed the scheme")
	s.put("/api/v1/projects/9/scheme", body).want(http.StatusNotFound)
}
