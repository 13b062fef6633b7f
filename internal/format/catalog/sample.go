package catalog

import (
	"path"
	"path/filepath"
	"strings"
)

// Sample reads a few documents from a few files of each format, enough to show
// how the batch would be read.
func (b *Batch) Sample() (results []Result) {
	const units, documents = 8, 8
	seen := map[string]int{}
	for i, u := range b.units {
		if seen[u.format]++; seen[u.format] > units {
			continue
		}
		read := 0
		b.readUnit(i, func(result Result) bool {
			if results = append(results, result); result.Warning == nil {
				read++
			}
			return read < documents
		})
	}
	return results
}

// Branches returns a function that names the folder, zip or file in which a
// result's path parts from the others. That is "anna" for round1/anna/news/a.ann
// beside round1/ben/news/a.ann.
func (b *Batch) Branches() func(Result) string {
	split := func(file string) []string { return strings.Split(filepath.ToSlash(file), "/") }
	var common []string
	for i, u := range b.units {
		parts := split(u.in.Problem(u.Path, 0, "").File)
		if i == 0 {
			common = parts[:len(parts)-1]
		}
		shared := 0
		for shared < min(len(common), len(parts)-1) && common[shared] == parts[shared] {
			shared++
		}
		common = common[:shared]
	}
	return func(result Result) string {
		parts := split(result.File)
		name := parts[len(common)]
		if isFile := len(parts) == len(common)+1; isFile || strings.EqualFold(path.Ext(name), ".zip") {
			return strings.TrimSuffix(name, path.Ext(name))
		}
		return name
	}
}
