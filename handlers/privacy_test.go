package handlers_test

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"referent/internal/project"
)

// These are in one annotator's layer and nowhere else. No request of a snoop
// holds one, since answers may repeat what was asked.
const (
	secretName      = "Zanzibar"
	secretAttribute = "Quixotic"
	secretComment   = "Xylophone"
	secretMention   = "mention-of-hers"
	secretEntity    = "entity-of-hers"
	// secretFlag is the only flagged word, as the list of flags shows it.
	secretFlag = ">story</mark>"
)

var secrets = []string{secretName, secretAttribute, secretComment, secretMention, secretEntity, secretFlag}

// plant puts the secrets in the visitor's layer of document 1, and links an
// entity of document 2 to the one that has them. It returns their corpus entity.
func (s site) plant() string {
	s.Helper()
	s.postJSON(edits, fmt.Sprintf(`{"id":"planted","document":1,"edits":[
		{"op":"add","mention":{"id":%[1]q,"entity":%[2]q,"span":[{"start":10,"end":15}],"attributes":{"note":%[3]q}}},
		{"op":"add","mention":{"id":"flagged","entity":"f","span":[{"start":16,"end":21}],"doubtful":true}},
		{"op":"describe-entity","entity":%[2]q,"values":{"name":%[4]q,"attributes":{"note":%[3]q}}}]}`,
		secretMention, secretEntity, secretAttribute, secretName)).want(http.StatusOK)
	s.postJSON("/api/v1/documents/1/comments", fmt.Sprintf(`{"id":"c","mention":%q,"text":%q}`, secretMention, secretComment)).want(http.StatusOK)
	s.postJSON(edits, `{"id":"elsewhere","document":2,"edits":[{"op":"add","mention":{"id":"m","entity":"e","span":[{"start":0,"end":3}]}}]}`).want(http.StatusOK)
	var entry project.Entry
	s.postJSON(edits, fmt.Sprintf(`{"id":"linked","document":2,"decision":{"entity":"e","same":true,"other":{"document":1,"entity":%q}}}`, secretEntity)).
		want(http.StatusOK).decode(&entry)
	corpusEntity := string(entry.Change.CorpusEntities[0].After.ID)
	for _, same := range []bool{false, true} {
		s.postJSON(edits, fmt.Sprintf(`{"id":"said-%t","document":1,"decision":{"entity":%q,"same":%[1]t,"corpusEntity":%[3]q}}`, same, secretEntity, corpusEntity)).
			want(http.StatusOK)
	}
	return corpusEntity
}

// snoop is an annotator of project 1 who asks for everything. They lead project 2.
type snoop struct {
	site
	corpusEntity string
	// found has the first request that showed each secret.
	found map[string]string
}

func (s snoop) read(where, content string) {
	for _, secret := range secrets {
		if s.found[secret] == "" && strings.Contains(content, secret) {
			s.found[secret] = where
		}
	}
}

func (s snoop) inspect(got reply) {
	s.Helper()
	if got.Code >= http.StatusInternalServerError {
		s.Errorf("%s: the status is %d", got.request, got.Code)
	}
	s.read(got.request, fmt.Sprint(got.Header(), got.Body))
	if got.Header().Get("Content-Type") != "application/zip" {
		return
	}
	archive, err := zip.NewReader(bytes.NewReader(got.Body.Bytes()), int64(got.Body.Len()))
	s.check(err)
	for _, file := range archive.File {
		opened, err := file.Open()
		s.check(err)
		content, err := io.ReadAll(opened)
		s.check(err)
		s.read(got.request, string(content))
	}
}

// layerNames has every layer of both documents, and one that does not exist.
func layerNames() []string {
	return []string{"", "adjudicated", "1", "2", "3", "4", "5", "6", "7"}
}

