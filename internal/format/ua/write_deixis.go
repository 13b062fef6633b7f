package ua

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format/wordwise"
)

// writeDeixis puts an anaphor in one chain with its stretch of discourse. Several
// stretches are each an element of the anaphor's own chain.
func (w *annotationWriter) writeDeixis() {
	type entry struct {
		id, chain string
		wholes    []string
	}
	var entries []entry
	var runs [][]wordwise.Run
	chains, segments := 0, map[string]int{}
	newChain := func() string {
		chains++
		return strconv.Itoa(chains) + "-DD"
	}
	segment := func(words []wordwise.Run) int {
		key := fmt.Sprint(words)
		if _, known := segments[key]; !known {
			id := "dd_markable_" + strconv.Itoa(len(segments)+1)
			for w.byID[annotation.MentionID(id)] != nil {
				id += "_"
			}
			segments[key], entries, runs = len(entries), append(entries, entry{id: id, chain: newChain()}), append(runs, words)
		}
		return segments[key]
	}
	for _, p := range w.Mentions {
		var parts []int
		for _, span := range p.First().Segments {
			if words := wordwise.RunsOf(w.Doc, span); len(words) > 0 {
				parts = append(parts, segment(words))
			}
		}
		slices.Sort(parts)
		if parts = slices.Compact(parts); len(parts) == 0 {
			continue
		}
		chain := entries[parts[0]].chain
		if len(parts) > 1 {
			chain = newChain()
			for _, part := range parts {
				entries[part].wholes = append(entries[part].wholes, chain)
			}
		}
		entries, runs = append(entries, entry{id: string(p.ID), chain: chain}), append(runs, p.Runs)
	}
	writeBrackets(w.cells, columnDeixis, nest(w.Doc, runs), func(at piece) []string {
		e := entries[at.item]
		if !at.isFirst {
			e.wholes = nil
		}
		return []string{pairs(keyEntity, e.chain, keyMarkable, e.id, keyElementOf, strings.Join(e.wholes, ","))}
	})
}
