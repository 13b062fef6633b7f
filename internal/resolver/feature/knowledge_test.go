package feature

import (
	"slices"
	"strings"
	"testing"

	"referent/internal/knowledge"
	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/wikipedia/wikipediatest"
	"referent/internal/learn"
)

func TestEachKnowledgeExtractorTellsItsExampleFromAControl(t *testing.T) {
	counts := patterns.Memory{}
	counts.Add(patterns.Pair{Member: patterns.Key("FCC"), Group: patterns.Key("agency")}, 3)
	sources := knowledge.Sources{Wikipedia: wikipediatest.Open(t), Patterns: patterns.Counts{counts}}
	profile := func(sentence int, words string) *Profile {
		p := phrasesOf(sentence, words)(0, strings.Count(words, " "))
		p.Knowledge, p.person = sources, false
		return p
	}
	name := func(word string) *Profile { return profile(0, word+"/PROPN/NNP/0/root") }
	the := func(sentence int, noun string) *Profile {
		return profile(sentence, "the/DET/DT/2/det "+noun+"/NOUN/NN/0/root")
	}
	from := func(place string) *Profile {
		return profile(0, "dust/NOUN/NN/0/root from/ADP/IN/3/case "+place+"/PROPN/NNP/1/nmod")
	}
	// Each has an antecedent and an anaphor that the extractor knows to be related, and then two that it does not.
	examples := map[string][4]*Profile{
		"FE_WNSimilarity":    {the(0, "gem"), the(1, "jewel"), the(0, "noon"), the(1, "string")},
		"FE_SemClassValue":   {the(0, "city"), the(1, "town"), the(0, "city"), the(1, "week")},
		"FE_Wiki_Alias":      {name("America"), name("USA"), name("India"), name("USA")},
		"FE_Wiki_Redirect":   {name("Untied_States"), name("United_States"), name("America"), name("USA")},
		"FE_Wiki_Lists":      {name("Bijeljina"), the(1, "city"), name("Bijeljina"), the(1, "violinist")},
		"FE_WikiAlias":       {name("Bijeljina"), the(1, "city"), name("Bijeljina"), the(1, "violinist")},
		"FE_Wiki":            {name("India"), name("China"), name("India"), name("Venus")},
		"FE_Wiki_Similarity": {name("India"), name("China"), name("India"), name("Venus")},
		"FE_Wiki_Inc":        {from("California"), from("United_States"), from("India"), from("United_States")},
		"FE_WebPatterns":     {name("FCC"), the(4, "agency"), name("NBA"), the(4, "agency")},
		"WordNetRelations":   {name("FCC"), the(1, "agency"), name("India"), the(1, "agency")},
		"WordNetClasses":     {the(0, "city"), the(1, "town"), the(0, "week"), the(1, "town")},
		"WordNetModifiers":   {from("America"), from("USA"), from("India"), from("USA")},
	}
	for extractor := range knowing {
		c, known := examples[extractor]
		if !known {
			t.Fatalf("%s has no example", extractor)
		}
		describe := func(antecedent, anaphor *Profile) (row learn.Row) {
			Extractors[extractor].Pair(Pair{Anaphor: anaphor, Antecedent: antecedent, Entity: &Entity{Members: []*Profile{antecedent}}}, &row)
			return row
		}
		related, control := describe(c[0], c[1]), describe(c[2], c[3])
		if slices.Equal(related, control) || len(related) != len(control) {
			t.Errorf("%s gives %v and %v", extractor, related, control)
		}
		for i, cell := range related {
			if cell.Ordered && cell.Value > control[i].Value {
				t.Errorf("%s puts the related pair further apart in attribute %d", extractor, i)
			}
		}
	}

	var near, far learn.Row
	instancePatterns(Pair{Antecedent: name("FCC"), Anaphor: the(4, "agency")}, &near)
	instancePatterns(Pair{Antecedent: name("FCC"), Anaphor: the(5, "agency")}, &far)
	if slices.Equal(near, far) {
		t.Error("patterns reach further than four sentences")
	}
}
