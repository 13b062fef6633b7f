package autolink

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/score"
)

var markup = regexp.MustCompile(`\[(\S+) ([^\]]+)\]|\S+`)

// document reads text in which "[PER1 Bill Clinton]" is a mention of the entity
// PER1, of type PER. It is a name unless it starts in lower case.
func document(t testing.TB, text string, relations ...annotation.Relation) *Reading {
	t.Helper()
	doc, contents, known := &annotation.Document{}, annotation.Contents{Relations: relations}, map[string]bool{}
	for _, part := range markup.FindAllStringSubmatch(text, -1) {
		start, words := len(doc.Text), part[0]
		if part[1] != "" {
			words = part[2]
		}
		for word := range strings.FieldsSeq(words) {
			doc.Tokens = append(doc.Tokens, annotation.Token{Range: annotation.Range{Start: len(doc.Text), End: len(doc.Text) + len([]rune(word))}})
			doc.Text = append(doc.Text, []rune(word+" ")...)
		}
		if part[1] == "" {
			continue
		}
		m := annotation.Mention{
			ID: annotation.MentionID(fmt.Sprint("m", len(contents.Mentions)+1)), Entity: annotation.EntityID(part[1]),
			Span: annotation.Span{{Start: start, End: len(doc.Text) - 1}}, Level: annotation.Name,
		}
		if unicode.IsLower(doc.Text[start]) {
			m.Level = annotation.Nominal
		}
		if contents.Mentions = append(contents.Mentions, m); !known[part[1]] {
			known[part[1]], contents.Entities = true, append(contents.Entities, annotation.Entity{ID: m.Entity, Type: strings.TrimRight(part[1], "0123456789")})
		}
	}
	doc.Sentences = []annotation.Sentence{{To: len(doc.Tokens)}}
	layer, err := annotation.NewLayer(len(doc.Text), contents)
	if err != nil {
		t.Fatal(err)
	}
	return Read(doc, layer)
}

func corpusOf(t testing.TB, texts ...string) *Corpus {
	t.Helper()
	c := new(Corpus)
	for _, text := range texts {
		c.Add(document(t, text))
	}
	return c
}

// news returns a made-up corpus, and the true corpus entity of each entity with a name.
func news(seed uint64, stories int) (*Corpus, []annotation.CorpusEntityID) {
	c := new(Corpus)
	var truth []annotation.CorpusEntityID
	for story := range annotationtest.News(seed, stories) {
		c.Add(Read(story.Document, story.Layer))
		for _, e := range c.Entities[len(truth):] {
			var id annotation.CorpusEntityID
			if identity, found := story.Identity[e.ID]; found {
				id = annotation.CorpusEntityID(fmt.Sprint(identity))
			}
			truth = append(truth, id)
		}
	}
	return c, truth
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// shown writes each group as its members' first names, or head words.
func shown(c *Corpus, groups []Group) (lines []string) {
	for _, group := range groups {
		var names []string
		for _, i := range group.Members {
			names = append(names, append(c.Entities[i].Names, c.traits[i].head)[0])
		}
		lines = append(lines, strings.Join(names, " = "))
	}
	return lines
}

func bCubed(truth []annotation.CorpusEntityID, groups []Group) float64 {
	key, response, numbers := make([]int, len(truth)), make([]int, len(truth)), map[annotation.CorpusEntityID]int{"": -1}
	for i, id := range truth {
		if _, seen := numbers[id]; !seen {
			numbers[id] = i
		}
		key[i], response[i] = numbers[id], i
	}
	for _, group := range groups {
		for _, i := range group.Members {
			response[i] = group.Members[0]
		}
	}
	for i, number := range key {
		if number < 0 {
			response[i] = -1
		}
	}
	return score.CountPartitions(key, response).Result().BCubed.F1
}
