package project

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/store"
)

// busyProject has an adjudication, a blind review and a release under way. It
// also returns an edit and a decision on links that can be taken back.
func busyProject(t *testing.T) (d dispute, edit, decision Entry) {
	d = newDispute(t)
	lead := d.as(must(d.Users(t.Context()))[0])
	edit = d.anna.edit(d.add("two", quarrel), remove("b2"))
	check(d.AddComment(t.Context(), d.bram.user, d.document, Comment{ID: "c", Mention: "a2", Text: "Which?"}))
	at := lead.lone("p Pia", "q Pia", "r Ro", "s Ro", "t Ro", "x Xi", "y Xie")
	lead.prelink()
	decision = lead.say(at["p"].Document, Decision{Entity: "p", CorpusEntity: lead.corpusEntity(at["p"].Document, "p"), Same: false})
	lead.hint(at["x"], at["y"], 1)
	check(d.SetBlind(t.Context(), d.project, Blind{Share: 100, Reviewers: 2}))
	d.anna.judge(d.anna.next(MissedLinks), true)
	d.anna.divide(d.anna.next(SuggestedLinks))
	must(d.MakeRelease(t.Context(), d.project, ReleasePlan{Name: "1", Formats: []string{"apf"}, Test: 50}, quietly))
	return d, edit, decision
}

func (f *fixture) archive() []byte {
	var whole bytes.Buffer
	check(f.WriteArchive(f.Context(), f.project, &whole))
	return whole.Bytes()
}

func (f *fixture) account(name string) *fixture {
	return f.as(read(f, func(tx *store.Tx) (User, error) { return tx.UserNamed(name) }))
}

func TestAProjectMovesWholeAndWorkGoesOn(t *testing.T) {
	t.Parallel()
	here, edit, decision := busyProject(t)
	// The other server has the same ids in use for other things.
	there, _, _ := busyProject(t)
	there.addUser("zed")
	moved := *there.account("ada")
	arrived := must(moved.ReadArchive(t.Context(), moved.user, "a.zip", bytes.NewReader(here.archive()), Arrival{Name: "Moved", SamePeople: true}))
	moved.project = arrived.Project.ID
	same(t, "new accounts", arrived.Accounts, []string{})
	untouched := there.account("ada").links()

	// Each step is done on both servers, and must look the same on both.
	goOn := func(lead *fixture) (seen []any) {
		one, two := lead.named("one").ID, lead.named("two").ID
		anna, bram, jude := lead.account("anna"), lead.account("bram"), lead.account("jude")
		look := func() {
			comments := must(lead.Comments(t.Context(), lead.user, one))
			seen = append(seen, lead.links(), lead.roles(), lead.agreement().Figures, lead.export("mmax2"), lead.zipOf("1"), anna.timeline(two),
				dispute{fixture: jude, document: one}.topics(), comments[0].Text)
		}
		look()
		anna.undo(edit)
		lead.undo(decision)
		bram.judge(bram.next(MissedLinks), false)
		seen = append(seen, asks(anna.next(MissedLinks)), asks(jude.next(DisputedLinks)))
		for item := bram.next(SuggestedLinks); item != nil; item = bram.next(SuggestedLinks) {
			bram.divide(item)
		}
		look()
		_, card := lead.release(ReleasePlan{Dev: 100})
		return append(seen, card.Counts, len(lead.start().search(Query{Words: "Ro"}).Cards))
	}
	want, got := goOn(here.account("ada")), goOn(&moved)
	for i := range want {
		same(t, fmt.Sprint("sight ", i), got[i], want[i])
	}
	same(t, "the other project", there.account("ada").links(), untouched)
}

func TestAnArchiveGivesNoRightsToANamesake(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	anna := f.member("anna", Annotator)
	f.add("one", quarrel)
	read := func(user User, how Arrival) (Arrived, error) {
		return f.ReadArchive(t.Context(), user, "a.zip", bytes.NewReader(f.archive()), how)
	}
	refused(t, errorOf(read(anna.user, Arrival{Name: "Copy"})), "administrators")
	refused(t, errorOf(read(f.user, Arrival{})), "already a project")
	arrived := must(read(f.user, Arrival{Name: "Copy"}))
	wantError(t, "her way in", errorOf(f.Authorize(t.Context(), anna.user, Scope{Project: arrived.Project.ID}, Annotator)), ErrNotFound)
	for _, name := range arrived.Accounts {
		same(t, "whether "+name+" administers", f.account(name).user.Admin, false)
	}
	same(t, "new accounts", len(arrived.Accounts), 2)

	empty := openService(t, t.TempDir())
	refused(t, errorOf(empty.ReadArchive(t.Context(), Operator, "a.zip", bytes.NewReader(f.archive()), Arrival{})), "no account yet")
}

// repacked changes each file of a zip, and leaves out those that get no name.
func repacked(data []byte, change func(name, content string) (string, string)) []byte {
	var whole bytes.Buffer
	from, to := must(zip.NewReader(bytes.NewReader(data), int64(len(data)))), zip.NewWriter(&whole)
	for _, entry := range from.File {
		if name, content := change(entry.Name, string(must(fs.ReadFile(from, entry.Name)))); name != "" {
			must(must(to.Create(name)).Write([]byte(content)))
		}
	}
	check(to.Close())
	return whole.Bytes()
}

func TestABadArchiveStoresNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.edit(f.add("one", quarrel), annotation.Edit{Op: annotation.OpRemove, Mentions: []annotation.MentionID{"b2"}})
	whole := f.archive()
	replaced := func(file, old, text string) []byte {
		return repacked(whole, func(name, content string) (string, string) {
			if name == file {
				content = strings.Replace(content, old, text, 1)
			}
			return name, content
		})
	}
	read := func(data []byte) (Arrived, error) {
		return f.ReadArchive(t.Context(), f.user, "a.zip", bytes.NewReader(data), Arrival{Name: "Copy"})
	}
	for cause, data := range map[string][]byte{
		"a.zip is not a zip, or is cut short": whole[:len(whole)/2],
		"not a project's archive":             repacked(whole, func(name, content string) (string, string) { return name + ".txt", content }),
		"a newer Referent":                    replaced("referent-project.json", `"schema":`, `"schema":9`),
		"mentions.jsonl:2":                    replaced("mentions.jsonl", "\n[", "\n[1,"),
		`no column "id; DROP"`:                replaced("layers.jsonl", `"id"`, `"id; DROP"`),
	} {
		refused(t, errorOf(read(data)), cause)
	}
	same(t, "projects, accounts and uploads", []int{len(must(f.Projects(t.Context(), f.user))), len(must(f.Users(t.Context()))), f.uploadsLeft()}, []int{1, 1, 0})

	unpackedOnWindows := repacked(whole, func(name, content string) (string, string) {
		return "Project/" + name, strings.ReplaceAll(content, "\n", "\r\n")
	})
	same(t, "documents", must(read(unpackedOnWindows)).Documents, 1)
}
