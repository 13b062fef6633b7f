package handlers_test

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"referent/internal/project"
)

// audience lists the visitors who may use a route.
type audience []string

var (
	administrators = audience{"administrator"}
	leads          = append(audience{"lead"}, administrators...)
	adjudicators   = append(audience{"adjudicator"}, leads...)
	members        = append(audience{"annotator"}, adjudicators...)
	accounts       = append(audience{"outsider"}, members...)
	public         = append(audience{"signed out"}, accounts...)
	// leadsOfAny has the outsider, who leads another project.
	leadsOfAny = append(audience{"outsider"}, leads...)
)

// rule says who may use a route. Every parameter of its path is 1 in the test.
type rule struct {
	audience audience
	// query is for a route that would find nothing without it.
	query string
	// json is for a route that decides on its audience after reading its body.
	json string
	// status is for a route whose own answer looks like a guard's.
	status int
}

var rules = map[string]rule{
	"GET /static/*":         {audience: public, status: http.StatusNotFound},
	"GET /welcome/{secret}": {audience: public},
	"GET /sign-in":          {audience: public},
	"POST /sign-in":         {audience: public, status: http.StatusUnauthorized},
	"GET /join/{secret}":    {audience: public},
	"POST /join/{secret}":   {audience: public},

	"GET /":          {audience: accounts},
	"GET /account":   {audience: accounts},
	"POST /account":  {audience: accounts},
	"POST /sign-out": {audience: accounts, status: http.StatusSeeOther},
	"POST /projects": {audience: leadsOfAny},
	"GET /accounts":  {audience: administrators},
	"POST /accounts": {audience: administrators},

	"GET /account/tokens":                                         {audience: accounts},
	"POST /account/tokens":                                        {audience: accounts},
	"GET /api":                                                    {audience: accounts},
	"GET /api/v1/account":                                         {audience: accounts},
	"GET /api/v1/formats":                                         {audience: accounts},
	"POST /api/v1/join":                                           {audience: accounts},
	"GET /api/v1/projects/{project}":                              {audience: members},
	"GET /api/v1/projects/{project}/flags":                        {audience: members},
	"GET /api/v1/projects/{project}/jobs":                         {audience: leads},
	"DELETE /api/v1/projects/{project}/jobs/{job}":                {audience: leads},
	"GET /api/v1/projects/{project}/export/losses":                {audience: leads},
	"GET /api/v1/projects/{project}/invitations":                  {audience: leads},
	"DELETE /api/v1/projects/{project}/invitations/{invitation}":  {audience: leads},
	"POST /api/v1/projects/{project}/language-changes":            {audience: leads},
	"GET /api/v1/projects/{project}/corpus-entity/relations":      {audience: members, query: "id=CORPUS_ENTITY"},
	"POST /api/v1/projects/{project}/relation-trainings":          {audience: leads},
	"GET /api/v1/projects/{project}/relation-models":              {audience: leads},
	"POST /api/v1/projects/{project}/relation-models":             {audience: leads},
	"GET /api/v1/projects/{project}/relation-models/{model}":      {audience: leads},
	"DELETE /api/v1/projects/{project}/relation-models/{model}":   {audience: leads},
	"POST /api/v1/projects/{project}/relation-models/{model}/use": {audience: leads},

	"GET /healthz":                                  {audience: public},
	"GET /sign-on":                                  {audience: public},
	"GET /sign-on/return":                           {audience: public},
	"POST /sign-out/others":                         {audience: accounts},
	"POST /trash":                                   {audience: accounts},
	"GET /api/v1/trash":                             {audience: accounts},
	"POST /api/v1/trash/restore":                    {audience: accounts},
	"GET /projects/{project}/trash":                 {audience: leads},
	"POST /projects/{project}/trash":                {audience: leads},
	"GET /api/v1/projects/{project}/trash":          {audience: leads},
	"POST /api/v1/projects/{project}/trash":         {audience: leads},
	"POST /api/v1/projects/{project}/trash/restore": {audience: leads},
	"DELETE /api/v1/projects/{project}":             {audience: leads},

	"GET /documents/{document}":               {audience: members},
	"GET /documents/{document}/layers":        {audience: members},
	"POST /documents/{document}/trial":        {audience: adjudicators},
	"POST /documents/{document}/adjudication": {audience: adjudicators},

	"GET /projects/{project}/":           {audience: members},
	"GET /projects/{project}/search":     {audience: members},
	"GET /projects/{project}/flags":      {audience: members},
	"POST /projects/{project}/flags":     {audience: members},
	"GET /projects/{project}/entities":   {audience: members},
	"GET /projects/{project}/entity":     {audience: members, query: "id=CORPUS_ENTITY"},
	"POST /projects/{project}/entity":    {audience: members, query: "id=CORPUS_ENTITY"},
	"GET /projects/{project}/guidelines": {audience: members},

	"GET /projects/{project}/entity/others":         {audience: members, query: "label=a"},
	"GET /projects/{project}/jobs/{job}/preview":    {audience: leads, status: http.StatusSeeOther},
	"POST /projects/{project}/jobs/{job}/preview":   {audience: leads},
	"GET /api/v1/projects/{project}/imports/{job}":  {audience: leads},
	"POST /api/v1/projects/{project}/imports/{job}": {audience: leads},
	"GET /arrival":                                         {audience: administrators},
	"POST /api/v1/archives":                                {audience: administrators},
	"GET /api/v1/projects/{project}/archive":               {audience: leads},
	"GET /projects/{project}/releases":                     {audience: leads},
	"POST /projects/{project}/releases":                    {audience: leads},
	"GET /api/v1/projects/{project}/releases":              {audience: leads},
	"POST /api/v1/projects/{project}/releases":             {audience: leads},
	"GET /api/v1/projects/{project}/releases/{release}":    {audience: leads},
	"DELETE /api/v1/projects/{project}/releases/{release}": {audience: leads},
	"GET /projects/{project}/review":                       {audience: members},
	"GET /projects/{project}/linking":                      {audience: leads},
	"POST /projects/{project}/linking":                     {audience: leads},
	"POST /api/v1/projects/{project}/review":               {audience: members, json: `{"queue":"links"}`},
	"GET /api/v1/projects/{project}/corpus-entities":       {audience: members},
	"GET /api/v1/projects/{project}/corpus-entity/profile": {audience: members, query: "id=CORPUS_ENTITY"},
	"GET /api/v1/projects/{project}/linking":               {audience: members},
	"PUT /api/v1/projects/{project}/linking/blind":         {audience: leads},
	"PUT /api/v1/projects/{project}/linking/linker":        {audience: leads},
	"POST /api/v1/projects/{project}/linking/trainings":    {audience: leads},

	"GET /projects/{project}/who-is-who":         {audience: members},
	"GET /api/v1/projects/{project}/who-is-who":  {audience: members, query: "name=story"},
	"POST /api/v1/projects/{project}/who-is-who": {audience: members},

	"GET /projects/{project}/dashboard":           {audience: adjudicators},
	"GET /projects/{project}/dashboard/agreement": {audience: adjudicators},
	"GET /projects/{project}/assignments":         {audience: adjudicators},
	"POST /projects/{project}/assignments":        {audience: leads},
	"GET /projects/{project}/team":                {audience: leads},
	"POST /projects/{project}/team":               {audience: leads},

	"GET /projects/{project}/agreement":               {audience: adjudicators},
	"GET /projects/{project}/agreement.csv":           {audience: adjudicators},
	"GET /projects/{project}/agreement/disagreements": {audience: adjudicators},
	"GET /api/v1/projects/{project}/agreement":        {audience: adjudicators},
	"GET /api/v1/projects/{project}/disagreements":    {audience: adjudicators},

	"GET /projects/{project}/import":              {audience: leads},
	"GET /projects/{project}/jobs":                {audience: leads},
	"POST /projects/{project}/jobs/{job}/dismiss": {audience: leads},
	"POST /projects/{project}/preannotate":        {audience: leads},
	"POST /projects/{project}/prelink":            {audience: leads},
	"GET /projects/{project}/languages":           {audience: leads},
	"POST /projects/{project}/languages":          {audience: leads},
	"GET /projects/{project}/models":              {audience: leads},
	"POST /projects/{project}/models":             {audience: leads},
	"GET /projects/{project}/knowledge":           {audience: leads},
	"POST /projects/{project}/knowledge":          {audience: leads},
	"GET /projects/{project}/export":              {audience: leads},
	"GET /projects/{project}/export/losses":       {audience: leads, query: "to=corefud"},
	"GET /projects/{project}/scheme":              {audience: leads},
	"POST /projects/{project}/scheme":             {audience: leads},
	"GET /projects/{project}/guidelines/edit":     {audience: leads},
	"POST /projects/{project}/guidelines/edit":    {audience: leads},
	"POST /projects/{project}/guidelines/preview": {audience: leads},

	"GET /api/v1/openapi.json":     {audience: accounts},
	"GET /api/v1/openapi.yaml":     {audience: accounts},
	"GET /api/v1/openapi-3.0.json": {audience: accounts},
	"GET /api/v1/openapi-3.0.yaml": {audience: accounts},
	"GET /api/v1/projects":         {audience: accounts},
	"POST /api/v1/projects":        {audience: leadsOfAny, json: `{"name":"Stories"}`},

	"GET /api/v1/projects/{project}/documents":     {audience: members},
	"POST /api/v1/projects/{project}/edits":        {audience: members},
	"GET /api/v1/projects/{project}/search":        {audience: members},
	"GET /api/v1/projects/{project}/results":       {audience: members},
	"GET /api/v1/projects/{project}/results.csv":   {audience: members},
	"GET /api/v1/projects/{project}/corpus-entity": {audience: members, query: "id=CORPUS_ENTITY"},
	"GET /api/v1/projects/{project}/scheme":        {audience: members},
	"GET /api/v1/projects/{project}/queue":         {audience: members},

	"GET /api/v1/projects/{project}/members":             {audience: adjudicators},
	"POST /api/v1/projects/{project}/members":            {audience: leads},
	"DELETE /api/v1/projects/{project}/members/{user}":   {audience: leads},
	"POST /api/v1/projects/{project}/invitations":        {audience: leads},
	"PUT /api/v1/projects/{project}/sharing":             {audience: leads},
	"GET /api/v1/projects/{project}/dashboard":           {audience: adjudicators},
	"GET /api/v1/projects/{project}/dashboard/agreement": {audience: adjudicators},
	"GET /api/v1/projects/{project}/assignments":         {audience: adjudicators},
	"POST /api/v1/projects/{project}/assignments":        {audience: leads},

	"PUT /api/v1/projects/{project}/scheme":              {audience: leads},
	"POST /api/v1/projects/{project}/imports":            {audience: leads},
	"GET /api/v1/projects/{project}/languages":           {audience: leads},
	"PUT /api/v1/projects/{project}/language":            {audience: leads},
	"PUT /api/v1/documents/{document}/language":          {audience: leads},
	"GET /api/v1/projects/{project}/models":              {audience: leads},
	"POST /api/v1/projects/{project}/models":             {audience: leads},
	"GET /api/v1/projects/{project}/models/{model}":      {audience: leads},
	"DELETE /api/v1/projects/{project}/models/{model}":   {audience: leads},
	"POST /api/v1/projects/{project}/models/{model}/use": {audience: leads},
	"POST /api/v1/projects/{project}/trainings":          {audience: leads},
	"GET /api/v1/projects/{project}/export":              {audience: leads, query: "to=corefud"},
	"POST /api/v1/projects/{project}/preannotations":     {audience: leads},
	"POST /api/v1/projects/{project}/prelinks":           {audience: leads},
	"GET /api/v1/jobs/{job}":                             {audience: leads},

	"GET /api/v1/projects/{project}/knowledge":               {audience: leads},
	"GET /api/v1/projects/{project}/knowledge/comparison":    {audience: leads, query: "first=FCC&second=agency"},
	"POST /api/v1/projects/{project}/knowledge/counts":       {audience: leads},
	"DELETE /api/v1/projects/{project}/knowledge/counts":     {audience: leads},
	"DELETE /api/v1/projects/{project}/knowledge/jobs/{job}": {audience: leads},
	"GET /api/v1/projects/{project}/corpus-entity/wikipedia": {audience: members, query: "id=CORPUS_ENTITY"},
	"POST /api/v1/knowledge":                                 {audience: administrators},
	"DELETE /api/v1/knowledge/wikipedia":                     {audience: administrators},
	"DELETE /api/v1/knowledge/patterns":                      {audience: administrators},

	"GET /api/v1/documents/{document}/text":            {audience: members},
	"GET /api/v1/documents/{document}/layer":           {audience: members},
	"GET /api/v1/documents/{document}/history":         {audience: members},
	"GET /api/v1/documents/{document}/comments":        {audience: members},
	"POST /api/v1/documents/{document}/comments":       {audience: members},
	"GET /api/v1/documents/{document}/links":           {audience: members},
	"DELETE /api/v1/documents/{document}/adjudication": {audience: adjudicators},
	"POST /api/v1/documents/{document}/trial":          {audience: adjudicators},
	"POST /api/v1/documents/{document}/suggestions":    {audience: members},
	"GET /api/v1/documents/{document}/candidates":      {audience: members},
	"GET /api/v1/documents/{document}/comparison":      {audience: members},
	"GET /api/v1/documents/{document}/events":          {audience: members},
	"POST /api/v1/documents/{document}/finish":         {audience: members},

	"GET /projects/{project}/relations":                      {audience: leads},
	"GET /projects/{project}/entity/relations":               {audience: members, query: "id=CORPUS_ENTITY"},
	"POST /projects/{project}/relations":                     {audience: leads},
	"POST /api/v1/projects/{project}/relation-suggestions":   {audience: leads},
	"POST /api/v1/documents/{document}/relation-suggestions": {audience: members},

	"DELETE /api/v1/documents/{document}/assignments/{user}":      {audience: leads},
	"POST /api/v1/documents/{document}/assignments/{user}/reopen": {audience: adjudicators}, // An annotator reopens only their own.
	"GET /api/v1/documents/{document}/adjudication":               {audience: adjudicators},
	"POST /api/v1/documents/{document}/adjudication":              {audience: adjudicators},
	"POST /api/v1/documents/{document}/adjudication/finish":       {audience: adjudicators},
}

