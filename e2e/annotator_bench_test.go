package e2e

import (
	"cmp"
	"path/filepath"
	"slices"
	"testing"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/testenv"
)

// BenchmarkAnnotator counts the keys that turn suggestions into gold, in the
// first GUM dev document of each of the first five genres, both by name.
func BenchmarkAnnotator(b *testing.B) {
	s, page := start(b)
	var total keyCount
	for b.Loop() {
		total = keyCount{}
		for _, genre := range []string{"academic", "bio", "conversation", "court", "essay"} {
			paths, err := filepath.Glob(filepath.Join(testenv.Shared(b, "data/gum/dev/dep"), "GUM_"+genre+"_*"))
			check(b, err)
			items, err := catalog.ReadAll(paths[0])
			check(b, err)
			d := s.importOne(wordsAlone(items[0].Document), annotation.Contents{})
			check(b, differs("the text", d.text, items[0].Document.Text))
			d.corpus.preannotate()
			page.open(d)
			count := correct(page, d, items[0])
			check(b, differs("the chains", chainSpans(d.layer()), chainSpans(items[0].Layer)))
			check(b, differs("the open suggestions", d.corpus.documents("")[0].Open, 0))
			b.Logf("%s: %.2f keys a right span, %.2f a gold mention", items[0].Document.Name, count.perRightSpan(), count.perGoldMention())
			total.add(count)
		}
	}
	for kind, name := range taskNames {
		b.Logf("%s: %d cases, %d keys %v", name, total[kind].cases, total[kind].all(), total[kind].keys)
	}
	reportOnly(b, map[string]float64{"keys/right-span": total.perRightSpan(), "keys/gold-mention": total.perGoldMention()})
}

// wordsAlone leaves out the gold tags and trees, which the resolver must not see.
func wordsAlone(gold *annotation.Document) *annotation.Document {
	doc := *gold
	doc.Source, doc.Tokens = annotation.Source{}, nil
	for _, token := range gold.Tokens {
		doc.Tokens = append(doc.Tokens, annotation.Token{Range: token.Range, Form: token.Form, Elided: token.Elided})
	}
	return &doc
}

func chainSpans(layer *annotation.Layer) (chains [][]annotation.Span) {
	for _, entity := range layer.Entities() {
		var spans []annotation.Span
		for _, m := range layer.Members(entity.ID) {
			spans = append(spans, m.Span)
		}
		chains = append(chains, spans)
	}
	return chains
}

type taskKind int

const (
	rightSpan taskKind = iota
	wrongEdges
	missedMention
	noMention
)

var taskNames = [...]string{"right span", "wrong edges", "missed", "no mention"}

// task is a suggestion, a gold mention, or the two together.
type task struct {
	kind            taskKind
	suggested, gold *annotation.Mention
}

func (t task) place() annotation.Span { return cmp.Or(t.suggested, t.gold).Span }

// tasksFor pairs gold mentions with suggestions, the closest first, and lists the work in text order.
func tasksFor(suggestions []*annotation.Mention, gold format.Item, words wordGrid) (tasks []task) {
	// Past this many keys it is quicker to delete a suggestion and mark the words anew.
	const longestRepair = 6
	left := gold.Layer.Mentions()
	for distance := range longestRepair + 1 {
		left = slices.DeleteFunc(left, func(g *annotation.Mention) bool {
			i := slices.IndexFunc(suggestions, func(s *annotation.Mention) bool {
				from, to := s.Span.Extent(), g.Span.Extent()
				return from.Overlaps(to) && len(words.edgeKeys(from, to)) == distance
			})
			if i < 0 {
				return false
			}
			kind := wrongEdges
			if distance == 0 {
				kind = rightSpan
			}
			tasks = append(tasks, task{kind, suggestions[i], g})
			suggestions = slices.Delete(suggestions, i, i+1)
			return true
		})
	}
	for _, g := range left {
		tasks = append(tasks, task{kind: missedMention, gold: g})
	}
	for _, s := range suggestions {
		tasks = append(tasks, task{kind: noMention, suggested: s})
	}
	slices.SortStableFunc(tasks, func(a, b task) int { return a.place().Compare(b.place()) })
	return tasks
}

type keyCount [len(taskNames)]taskCount

type taskCount struct {
	cases int
	// keys are counted by their purpose.
	keys map[string]int
}

func (t *taskCount) press(purpose string, keys int) {
	if t.keys == nil {
		t.keys = map[string]int{}
	}
	t.keys[purpose] += keys
}

func (t *taskCount) all() (sum int) {
	for _, keys := range t.keys {
		sum += keys
	}
	return sum
}

func (c *keyCount) add(other keyCount) {
	for kind, count := range other {
		c[kind].cases += count.cases
		for purpose, keys := range count.keys {
			c[kind].press(purpose, keys)
		}
	}
}

func (c *keyCount) perRightSpan() float64 {
	return float64(c[rightSpan].all()) / float64(c[rightSpan].cases)
}

func (c *keyCount) perGoldMention() float64 {
	keys, mentions := 0, -c[noMention].cases
	for _, count := range c {
		keys, mentions = keys+count.all(), mentions+count.cases
	}
	return float64(keys) / float64(mentions)
}
