package agreement

import (
	"strconv"
	"strings"
)

// Figure is one measure of some items.
type Figure struct {
	// Value is nil when the measure is undefined, as alpha is when every answer
	// is the same.
	Value *float64 `json:"value"`
	// Items counts what was compared, and Disputed those with a disagreement.
	Items    int `json:"items"`
	Disputed int `json:"disputed"`
}

// Figures are by the keys of their measures.
type Figures map[string]Figure

// Show gives "0.82" or "undefined". Only complete agreement shows as 1.00.
func Show(value *float64) string {
	if value == nil {
		return "undefined"
	}
	shown := *value
	if shown < 1-rounding {
		shown = min(shown, 0.99)
	}
	return strings.Replace(strconv.FormatFloat(shown, 'f', 2, 64), "-0.00", "0.00", 1)
}

// rounding is far above the error in our sums, and far below one disagreement.
const rounding = 1e-12

func ratio(part, whole float64) *float64 {
	if whole < rounding {
		return nil
	}
	return new(part / whole)
}

// alpha takes the observed and the expected disagreement.
func alpha(observed, expected float64) *float64 { return ratio(expected-observed, expected) }

// kappa takes the observed and the expected agreement.
func kappa(observed, expected float64) *float64 { return ratio(observed-expected, 1-expected) }

// mean leaves out what is undefined.
func mean(values []*float64) *float64 {
	var sum, count float64
	for _, value := range values {
		if value != nil {
			sum, count = sum+*value, count+1
		}
	}
	return ratio(sum, count)
}