// sweep returns where it found each secret.
func (s snoop) sweep() map[string]string {
	s.Helper()
	s.found = map[string]string{}
	common := "?to=mmax2&mention=m1&id=" + s.corpusEntity
	for _, route := range s.namedRoutes() {
		if route.method != http.MethodGet {
			continue
		}
		paths, queries := []string{route.path()}, []string{""}
		if strings.Contains(route.pattern, "{project}") {
			paths = append(paths, strings.Replace(route.path(), "/projects/1", "/projects/2", 1))
			queries = append(queries, "&q=zanzi&label=zanzi", "&q=wrote&any=true", "&name=wrote", "&q=annotator:*+or+*&view=mentions", "&view=corpus-entities")
		}
		if strings.Contains(route.pattern, "{document}") {
			queries = nil
			for _, layer := range layerNames() {
				queries = append(queries, "&against="+layer+"&layer="+layer, "&against="+layer, "&revision=1&layer="+layer)
			}
		}
		for _, path := range paths {
			for _, query := range queries {
				s.inspect(s.get(path + common + query))
			}
		}
	}
	s.submitAll()
	return s.found
}

// submitAll sends what must be refused, or must change nothing.
func (s snoop) submitAll() {
	s.Helper()
	for _, path := range []string{edits, "/api/v1/projects/2/edits"} {
		s.inspect(s.postJSON(path, `{"id":"planted","document":1,"restore":0}`))
		for _, layer := range []string{"", `"layer":"adjudicated",`, `"layer":"3",`} {
			for _, action := range []string{`"revert":"planted"`, `"revert":"linked"`, `"restore":99`, `"answers":[{"question":"q","option":"stands"}]`} {
				got := s.postJSON(path, fmt.Sprintf(`{"id":%q,"document":1,%s%s}`, rand.Text(), layer, action))
				if s.inspect(got); got.Code == http.StatusOK {
					s.Errorf("%s took %s%s", path, layer, action)
				}
			}
		}
	}
	for _, layer := range layerNames() {
		s.inspect(s.postForm("/projects/1/entity?id="+s.corpusEntity, url.Values{"action": {"confirm"}, "document": {"1"}, "layer": {layer}, "entity": {"none"}}))
	}
	for _, page := range []string{"/projects/1/flags", "/projects/2/flags"} {
		s.inspect(s.postForm(page, url.Values{"id": {"reply"}, "document": {"1"}, "mention": {"m1"}, "text": {"Well?"}, "owner": {"5"}}))
	}
	s.inspect(s.postForm("/projects/2/assignments", url.Values{"action": {"unassign 1 5"}}).want(http.StatusNotFound))
}

func (s snoop) wantNothing(when string) {
	s.Helper()
	for secret, where := range s.sweep() {
		s.Errorf("%s, %s shows %s", when, where, secret)
	}
	var hits project.Hits
	s.get("/api/v1/projects/1/search?q=" + secretName).want(http.StatusOK).decode(&hits)
	if hits.Total != 0 {
		s.Errorf("%s, a search counts %d entities of that name", when, hits.Total)
	}
}

func newSnoop(people team, name string) snoop {
	s := people.administrator.member(1, name, project.Annotator)
	s.check(s.service.SetRole(s.Context(), 2, name, project.Lead))
	return snoop{site: s, found: map[string]string{}}
}

