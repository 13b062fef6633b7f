package feature

import (
	"referent/internal/knowledge"
	"referent/internal/knowledge/taxonomy"
	"referent/internal/learn"
)

// knowing has the extractors that ask a source of knowledge. Those named FE_ are of the report's section 3.3.3 and chapter 4.
var knowing = map[string]Extractor{
	"FE_WNSimilarity":  {Needs: knowledge.WordNet, Pair: wordNetSimilarity},
	"FE_SemClassValue": {Needs: knowledge.WordNet, Pair: semanticClassValues},

	"WordNetRelations": {Needs: knowledge.WordNet, Pair: wordNetRelations, Sketch: wordNetSketch},
	"WordNetClasses":   {Needs: knowledge.WordNet, Pair: wordNetClasses, New: ownClass},
	"WordNetModifiers": {Needs: knowledge.WordNet, Pair: modifiersByWordNet},
}

// addScore counts twentieths down from 1, since linear learners tell small counts apart best.
func addScore(row *learn.Row, name string, score float64) { row.Count(name, int(20*(1-score)+0.5)) }

// scoreNames spares joining strings for every pair.
type scoreNames [len(taxonomy.Scores{})]struct{ best, average string }

func namesOfScores(source knowledge.Source) (names scoreNames) {
	for m := range names {
		name := string(source) + " " + taxonomy.Measure(m).String()
		names[m].best, names[m].average = name+" best", name+" average"
	}
	return names
}

func (names *scoreNames) add(row *learn.Row, best, average taxonomy.Scores) {
	for m, name := range names {
		addScore(row, name.best, best[m])
		addScore(row, name.average, average[m])
	}
}

var wordNetScores = namesOfScores(knowledge.WordNet)

func wordNetSimilarity(p Pair, row *learn.Row) {
	best, average := p.Anaphor.term().Words.Similarity(p.Antecedent.term().Words)
	wordNetScores.add(row, best, average)
}

// semanticClassValues takes the detector's type for a word that WordNet lacks, such as most names and every pronoun.
func semanticClassValues(p Pair, row *learn.Row) {
	classOf := func(m *Profile) learn.Value {
		if class := m.term().Words.Class(); class != 0 {
			return learn.Hash(class.String())
		}
		return m.entityType
	}
	a, b := classOf(p.Anaphor), classOf(p.Antecedent)
	row.Category("anaphor's semantic class", a)
	row.Category("antecedent's semantic class", b)
	row.Category("semantic classes", a, b)
}
