package feature

import (
	"referent/internal/knowledge"
	"referent/internal/knowledge/taxonomy"
	"referent/internal/knowledge/wikipedia"
	"referent/internal/learn"
)

// knowing has the extractors that ask a source of knowledge. Those named FE_ are of the report's section 3.3.3 and chapter 4.
var knowing = map[string]Extractor{
	"FE_WNSimilarity":  {Needs: knowledge.WordNet, Pair: wordNetSimilarity},
	"FE_SemClassValue": {Needs: knowledge.WordNet, Pair: semanticClassValues},

	"FE_Wiki_Alias":      {Needs: knowledge.Wikipedia, Pair: wikiAlias},
	"FE_Wiki_Redirect":   {Needs: knowledge.Wikipedia, Pair: wikiRedirect},
	"FE_Wiki_Lists":      {Needs: knowledge.Wikipedia, Pair: wikiLists},
	"FE_WikiAlias":       {Needs: knowledge.Wikipedia, Pair: wikiNameVariants},
	"FE_Wiki":            {Needs: knowledge.Wikipedia, Pair: wikiRelatedness},
	"FE_Wiki_Similarity": {Needs: knowledge.Wikipedia, Pair: wikiSimilarity},
	"FE_Wiki_Inc":        {Needs: knowledge.Wikipedia, Pair: incompatibility},

	"FE_WebPatterns": {Needs: knowledge.Patterns, Pair: instancePatterns},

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

var wordNetScores, wikipediaScores = namesOfScores(knowledge.WordNet), namesOfScores(knowledge.Wikipedia)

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

func (p Pair) articles() (antecedent, anaphor *wikipedia.Term) {
	return p.Antecedent.term().Article(), p.Anaphor.term().Article()
}

func wikiAlias(p Pair, row *learn.Row) {
	a, b := p.articles()
	addScore(row, "wikipedia alias", a.Alias(b).Score)
}

func wikiRedirect(p Pair, row *learn.Row) {
	a, b := p.articles()
	row.Flag("wikipedia redirect", a.Redirect(b).Same)
}

func wikiLists(p Pair, row *learn.Row) {
	a, b := p.articles()
	row.Flag("wikipedia list", a.List(b).Listed)
}

func wikiNameVariants(p Pair, row *learn.Row) {
	wikiAlias(p, row)
	wikiRedirect(p, row)
	wikiLists(p, row)
}

func wikiRelatedness(p Pair, row *learn.Row) {
	a, b := p.articles()
	related := a.Relatedness(b)
	// Most scores are below a third, where twentieths are too coarse, so these count the nodes on the path.
	nodes := func(score float64) int { return int(1/max(score, 1./30) + 0.5) }
	row.Count("wikipedia relatedness best", nodes(related.Best))
	row.Count("wikipedia relatedness average", nodes(related.Average))
}

func wikiSimilarity(p Pair, row *learn.Row) {
	a, b := p.articles()
	similar := a.Similarity(b)
	wikipediaScores.add(row, similar.Best, similar.Average)
}

func incompatibility(p Pair, row *learn.Row) {
	row.Category("modifiers", learn.Value(p.Antecedent.term().ModifiersBeside(p.Anaphor.term()).Fit))
}

// instancePatterns asks only about a definite noun phrase and a name in the four sentences before it (report, 1.4.3).
func instancePatterns(p Pair, row *learn.Row) {
	asked := p.Anaphor.form == definite && p.Antecedent.form == proper && p.sentencesApart() <= 4
	row.Category("instance patterns", learn.Flag(asked), learn.Flag(asked && p.Antecedent.term().InstanceOf(p.Anaphor.term()).Holds))
}
