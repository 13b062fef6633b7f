package main

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/words"
)

// writeDocuments writes items, which come from in, and says how it went.
func writeDocuments(con *console, in *input, items iter.Seq2[format.Item, error], to format.Format, folder string) error {
	out, err := newOutput(folder, in.paths...)
	if err != nil {
		return err
	}
	defer out.discard()
	written := 0
	losses, err := catalog.Write(to, out, func(yield func(format.Item, error) bool) {
		for item, err := range items {
			written++
			if !yield(item, err) {
				return
			}
		}
	})
	if err != nil {
		return err
	}
	if written == 0 {
		return incomplete(in.faults())
	}
	return cmp.Or(finishExport(con, out, to, written, losses), incomplete(in.faults()))
}

func finishExport(con *console, out *output, to format.Format, documents int, losses []format.Loss) error {
	if err := out.commit(); err != nil {
		return err
	}
	reportLosses(con, to, losses)
	return con.result("Wrote %s as %s to %s", words.Count(documents, "document"), to.Title, out.folder)
}

// reportLosses sums losses by kind, the commonest first.
func reportLosses(con *console, to format.Format, losses []format.Loss) {
	if len(losses) == 0 {
		return
	}
	counts, documents := map[string]int{}, map[string][]string{}
	for _, loss := range losses {
		counts[loss.What] += loss.Count
		documents[loss.What] = append(documents[loss.What], loss.Document)
	}
	con.warn("not everything could be written as " + to.Title + ":")
	commonestFirst := func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	for _, what := range slices.SortedFunc(maps.Keys(counts), commonestFirst) {
		where := documents[what][0]
		if n := len(documents[what]); n > 1 {
			where = words.Count(n, "document")
		}
		con.note("%9s × %s (in %s)", words.Number(counts[what]), what, where)
	}
}
