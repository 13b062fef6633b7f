package autolink

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"referent/annotation"
	"referent/internal/cluster"
	"referent/internal/evidence"
	"referent/internal/firstorder"
	"referent/internal/knowledge"
)

// task is some entities of a corpus, numbered from 0 as items and ready to compare.
type task struct {
	corpus   *Corpus
	items    []item
	contexts *evidence.Contexts
	// longer counts, for the core of a name, the names in the corpus that it could be short for.
	longer map[string]int
}

type item struct {
	*Entity
	*traits
	position int
	// kind is its type, in ACE's terms if it has one there.
	kind string
	// names start with the telling ones.
	names, telling []*name
	// noun is what is known of its head word, if it has one.
	noun *knowledge.Term
}

func named(e *Entity) bool { return len(e.Names) > 0 }

// newTask takes the entities at the positions that are chosen.
func newTask(ctx context.Context, c *Corpus, chosen func(position int) bool) (*task, error) {
	if len(c.Entities) != len(c.traits) {
		return nil, errors.New("the corpus has entities that did not come from Add")
	}
	t := &task{corpus: c, longer: map[string]int{}}
	dictionary, counted := newDictionary(c.Knowledge), map[string]bool{}
	var contexts []evidence.Item
	for position := range c.Entities {
		e := &c.Entities[position]
		it := item{Entity: e, traits: c.traits[position], position: position, kind: cmp.Or(annotation.ACEType(e.Type), strings.ToLower(e.Type))}
		names, telling := dictionary.namesOf(e.Names, it.prefix, c.languages[e.Document], it.kind == "PER" || it.kind == "")
		it.names, it.telling = names, names[:telling]
		if named(e) && !counted[it.names[0].Core] {
			counted[it.names[0].Core] = true
			for _, core := range it.names[0].Shortenings() {
				t.longer[core]++
			}
		}
		if chosen(position) {
			it.noun = dictionary.look(strings.ToLower(it.head), c.languages[e.Document], knowledge.Noun)
			t.items, contexts = append(t.items, it), append(contexts, evidence.Item{Document: e.Document, Window: it.window, Nearby: it.nearby})
		}
	}
	const documentsForTopic, mostTopics = 5, 200
	var err error
	t.contexts, err = evidence.Weigh(ctx, c.documents, contexts, min(2+len(c.documents)/documentsForTopic, mostTopics))
	return t, err
}

// whole is firstorder.Problem.Whole. Larger groups are nearly always one common name.
const whole = 12

func (t *task) problem(candidates []cluster.Pair) firstorder.Problem {
	return firstorder.Problem{Items: len(t.items), Vocabulary: vocabulary, Compare: t.compare, Candidates: candidates, Whole: whole}
}

// constrain adds people's decisions to a problem.
func (t *task) constrain(p *firstorder.Problem) {
	firsts := map[annotation.CorpusEntityID]int{}
	for i, it := range t.items {
		if first, seen := firsts[it.Fixed]; seen {
			p.Together = append(p.Together, cluster.Pair{A: first, B: i})
		} else if it.Fixed != "" {
			firsts[it.Fixed], p.Distinct = i, append(p.Distinct, i)
		}
	}
	for i, it := range t.items {
		for _, id := range it.Rejected {
			if first, present := firsts[id]; present && id != it.Fixed {
				p.Apart = append(p.Apart, cluster.Pair{A: first, B: i})
			}
		}
	}
}