// namedRoutes keys the router's routes as rules does. It lists the static files,
// which take any method, once.
func (s site) namedRoutes() map[string]route {
	named := map[string]route{}
	for _, r := range s.routes() {
		if r.pattern != "/static/*" || r.method == http.MethodGet {
			named[r.method+" "+r.pattern] = r
		}
	}
	return named
}

func TestEveryRouteAgainstEveryRole(t *testing.T) {
	t.Parallel()
	people := newTeam(t)
	s := people.administrator
	visitors := map[string]site{
		"signed out": s.with(nil), "outsider": people.outsider, "annotator": people.annotator,
		"adjudicator": people.adjudicator, "lead": people.lead, "administrator": s,
	}
	corpusEntity := people.annotator.linkTwoEntities()
	administrator := s.user()

	routes := s.namedRoutes()
	for name := range rules {
		if _, ok := routes[name]; !ok {
			t.Errorf("the route %q is gone; take its rule out", name)
		}
	}
	_, err := s.service.MakeRelease(t.Context(), 1, project.ReleasePlan{Name: "1", Formats: []string{"text"}}, func(int, int) {})
	s.check(err)
	// These end a release, a job and the sessions, which other routes need.
	last := []string{
		"DELETE /api/v1/projects/{project}/releases/{release}", "DELETE /api/v1/projects/{project}/jobs/{job}",
		"POST /projects/{project}/jobs/{job}/dismiss", "POST /sign-out",
	}
	for _, name := range slices.SortedFunc(maps.Keys(routes), func(a, b string) int {
		return cmp.Or(cmp.Compare(slices.Index(last, a), slices.Index(last, b)), cmp.Compare(a, b))
	}) {
		rule, ok := rules[name]
		if !ok {
			t.Errorf("the route %q has no rule that says who may use it", name)
			continue
		}
		rule.query = strings.ReplaceAll(rule.query, "CORPUS_ENTITY", corpusEntity)
		for who, visitor := range visitors {
			// One route deletes the project, and another discards its adjudication.
			_ = s.service.RestoreProject(t.Context(), administrator, 1)
			s.check(s.service.Adjudicate(t.Context(), administrator, 1, nil))
			if got, want := rule.outcome(rule.send(visitor, routes[name])), rule.wanted(who, name); got != want {
				t.Errorf("%s as %s: %s, want %s", name, who, got, want)
			}
		}
	}
}

