package formattest

import (
	"maps"
	"testing"

	"referent/annotation"
	"referent/internal/format"
)

// WordwiseContract has the losses of every format that package wordwise writes,
// and those of more. A loss that is not listed fails the test, which is what
// keeps an honest report of a writer's bug from passing.
func WordwiseContract(f format.Format, more ...map[string][]Aspect) Contract {
	losses := map[string][]Aspect{
		"token split":                          {Tokens, Tags},
		"elided word left out":                 {Tokens, Tags, Sentences},
		"word form left out":                   {Tags},
		"document written under the name":      nil,
		"markup of a web page left out":        nil,
		"mention without words left out":       {Mention},
		"white space trimmed":                  {Span},
		"mention fitted to whole words":        {Span},
		"parts of a mention with no word":      {Span},
		"head left out":                        {Head},
		"level left out":                       {Level},
		"status as a suggestion left out":      {Status},
		"mark of doubt left out":               {Doubtful},
		"further reading left out":             {FurtherReadings},
		"choice of antecedent":                 {Antecedent},
		"split antecedents left out":           {Sum},
		"discourse deixis left out":            {Deixis},
		"bridging left out":                    {Bridges},
		"entity's subtype left out":            {Subtype},
		"entity's class left out":              {Class},
		"entity's name left out":               {Name},
		"entity's attributes left out":         {EntityAttributes},
		"entity's cross-document identifiers ": {Identifiers},
		"relation left out":                    {Relations, Statements},
	}
	for _, others := range more {
		maps.Copy(losses, others)
	}
	// A document without paragraphs comes back with one, and a source keeps a named
	// entity whose mention was removed.
	return Contract{Format: f, Losses: losses, Derived: []Aspect{Paragraphs}, Warning: "named entities that are not mentions"}
}

// ChainLosses are those of a format that has only words and chains.
var ChainLosses = map[string][]Aspect{
	"missing ":                         nil,
	"lemma left out":                   {Tags},
	"language left out":                {Language},
	"spacing of the text changed":      {Spacing},
	"paragraph not kept":               {Paragraphs},
	"universal part of speech left":    {Tags},
	"word's features left out":         {Tags},
	"dependency left out":              {Tags},
	"non-referring mention left out":   {Mention},
	"mention of the same words":        {Mention},
	"discontinuous mention cut":        {Span},
	"attributes of a mention left out": {Attributes},
	"entity's type left out":           {Type},
	// Named entities give levels and types.
	"entity's type added":   {Type},
	"entity's type changed": {Type},
	"level added":           {Level},
	"level changed":         {Level},
}

// BenchmarkEdited measures writing over a source after an edit, where a format
// copies a source that has none.
func BenchmarkEdited(b *testing.B, f format.Format) {
	files, _ := Write(b, f, LongStory(b, 200_000))
	item := Edited(b, Read(b, files)[0], func(contents *annotation.Contents) { contents.Mentions[0].Doubtful = true })
	for b.Loop() {
		Write(b, f, item)
	}
	b.ReportMetric(float64(len(item.Document.Tokens)*b.N)/b.Elapsed().Seconds(), "tokens/s")
}
