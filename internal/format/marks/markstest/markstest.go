// Package markstest says what the losses of package marks mean, for the tests
// of the formats that use it.
package markstest

import (
	"maps"

	kit "referent/internal/format/formattest"
)

// Losses returns those that every such format can report, with its own.
func Losses(own map[string][]kit.Aspect) map[string][]kit.Aspect {
	losses := map[string][]kit.Aspect{
		"head left out":             {kit.Head},
		"attribute":                 {kit.Attributes},
		"confidence":                {kit.Status},
		"second reading":            {kit.FurtherReadings},
		"choice of antecedent":      {kit.Antecedent},
		"discourse deixis":          {kit.Deixis},
		"entity attribute":          {kit.EntityAttributes},
		"language":                  {kit.Language},
		"division into paragraphs":  {kit.Paragraphs},
		"text written without its ": {kit.Tags, kit.Phrases},
		"speaker":                   {kit.Speakers},
	}
	maps.Copy(losses, own)
	return losses
}

// LossesWithoutValues adds those of a format that holds little besides chains.
func LossesWithoutValues(own map[string][]kit.Aspect) map[string][]kit.Aspect {
	losses := Losses(map[string][]kit.Aspect{
		"non-referring mention left out": {kit.Mention},
		"discontinuous mention":          {kit.Span},
		"level":                          {kit.Level},
		"suggestion":                     {kit.Status},
		"flag of doubt":                  {kit.Doubtful},
		"split antecedent":               {kit.Sum},
		"bridging":                       {kit.Bridges},
		"entity type":                    {kit.Type},
		"entity subtype":                 {kit.Subtype},
		"entity class":                   {kit.Class},
		"entity label":                   {kit.Name},
		"cross-document link":            {kit.Identifiers},
		"relation left out":              {kit.Relations, kit.Statements},
	})
	maps.Copy(losses, own)
	return losses
}