func (r rule) send(visitor site, to route) reply {
	path := to.path() + "?" + r.query
	if r.json != "" {
		return visitor.send(to.method, path, r.json, "Content-Type", "application/json")
	}
	return visitor.send(to.method, path, "", "Content-Type", "application/x-www-form-urlencoded")
}

// outcome counts a refusal of the request's content as admitted, since only the
// handler behind the guard reads that.
func (r rule) outcome(got reply) string {
	toSignIn := strings.HasPrefix(got.Header().Get("Location"), "/sign-in")
	switch {
	case got.Code == r.status && (!toSignIn || got.session() != nil):
		return "admitted"
	case got.Code == http.StatusUnauthorized || toSignIn:
		return "sent to sign in"
	case got.Code == http.StatusForbidden:
		return "forbidden"
	case got.Code == http.StatusNotFound:
		return "told of no such thing"
	case got.Code >= http.StatusInternalServerError || got.Code == http.StatusMethodNotAllowed:
		return got.Result().Status
	}
	return "admitted"
}

func (r rule) wanted(who, route string) string {
	switch {
	case slices.Contains(r.audience, who):
		return "admitted"
	case who == "signed out":
		return "sent to sign in"
	case who == "outsider" && strings.Contains(route, "{"):
		return "told of no such thing"
	}
	return "forbidden"
}

// linkTwoEntities marks them in document 1, and returns their corpus entity.
func (s site) linkTwoEntities() string {
	s.Helper()
	s.postJSON(edits, addAda).want(http.StatusOK)
	s.postJSON(edits, `{"id":"second","document":1,"revision":1,"edits":[{"op":"add","mention":{"id":"m2","entity":"e2","span":[{"start":4,"end":9}]}}]}`).
		want(http.StatusOK)
	var entry project.Entry
	s.postJSON(edits, `{"id":"link","document":1,"decision":{"entity":"e1","same":true,"other":{"document":1,"entity":"e2"}}}`).
		want(http.StatusOK).decode(&entry)
	return string(entry.Change.CorpusEntities[0].After.ID)
}
