package project

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/store"
)

const chineseNews = "北京大学校长王明访问了上海。他说，学校要在上海建立研究所。"

func TestWhereADocumentsLanguageComesFrom(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	refused(t, f.SetLanguage(ctx, f.project, "Klingonese"), "no language")
	check(f.SetLanguage(ctx, f.project, "chinese"))
	imported := f.importFS(files{
		"plain.txt": chineseNews, "wrong.txt": report, "declared.html": `<html lang="EN-gb"><p>` + report,
	}.fs())
	same(t, "languages", []string{f.named("plain").Language, f.named("declared").Language}, []string{"zh", "en-GB"})
	same(t, "warnings", imported.Warnings, []string{
		`wrong.txt: the document "wrong" may need another language: its text is in the Latin script, but its language is Chinese`,
	})
	result := f.preannotate()
	same(t, "pre-annotated", []any{result.Documents, result.Warnings}, []any{2, []string{
		"wrong: skipped: its text is in the Latin script, but its language is Chinese; correct the document's language",
	}})
	same(t, "models", must(f.Languages(ctx, f.project)), []LanguageUse{{"zh", 2, "chinese"}, {"en-GB", 1, "general"}})

	plain := f.named("plain").ID
	layer := f.working(plain)
	he := layer.Mentions()[slices.Index(f.suggested(plain), "他")]
	first := must(f.Candidates(ctx, f.user, At{Document: plain}, he.ID, 3))[0]
	same(t, "the first candidate", layer.Names(annotation.Text(chineseNews), first.Entity), []string{"王明"})
}

func TestCorrectingALanguageCutsOurOwnWordsAgain(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t).start(), t.Context()
	own := f.add("own", "[王明|a PER]"+chineseNews)
	f.importFS(files{"given.conllu": "1\t北\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n2\t京\t_\t_\t_\t_\t_\t_\t_\t_\n\n"}.fs())
	before := must(f.Text(ctx, own))

	job := f.await(must(f.QueueLanguageChange(ctx, f.project, "en", "zh")), ended)
	after := must(f.Text(ctx, own))
	if len(after.Tokens) >= len(before.Tokens) || f.named("own").Tokens != len(after.Tokens)/2 {
		t.Errorf("the tokens went from %v to %v", before.Tokens, after.Tokens)
	}
	same(t, "outcome and mentions", []any{job.Outcome.Summary, f.suggested(own)}, []any{"Changed the language of 1 document.", []string{"王明"}})
	same(t, "a file's own words", must(f.CorrectLanguage(ctx, f.named("given").ID, "zh")), Corrected{Language: "zh"})
	same(t, "a doubtful change", must(f.CorrectLanguage(ctx, own, "de")), Corrected{"de", true, "own: its text is in the Chinese script, but its language is German"})
}

func (f *fixture) trainAndUse(training Training) Model {
	job := f.await(must(f.QueueTraining(f.Context(), f.project, training)), ended)
	same(f, "the job", []any{job.State, job.Outcome.Errors}, []any{store.Done, nil})
	trained := must(f.Models(f.Context(), f.project))[0]
	check(f.UseModel(f.Context(), f.project, trained.ID))
	return trained
}

func TestEachLanguageTrainsAndUsesItsOwnModel(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t).inNewProject("ace2005").start(), t.Context()
	check(f.SetLanguage(ctx, f.project, "zh"))
	f.importFS(os.DirFS("../resolver/testdata/chinese/train"))
	addGerman := func(name, marked string) int64 {
		item := story(name, marked)
		item.Document.Language = "de"
		return f.addItem(item)
	}
	for i, boat := range []string{"Boot", "Schiff", "Kanu", "Floß"} {
		addGerman(boat, strings.Repeat(fmt.Sprintf("Gestern sank [das %s|b VEH]. Heute hebt man [es|b] wieder. ", boat), 1+i))
	}
	german := addGerman("neu", "Gestern sank das Wrack. Heute hebt man es wieder.")
	f.importFS(files{"new.txt": "海事局昨天找到了一艘渔船，并把这艘渔船拖回厦门。"}.fs())
	same(t, "skipped before training", len(f.preannotate(german).Warnings), 1)

	chinese, deutsch := f.trainAndUse(Training{Recipe: "ranker"}), f.trainAndUse(Training{Recipe: "ranker", Language: "de"})
	same(t, "languages and rivals", []any{chinese.Languages, chinese.Trial.Rival, deutsch.Languages, deutsch.Trial.Rival}, []any{[]string{"zh"}, "chinese", []string{"de"}, ""})
	same(t, "models", must(f.Languages(ctx, f.project)), []LanguageUse{{"zh", 9, chinese.Name}, {"de", 5, deutsch.Name}})
	f.preannotate()
	same(t, "German suggestions", f.suggested(german), []string{"das Wrack", "es"})
	if got := f.suggested(f.named("new").ID); !slices.Contains(got, "这艘渔船") {
		t.Errorf("the Chinese suggestions are %q", got)
	}
}

func TestChineseNamesAreLinkedAcrossALineBreak(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for name, marked := range map[string]string{"one": "[远洋集\n团|a ORG]赔款。", "two": "[远洋集团|a ORG]买船。", "three": "[远洋|b ORG]买船。"} {
		item := story(name, marked)
		contents := item.Layer.Contents()
		contents.Mentions[0].Level = annotation.Name
		item.Layer = must(annotation.NewLayer(len(item.Document.Text), contents))
		f.addItem(item)
	}
	f.prelink()
	f.wantLinks("after pre-linking", "a? a?")
}
