package search

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"referent/annotation"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, path, database string, lastChange int64) *Index {
	t.Helper()
	x, err := Open(path, database, lastChange)
	check(t, err)
	return x
}

func described(project, document int64) Document {
	return Document{Project: project, ID: document, Name: fmt.Sprint("text", document), Sources: []Source{{Layer: 1, Current: true}}}
}

// put indexes entities given as "id type subtype: mention, mention". A mention
// that starts with * is a name, and the head of any other is its last word.
func put(t *testing.T, x *Index, project, document int64, entities ...string) {
	t.Helper()
	var text annotation.Text
	var contents annotation.Contents
	for _, entity := range entities {
		heading, mentions, _ := strings.Cut(entity, ": ")
		fields := append(strings.Fields(heading), "", "")
		id := annotation.EntityID(fields[0])
		contents.Entities = append(contents.Entities, annotation.Entity{ID: id, Type: fields[1], Subtype: fields[2]})
		for mention := range strings.SplitSeq(mentions, ", ") {
			words, named := strings.CutPrefix(mention, "*")
			start := len(text)
			text = append(text, []rune(words)...)
			m := annotation.Mention{Level: annotation.Nominal, ID: annotation.MentionID(fmt.Sprint(start)), Entity: id, Span: annotation.Span{{Start: start, End: len(text)}}}
			if named {
				m.Level = annotation.Name
			} else {
				m.Head = annotation.Span{{Start: start + strings.LastIndex(words, " ") + 1, End: len(text)}}
			}
			contents.Mentions, text = append(contents.Mentions, m), append(text, '.', ' ')
		}
	}
	batch, d := x.NewBatch(), described(project, document)
	check(t, batch.Renew(d, text))
	check(t, batch.Put(document, d.Sources[0], text, contents))
	check(t, batch.Commit(x.Change()+1))
}

func find(t *testing.T, x *Index, q Query) string {
	t.Helper()
	if q.Project = 1; q.Limit == 0 {
		q.Limit = 20
	}
	keys, _, err := x.Search(t.Context(), q)
	check(t, err)
	var ids []string
	for _, key := range keys {
		ids = append(ids, string(key.Entity))
	}
	return strings.Join(ids, " ")
}

func TestSearch(t *testing.T) {
	x := open(t, filepath.Join(t.TempDir(), "index"), "db", 0)
	defer func() { check(t, x.Close()) }()
	put(t, x, 1, 1,
		"zola PER Individual: *Émile Zola, he, who, the writer",
		"muller PER Individual: *Mu\u0308ller's",
		"band PER Group: *The Who",
		"city GPE: *北京市", "athens GPE: *Αθήνα", "lodz GPE: *Łódź",
		"loan: a bank loan", "shore: the bank",
		"rbs ORG: *The Royal Bank of Scotland Group, *RBS, *NatWest Holdings, it, its, the troubled lender")
	put(t, x, 1, 2, "passing/1 PER Individual: *Émile Zola", "wall: the old harbour wall")
	put(t, x, 2, 3, "foreign PER Individual: *Émile Zola")

	for name, c := range map[string]struct {
		Query
		want string
	}{
		"case and accents":        {Query{Words: "EMILE"}, "zola passing/1"},
		"a combining accent":      {Query{Words: "e\u0301mile", NotIn: 2}, "zola"},
		"a possessive":            {Query{Words: "müller"}, "muller"},
		"a stroke":                {Query{Words: "lodz"}, "lodz"},
		"Greek":                   {Query{Words: "ΑΘΗΝΑ"}, "athens"},
		"Chinese":                 {Query{Words: "北京"}, "city"},
		"other Chinese":           {Query{Words: "南京"}, ""},
		"a pronoun":               {Query{Words: "he"}, "zola"},
		"a name before a pronoun": {Query{Words: "who"}, "band zola"},
		"name, head, other word":  {Query{Words: "bank"}, "rbs shore loan"},
		"the start of a name":     {Query{Words: "royal scot"}, "rbs"},
		"the start of a word":     {Query{Words: "old harb"}, "wall"},
		"a start only at the end": {Query{Words: "roy scotland"}, ""},
		"all words":               {Query{Words: "zola bank"}, ""},
		"any word":                {Query{Words: "Royal Mail", AnyWord: true}, "rbs"},
		"any word, in a head":     {Query{Words: "harbour loan", AnyWord: true}, "loan"},
		"a type, by mentions":     {Query{Type: "PER", Words: " "}, "zola band muller passing/1"},
		"a subtype":               {Query{Type: "PER", Subtype: "Group"}, "band"},
		"words and a type":        {Query{Words: "bank", Type: "ORG"}, "rbs"},
		"another document":        {Query{Words: "zola", NotIn: 1}, "passing/1"},
		"a page":                  {Query{Type: "PER", Offset: 1, Limit: 2}, "band muller"},
		"before the first page":   {Query{Type: "ORG", Offset: -5}, "rbs"},
		"query syntax":            {Query{Words: `+"zola*" -(`, NotIn: 2}, "zola"},
		"only punctuation":        {Query{Words: "*?"}, ""},
	} {
		if got := find(t, x, c.Query); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}

	put(t, x, 1, 1, "zola: *Zola")
	batch := x.NewBatch()
	check(t, batch.Describe(described(1, 2)))
	batch.Remove(Key{2, 1, "wall"})
	check(t, batch.Commit(9))
	if got := find(t, x, Query{}); got != "zola passing/1" {
		t.Errorf("after replacing a document and removing an entity: %q", got)
	}
}

