package handlers_test

import (
	"net/http"
	"net/url"
	"testing"

	"referent/internal/project"
)

func TestTheFormWritesAQuery(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	s.get("/projects/1/search?name=&type=&fuzzy=on&value=x").want(http.StatusOK)
	for form, want := range map[string]string{
		"name=+Bill+Clinton&fuzzy=on&type=PER":      `name:"Bill Clinton"~ type:PER`,
		"name=Ada&nominal=or&pronoun=she":           `entity:(name:Ada) entity:(nominal:"or") pronoun:she`,
		"name=Ada&pronoun=she&is=ambiguous&near=a*": `entity:(name:Ada) pronoun:she near:"a*" ambiguous`,
		"attribute=LDC+type&value=NAM&link=none":    `link:none "LDC type"=NAM`,
		"beside=Ada&subtype=Group":                  `beside:(entity:(name:Ada)) subtype:Group`,
		"attribute=ROLE&document=a%22b":             `document:"a\"b" ROLE=*`,
	} {
		s.get("/projects/1/search?" + form).wantRedirect("/projects/1/search?q=" + url.QueryEscape(want) + "&view=entities")
	}
}

func TestQueriesOverHTTP(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	s.postJSON(edits, `{"id":"one","document":1,"edits":[
		{"op":"add","mention":{"id":"m1","entity":"e","level":"name","span":[{"start":0,"end":9}]}},
		{"op":"add","mention":{"id":"m2","entity":"f","span":[{"start":10,"end":15}]}}]}`).want(http.StatusOK)
	const results = "/api/v1/projects/1/results"

	var found project.Found
	s.get(results + "?q=ada+or+wrote&view=mentions&sort=mention&offset=1&limit=1").want(http.StatusOK).decode(&found)
	if e := found.Rows[0].Examples[0]; found.Total != 2 || len(found.Rows) != 1 || e.Before != "Ada Quill " || e.Mention != "m2" {
		t.Errorf("found %+v", found)
	}
	s.get(results+".csv?q=ada&view=mentions").want(http.StatusOK, ",m1,,Ada Quill,").wantHeader("Content-Type", "text/csv; charset=utf-8")
	for _, path := range []string{results, results + ".csv"} {
		s.get(path+"?q=ada+(").wantProblem(http.StatusUnprocessableEntity, "At character 5 of the query: this bracket is never closed.")
		s.get(path + "?view=words").want(http.StatusUnprocessableEntity)
	}
	s.get("/projects/1/search?q=ada+(").want(http.StatusUnprocessableEntity, "ada <mark>(</mark>")
	s.get("/projects/1/search?q=a+or+b&type=PER").wantRedirect("/projects/1/search?q=%28a+or+b%29+type%3APER&view=entities")
}
