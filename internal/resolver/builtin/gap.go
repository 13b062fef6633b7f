package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/resolver"
)

// measureGAP resolves each passage from raw text. A name counts as the pronoun's
// referent if the head of a mention in the pronoun's chain overlaps it.
func measureGAP(model *resolver.Model, path string) error {
	table, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	// These count by gender, for F1: twice what is both said and true, over what is either.
	both, either := map[string]float64{}, map[string]float64{}
	for number, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		row := strings.Split(line, "\t")
		if len(row) < 10 {
			return fmt.Errorf("%s:%d: it has too few columns", path, number+2)
		}
		var places [3]annotation.Range
		for i, column := range []int{2, 4, 7} {
			offset, err := strconv.Atoi(row[column+1])
			if err != nil {
				return fmt.Errorf("%s:%d: %w", path, number+2, err)
			}
			places[i] = annotation.Range{Start: offset, End: offset + len(row[column])}
		}
		_, layer, err := model.Resolve(context.Background(), &annotation.Document{Name: row[0], Text: annotation.Text(row[1])}, nil)
		if err != nil {
			return err
		}
		var chain []*annotation.Mention
		for _, m := range layer.Mentions() {
			if m.Span.Extent() == places[0] {
				chain = layer.Members(m.Entity)
			}
		}
		gender := "masculine"
		if slices.Contains([]string{"she", "her", "hers"}, strings.ToLower(row[2])) {
			gender = "feminine"
		}
		for i, label := range []string{row[6], row[9]} {
			said := slices.ContainsFunc(chain, func(m *annotation.Mention) bool { return m.HeadOrSpan().Extent().Overlaps(places[i+1]) })
			if said && label == "TRUE" {
				both[gender] += 2
				either[gender] += 2
			} else if said || label == "TRUE" {
				either[gender]++
			}
		}
	}
	fmt.Printf("%s on GAP: F1 %.1f, masculine %.1f, feminine %.1f\n", model.Name, 100*(both["masculine"]+both["feminine"])/(either["masculine"]+either["feminine"]),
		100*both["masculine"]/either["masculine"], 100*both["feminine"]/either["feminine"])
	return nil
}
