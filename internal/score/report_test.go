package score_test

import (
	"math"
	"testing"

	"referent/internal/score"
)

// The tables are in section 6.3 of the ELERFED report (Poesio, Day et al., 2007).

var allMeasures = score.Options{AllMeasures: true}

func asPrinted(figures ...float64) []float64 {
	for i, figure := range figures {
		figures[i] = math.Round(figure*1000) / 1000
	}
	return figures
}

func TestReportTable63(t *testing.T) {
	got := compare(t, letters(t, "d", "abcde fghij"), letters(t, "d", "abcdfghi ej"), allMeasures)
	row := func(m score.Metric) []float64 { return asPrinted(m.Precision, m.Recall, m.F1) }
	assertFigures(t, [][]float64{
		{0.750, 0.750, 0.750},
		{0.500, 0.680, 0.576},
		{0.500, 0.800, 0.615},
		{0.414, 0.600, 0.490},
		{0.125},
		{0.000, 0.278, 0.000},
		{0.000},
	}, [][]float64{
		row(got.MUC), row(got.BCubed), row(*got.Purity), row(*got.Pairwise),
		asPrinted(*got.ACEUniform), row(*got.Entropy), asPrinted(*got.MutualInformation),
	})
}

func TestReportTable64(t *testing.T) {
	for response, want := range map[string][]float64{
		"abcd efghij":    {0.933, 0.846, 0.889, 0.765, 0.583},
		"abcde fghij":    {0.800, 0.775, 0.847, 0.727, 0.567},
		"abcdghij ef":    {0.933, 0.750, 0.750, 0.619, 0.542},
		"ab cd ef gh ij": {0.833, 0.750, 0.750, 0.556, 0.167},
	} {
		t.Run(response, func(t *testing.T) {
			got := compare(t, letters(t, "d", "abcd ef ghij"), letters(t, "d", response), allMeasures)
			assertFigures(t, want, asPrinted(got.MUC.F1, got.BCubed.F1, got.Purity.F1, got.Pairwise.F1, *got.ACEUniform))
		})
	}
}