func TestAnAnnotatorsLayerShowsToAnotherOnlyOnceShared(t *testing.T) {
	t.Parallel()
	people := newTeam(t)
	lead := people.lead
	lead.await(lead.upload("/api/v1/projects/1/imports", "other.txt"))
	bram, newcomer := newSnoop(people, "bram"), newSnoop(people, "newcomer")
	bram.corpusEntity = people.annotator.plant()
	newcomer.corpusEntity = bram.corpusEntity
	bram.wantNothing("while hers is the current layer")

	bram.postJSON(edits, `{"id":"his","document":1,"edits":[{"op":"add","mention":{"id":"m1","entity":"e1","span":[{"start":10,"end":15}]}}]}`).want(http.StatusOK)
	bram.get("/api/v1/documents/1/links").want(http.StatusOK, bram.corpusEntity)
	bram.wantNothing("with a layer of his own")

	var hers project.WorkingLayer
	people.annotator.get("/api/v1/documents/1/layer").decode(&hers)
	lead.postJSON("/api/v1/documents/1/adjudication", fmt.Sprintf(`{"layers":[%d]}`, hers.Desk.Layer.ID)).want(http.StatusOK)
	lead.postJSON("/api/v1/documents/1/adjudication/finish", "").want(http.StatusOK)
	lead.get("/api/v1/documents/1/layer?layer=adjudicated").want(http.StatusOK, secretName)
	bram.wantNothing("once it is adjudicated")

	lead.postJSON("/api/v1/projects/1/assignments", fmt.Sprintf(`{"documents":[1],"users":[%d],"practice":true}`, newcomer.user().ID)).want(http.StatusOK)
	lead.postForm("/projects/1/team", url.Values{"action": {"open"}}).wantRedirect("/projects/1/team")
	newcomer.wantNothing("in a practice task, even with sharing")

	found := bram.sweep()
	for _, secret := range secrets {
		if found[secret] == "" {
			t.Errorf("with sharing, nothing shows %s", secret)
		}
	}
}

// hear reads a socket up to the event that has some words.
func (s snoop) hear(socket *websocket.Conn, until string) {
	s.Helper()
	s.check(socket.SetReadDeadline(time.Now().Add(time.Minute)))
	for {
		_, message, err := socket.ReadMessage()
		s.check(err)
		if s.read("the socket", string(message)); strings.Contains(string(message), until) {
			return
		}
	}
}

func TestASocketCarriesOnlyItsUsersLayer(t *testing.T) {
	t.Parallel()
	people := newTeam(t)
	anna, bram := people.annotator, newSnoop(people, "bram")
	people.lead.await(people.lead.upload("/api/v1/projects/1/imports", "other.txt"))
	his, _ := bram.dial("", "")
	hers, _ := anna.dial("", "")
	other, _ := anna.dial("", "")
	herself := snoop{site: anna, found: map[string]string{}}

	anna.check(hers.WriteJSON(map[string]string{"mention": secretMention}))
	herself.hear(other, secretMention)
	corpusEntity := anna.plant()
	herself.hear(other, secretName)
	// Her link leads to this mention too, and he confirms it.
	bram.postJSON(edits, `{"id":"his","document":1,"edits":[{"op":"add","mention":{"id":"m1","entity":"e1","span":[{"start":10,"end":15}]}}]}`).want(http.StatusOK)
	bram.postJSON(edits, fmt.Sprintf(`{"id":"seconded","document":1,"decision":{"entity":"e1","same":true,"corpusEntity":%q}}`, corpusEntity)).want(http.StatusOK)
	bram.hear(his, "seconded")
	for secret := range bram.found {
		t.Errorf("his socket shows %s", secret)
	}

	var desk project.WorkingLayer
	anna.get("/api/v1/documents/1/layer").decode(&desk)
	layer := fmt.Sprint(desk.Desk.Layer.ID)
	var statuses []int
	for _, open := range []bool{false, true} {
		bram.check(bram.service.SetOpenLayers(t.Context(), 1, open))
		_, status := bram.dial("", layer)
		statuses = append(statuses, status)
	}
	if !slices.Equal(statuses, []int{http.StatusForbidden, http.StatusSwitchingProtocols}) {
		t.Errorf("a socket on her layer gets %v without and with sharing", statuses)
	}
	// Closing ends the reading. Only the deadline would, if the socket stayed.
	var err error
	for err == nil {
		_, _, err = his.ReadMessage()
	}
	if !websocket.IsCloseError(err, websocket.CloseAbnormalClosure) {
		t.Errorf("after a change of sharing, his socket gives %v", err)
	}
}
