package corefud

import (
	"slices"
	"strings"

	"referent/internal/format/treebank"
)

// declare makes sure that global.Entity is there and names every field in use.
// Without "other", new fields go at its end, which leaves the source's brackets
// as they are; Udapi cannot read an "other" that follows further fields.
func (w *writer) declare() {
	text := w.source.declaration
	if !slices.Contains(w.declared, fieldOther) {
		for _, key := range w.undeclared() {
			w.declared, text = append(w.declared, key), text+"-"+key
		}
	}
	line, first := "# "+declarationKey+" = "+text, &w.table.Sentences[0]
	declared := false
	for _, s := range w.table.Sentences {
		for i, comment := range s.Comments {
			if value, found := treebank.CommentValue(comment, declarationKey); found {
				if declared = true; value != text {
					s.Comments[i] = line
				}
			}
		}
	}
	if !declared && len(w.mentions) > 0 {
		newdoc := slices.IndexFunc(first.Comments, func(comment string) bool {
			_, found := treebank.CommentValue(comment, "newdoc", "newdoc id")
			return found
		})
		first.Comments = slices.Insert(first.Comments, newdoc+1, line)
	}
}

// undeclared returns the keys in use that global.Entity lacks. The head comes
// last, since Udapi fails on an empty one between other fields.
func (w *writer) undeclared() []string {
	var keys []string
	for _, p := range w.mentions {
		for _, f := range p.fields {
			if f.value != "" && !slices.Contains(w.declared, f.key) && !slices.Contains(keys, f.key) {
				keys = append(keys, f.key)
			}
		}
	}
	if at := slices.Index(keys, fieldHead); at >= 0 {
		keys = append(slices.Delete(keys, at, at+1), fieldHead)
	}
	return keys
}

// followSalientEntities keeps GUM's list of entities, "4 (5*), 51 (2)", true
// after they were merged or deleted.
func (w *writer) followSalientEntities() {
	const key = "meta::salientEntities"
	for i, comment := range w.table.Sentences[0].Comments {
		list, _ := treebank.CommentValue(comment, key)
		if list == "" {
			continue
		}
		now := map[string]string{}
		for _, origin := range w.source.mentions {
			now[origin.entity] = ""
		}
		for _, p := range w.mentions {
			if p.origin != nil && (now[p.origin.entity] == "" || p.entity == p.origin.entity) {
				now[p.origin.entity] = p.entity
			}
		}
		var items []string
		listed := map[string]bool{"": true}
		for item := range strings.SplitSeq(list, ", ") {
			old, _, _ := strings.Cut(item, " ")
			if label, known := now[old]; !known {
				items = append(items, item)
			} else if !listed[label] {
				listed[label], items = true, append(items, label+item[len(old):])
			}
		}
		if followed := strings.Join(items, ", "); followed != list {
			w.table.Sentences[0].Comments[i] = "# " + key + " = " + followed
		}
	}
}
