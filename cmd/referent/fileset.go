package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"referent/internal/format"
	"referent/internal/format/catalog"
)

// fileSet knows files under any of their names: through links, and in another
// letter case where the file system ignores it.
type fileSet map[fileKey][]fs.FileInfo

// fileKey narrows the search, since os.SameFile only compares pairs.
type fileKey struct{ size, modified int64 }

func keyOf(info fs.FileInfo) fileKey { return fileKey{info.Size(), info.ModTime().UnixNano()} }

func (s fileSet) has(info fs.FileInfo) bool {
	return slices.ContainsFunc(s[keyOf(info)], func(known fs.FileInfo) bool { return os.SameFile(known, info) })
}

// filesUnder returns the files that reading paths may open. It passes over
// faults, which reading reports.
func filesUnder(paths []string) fileSet {
	files := fileSet{}
	add := func(path string) {
		if info, err := os.Stat(path); err == nil {
			files[keyOf(info)] = append(files[keyOf(info)], info)
		}
	}
	named := map[string][]string{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			add(path)
			named[filepath.Dir(path)] = append(named[filepath.Dir(path)], filepath.Base(path))
			continue
		}
		_ = fs.WalkDir(os.DirFS(path), ".", func(name string, _ fs.DirEntry, _ error) error {
			add(filepath.Join(path, name))
			return nil
		})
	}
	// A named file brings others, as an APF file does its source text.
	for folder, names := range named {
		in := &format.Input{FS: os.DirFS(folder)}
		for _, f := range catalog.Formats {
			for _, unit := range f.Find(in, names, false) {
				for _, name := range append(unit.Companions, unit.Path) {
					add(filepath.Join(folder, name))
				}
			}
		}
	}
	return files
}