func TestOpenKeepsOnlyASoundIndexOfItsDatabase(t *testing.T) {
	damage := func(suffix string, change func([]byte) []byte) func(string) error {
		return func(path string) error {
			return filepath.WalkDir(path, func(file string, _ fs.DirEntry, err error) error {
				if err != nil || !strings.HasSuffix(file, suffix) {
					return err
				}
				data, err := os.ReadFile(file)
				return errors.Join(err, os.WriteFile(file, change(data), 0o600))
			})
		}
	}
	untouched := func(string) error { return nil }
	garbage := func(data []byte) []byte { return []byte(strings.Repeat("x", len(data))) }
	halved := func(data []byte) []byte { return data[:len(data)/2] }
	emptied := func([]byte) []byte { return nil }
	for name, c := range map[string]struct {
		harm       func(string) error
		database   string
		lastChange int64
		kept       bool
	}{
		"sound":               {untouched, "db", 5, true},
		"of another database": {untouched, "other", 5, false},
		"ahead":               {untouched, "db", 0, false},
		"deleted":             {os.RemoveAll, "db", 5, false},
		"garbled settings":    {damage(".json", garbage), "db", 5, false},
		"garbled root":        {damage(".bolt", garbage), "db", 5, false},
		"empty root":          {damage(".bolt", emptied), "db", 5, false},
		"cut root":            {damage(".bolt", func(data []byte) []byte { return data[:2*os.Getpagesize()] }), "db", 5, false},
		"garbled segment":     {damage(".zap", garbage), "db", 5, false},
		"empty segment":       {damage(".zap", emptied), "db", 5, false},
		"cut segment":         {damage(".zap", halved), "db", 5, false},
		"zeroed segment":      {damage(".zap", func(data []byte) []byte { clear(data[:len(data)/2]); return data }), "db", 5, false},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "index")
			x := open(t, path, "db", 0)
			put(t, x, 1, 1, "zola: *Zola")
			check(t, x.Close())
			check(t, c.harm(path))

			x = open(t, path, c.database, c.lastChange)
			defer func() { check(t, x.Close()) }()
			if found := find(t, x, Query{Words: "zola"}) != ""; found != c.kept || (x.Change() == 1) != c.kept {
				t.Errorf("found is %t at change %d", found, x.Change())
			}
			if _, err := Open(path, "other", 0); !errors.Is(err, errInUse) {
				t.Errorf("a second opening gave %v", err)
			}
		})
	}
}
