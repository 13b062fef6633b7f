// Package labelled reads pages whose people are known, in the layouts that
// docs/people.md describes.
package labelled

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/people"
)

// Reader reads labelled pages.
type Reader struct {
	// Format and Encoding are as in catalog.Options.
	Format, Encoding string
	// Warn hears of what is odd, and Fault of each page that is left out. Both must be set.
	Warn, Fault func(*format.Problem)
}

// Read returns the names under a folder or zip, or that of one WePS gold file.
func (r Reader) Read(ctx context.Context, root string) ([]people.Labelled, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", root, errors.Unwrap(err))
	}
	t := &tree{Reader: r, root: root, Input: &format.Input{FS: os.DirFS(root)}}
	t.Display = func(file string) string { return filepath.Join(t.root, filepath.FromSlash(file)) }
	if _, isGold := format.CutExtension(root, goldExtension); isGold && !info.IsDir() {
		t.root, t.FS = filepath.Dir(root), os.DirFS(filepath.Dir(root))
		return t.readWePS(ctx, []string{filepath.Base(root)})
	}
	if !info.IsDir() {
		archive, err := zip.OpenReader(root)
		if err != nil {
			return nil, fmt.Errorf("%s: labelled pages must be a folder, a zip or a NAME%s file", root, goldExtension)
		}
		defer func() { _ = archive.Close() }() // Nothing was written to it.
		t.FS = archive
	}
	if golds := t.goldFiles(); len(golds) > 0 {
		return t.readWePS(ctx, golds)
	}
	return t.readFolders(ctx)
}

// tree is the files under one root.
type tree struct {
	Reader
	*format.Input
	root string
}

type filedPage struct {
	people.Page
	file string
}

func (t *tree) pages(ctx context.Context) ([]filedPage, error) {
	batch, err := catalog.Open([]string{t.root}, catalog.Options{Format: t.Format, Encoding: t.Encoding, AsPages: true})
	if err != nil {
		return nil, err
	}
	defer func() { _ = batch.Close() }() // Nothing was written to it.
	var pages []filedPage
	for result := range batch.Read() {
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case result.Fault != nil:
			t.Fault(result.Fault)
		case result.Warning == nil:
			file, err := filepath.Rel(t.root, result.File)
			if err != nil {
				return nil, err
			}
			pages = append(pages, filedPage{people.PageOf(result.Item.Document), filepath.ToSlash(file)})
		case !isGoldFile(result.Warning.File):
			t.Warn(result.Warning)
		}
	}
	return pages, nil
}

// readFolders takes NAME/PERSON/PAGE, where the root may be NAME.
func (t *tree) readFolders(ctx context.Context) ([]people.Labelled, error) {
	pages, err := t.pages(ctx)
	if err != nil {
		return nil, err
	}
	pagesIn := map[string][]filedPage{}
	for _, page := range pages {
		if path.Dir(page.file) == "." {
			t.Warn(t.Problem(page.file, 0, "skipped: it is in no person's folder"))
			continue
		}
		folder := path.Dir(path.Dir(page.file))
		pagesIn[folder] = append(pagesIn[folder], page)
	}
	folders := slices.Sorted(maps.Keys(pagesIn))
	if len(folders) == 0 {
		return nil, t.Problem(".", 0, "it holds no labelled pages; file them as NAME/PERSON/PAGE, or add WePS's NAME%s files", goldExtension)
	}
	names := make([]people.Labelled, len(folders))
	for i, folder := range folders {
		if names[i], err = t.readName(folder, pagesIn[folder]); err != nil {
			return nil, err
		}
	}
	return names, nil
}

func (t *tree) readName(folder string, pages []filedPage) (l people.Labelled, err error) {
	absolute, err := filepath.Abs(t.Display(folder))
	if err != nil {
		return l, err
	}
	written, _ := format.CutExtension(filepath.Base(absolute), ".zip")
	if l.Name, err = people.ParseName(written); err != nil {
		return l, t.Problem(folder, 0, "%v", err)
	}
	for _, page := range pages {
		l.Pages, l.People = append(l.Pages, page.Page), append(l.People, []string{path.Dir(page.file)})
	}
	if !slices.ContainsFunc(l.Pages, l.Name.IsIn) {
		return l, t.Problem(folder, 0, "no page in it says %q; file pages as NAME/PERSON/PAGE, where NAME is the name that they share", written)
	}
	return l, nil
}

func (t *tree) goldFiles() (golds []string) {
	// What cannot be listed is reported when the pages are read.
	_ = fs.WalkDir(t.FS, ".", func(file string, _ fs.DirEntry, _ error) error {
		if isGoldFile(file) && path.Base(file)[0] != '.' {
			golds = append(golds, file)
		}
		return nil
	})
	return golds
}
