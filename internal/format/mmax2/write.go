package mmax2

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

// maxHeldBytes is how much of an export waits to learn whether it is the only
// project. Past it, the first project goes at the top and any others below it.
const maxHeldBytes = 32 << 20

// export sorts documents into folders, since a folder has one common_paths.xml
// and one scheme for each level.
type export struct {
	out     format.Output
	losses  *format.Losses
	folders []*folder
	byKind  map[string]*folder
	// held are the first folder's files until its place is settled.
	held      []annotation.File
	heldBytes int
	settled   bool
}

func write(out format.Output, items iter.Seq2[format.Item, error], losses *format.Losses) error {
	x := &export{out: out, losses: losses, byKind: map[string]*folder{}}
	for item, err := range items {
		if err == nil {
			err = x.add(item)
		}
		if err != nil {
			return err
		}
	}
	if err := x.settle(""); err != nil {
		return err
	}
	for _, f := range x.folders {
		if err := x.emit(f, f.sharedFiles()); err != nil {
			return err
		}
	}
	return nil
}

func (x *export) add(item format.Item) error {
	name := item.Document.Name
	lose := func(what string, mention annotation.MentionID) { x.losses.Add(name, what, mention) }
	kind := ""
	in, err := original(item.Document)
	switch {
	case err != nil:
		lose(fmt.Sprintf("original project replaced by a new one (%v)", err), "")
	case in != nil:
		kind = in.kind(name)
	}
	f, err := x.folder(kind)
	if err != nil {
		return err
	}
	u := newUpdate(item, in, f, lose)
	u.apply()
	return x.emit(f, f.documentFiles(u.project, u.roles, name))
}

// original returns the project that a document came in, or nil.
func original(doc *annotation.Document) (*interpreter, error) {
	if doc.Source.Format != formatName {
		return nil, nil
	}
	p, r, err := reopen(doc.Source)
	if err != nil {
		return nil, err
	}
	if len(p.words.list) != len(doc.Tokens) {
		return nil, fmt.Errorf("it has %d words, and the document %d", len(p.words.list), len(doc.Tokens))
	}
	return interpret(p, r, doc)
}

// kind is equal for documents that can share a folder.
func (p *project) kind(document string) string {
	kind := []string{string(p.layout.Bytes())}
	for _, name := range slices.Sorted(maps.Keys(p.parts)) {
		if isSharedPart(name) {
			kind = append(kind, fmt.Sprintf("%s %x", name, sha256.Sum256(p.parts[name].data)))
		}
	}
	for _, entry := range p.layout.levels() {
		if !strings.Contains(baseName(textOf(entry)), "$") {
			kind = append(kind, document) // Another document would overwrite this level's file.
		}
	}
	return strings.Join(kind, "\n")
}

func isSharedPart(name string) bool {
	return strings.Contains(name, "/") && !strings.HasPrefix(name, levelPart(""))
}

func (x *export) folder(kind string) (*folder, error) {
	if f := x.byKind[kind]; f != nil {
		return f, nil
	}
	f := newFolder()
	x.folders, x.byKind[kind] = append(x.folders, f), f
	if len(x.folders) == 1 {
		return f, nil
	}
	f.name = fmt.Sprintf("project-%d", len(x.folders))
	return f, x.settle("project-1")
}

// settle gives the first folder its name, unless it has been settled before.
func (x *export) settle(name string) error {
	if x.settled || len(x.folders) == 0 {
		return nil
	}
	held := x.held
	x.settled, x.held, x.folders[0].name = true, nil, name
	return x.emit(x.folders[0], held)
}

func (x *export) emit(f *folder, files []annotation.File) error {
	for _, file := range files {
		if !x.settled {
			x.held, x.heldBytes = append(x.held, file), x.heldBytes+len(file.Data)
		} else if err := x.out.WriteFile(path.Join(cmp.Or(f.name, "."), file.Name), file.Data); err != nil {
			return err
		}
	}
	if x.heldBytes > maxHeldBytes {
		return x.settle("")
	}
	return nil
}
