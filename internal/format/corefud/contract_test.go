package corefud_test

import (
	"strings"
	"testing"

	"referent/internal/format/corefud"
	kit "referent/internal/format/formattest"
)

var contract = kit.Contract{
	Format: corefud.Format,
	Losses: map[string][]kit.Aspect{
		"relation left out":   {kit.Relations, kit.Statements},
		"white space trimmed": {kit.Span},
		"token split":         {kit.Tokens},
		// Referent reads these spans back exactly.
		"mention bracketed on whole words": nil,
		"mention across sentences":         nil,
		"mention that crosses":             nil,
	},
	// An empty mention gets an empty node.
	Derived: []kit.Aspect{kit.Tokens, kit.Tags},
}

var story, gumStyle = kit.Files{"story.conllu": corefud.Story}, kit.Files{"gum.conllu": corefud.GUMStyle}

func TestRoundTrips(t *testing.T) { contract.RoundTrips(t, story, gumStyle) }

func TestVariations(t *testing.T) {
	kit.Variations(t, kit.Sample{Files: kit.Files{"story.conllu": strings.ReplaceAll(corefud.Story, "Ann", "Zoé")}})
}

func FuzzFiles(f *testing.F) { kit.Fuzz(f, corefud.Format, story, gumStyle) }

func BenchmarkFormat(b *testing.B) { kit.Benchmark(b, corefud.Format) }
