package relation

import (
	"fmt"
	"strings"
)

// Markdown lays rows out as table 1.1 of the report does, with the baseline beside them.
func Markdown(rows []Row) string {
	lines := []string{
		"| Type         |   Key | Recall |    No | Precision |    No |    F1 |    No | Baseline F1 |",
		"| ------------ | ----: | -----: | ----: | --------: | ----: | ----: | ----: | ----------: |",
	}
	for _, r := range rows {
		lines = append(lines, fmt.Sprintf("| %-12s | %5d | %6.1f | %5.1f | %9.1f | %5.1f | %5.1f | %5.1f | %11.1f |", r.Type, r.Chains.Key,
			100*r.Chains.Recall(), 100*r.NoChains.Recall(), 100*r.Chains.Precision(), 100*r.NoChains.Precision(),
			100*r.Chains.F1(), 100*r.NoChains.F1(), 100*r.Baseline.F1()))
	}
	return strings.Join(lines, "\n") + "\n\nEach column “No” is the one before it without coreference."
}
