package catalog

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"referent/internal/format"
	"referent/internal/format/text"
)

// Options say how to read.
type Options struct {
	// Format overrides recognition.
	Format string
	// Encoding is for files that declare none. Empty means UTF-8.
	Encoding string
	// Language, when set, is that of every document, whatever the files say.
	Language string
	// Choices settle what the files can mean in several ways, by the keys of format.Choice.
	Choices map[string]string
	// ForScoring and AsResponse are passed to readers; see format.ReadOptions.
	ForScoring, AsResponse bool
	// AsPages says that only the texts are wanted. They get no tokens, may be
	// empty, and are also taken from files with no extension or a number for one.
	AsPages bool
}

// Batch is the files of one import, sorted into what each format will read.
// Close it after reading.
type Batch struct {
	options Options
	// assumed is the language of documents that name none.
	assumed string
	formats []format.Format
	units   []unit
	// found are the faults and skipped files that showed while looking.
	found   []Result
	closers []io.Closer
	offers  offers
}

type unit struct {
	format.Unit
	in     *format.Input
	format string
}

// Open looks through files, folders and zips on disk.
func Open(paths []string, options Options) (*Batch, error) {
	b, err := newBatch(options)
	if err != nil {
		return nil, err
	}
	// Paths on one volume are looked at together, as a shell's "*" gives each
	// file of an APF pair or an MMAX2 project on its own.
	roots := map[string][]root{}
	var volumes []string
	for _, typed := range paths {
		absolute, err := filepath.Abs(typed)
		if err != nil {
			return nil, err
		}
		volume := filepath.VolumeName(absolute) + string(filepath.Separator)
		if roots[volume] == nil {
			volumes = append(volumes, volume)
		}
		inVolume := path.Clean(filepath.ToSlash(strings.TrimPrefix(absolute, volume)))
		roots[volume] = append(roots[volume], root{path: inVolume, typed: typed})
	}
	for _, volume := range volumes {
		in := &format.Input{FS: os.DirFS(volume), Display: displayAsTyped(volume, roots[volume])}
		b.search(in, roots[volume], true)
	}
	return b, nil
}

// OpenFS looks through all of fsys, and nowhere else.
func OpenFS(fsys fs.FS, options Options) (*Batch, error) {
	b, err := newBatch(options)
	if err != nil {
		return nil, err
	}
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, err
	}
	var roots []root
	for _, entry := range entries {
		if !isClutter(entry.Name()) {
			roots = append(roots, root{path: entry.Name()})
		}
	}
	b.search(&format.Input{FS: fsys}, roots, true)
	return b, nil
}

func newBatch(options Options) (*Batch, error) {
	if options.Format == "" {
		return &Batch{options: options, formats: Formats}, nil
	}
	forced, err := Lookup(options.Format)
	return &Batch{options: options, formats: []format.Format{forced}}, err
}

// AssumeLanguage gives a language to the documents that name none. Call it before Read.
func (b *Batch) AssumeLanguage(tag string) { b.assumed = tag }

// Len is the number of units, each of which holds one document or more.
func (b *Batch) Len() int { return len(b.units) }

// Close releases the zips.
func (b *Batch) Close() error {
	var errs []error
	for _, closer := range b.closers {
		errs = append(errs, closer.Close())
	}
	return errors.Join(errs...)
}

// root is a path that the user chose, and how they spelt it.
type root struct{ path, typed string }

func displayAsTyped(volume string, roots []root) func(string) string {
	typed := map[string]string{}
	for _, r := range roots {
		typed[path.Dir(r.path)] = filepath.Join(r.typed, "..")
	}
	for _, r := range roots {
		typed[r.path] = r.typed
	}
	return func(file string) string {
		for folder := file; folder != "."; folder = path.Dir(folder) {
			if spelt, ok := typed[folder]; ok {
				return filepath.Join(spelt, filepath.FromSlash(strings.TrimPrefix(file, folder)))
			}
		}
		return filepath.Join(volume, filepath.FromSlash(file))
	}
}

func (b *Batch) search(in *format.Input, roots []root, openZips bool) {
	var files []string
	chosen := map[string]bool{}
	for _, r := range roots {
		chosen[r.path] = true
		files = append(files, b.walk(in, r.path)...)
	}
	slices.Sort(files)
	files = slices.DeleteFunc(slices.Compact(files), func(file string) bool {
		_, isZip := format.CutExtension(file, ".zip")
		if isZip && openZips {
			b.searchZip(in, file)
		} else if isZip {
			b.fail(in.Problem(file, 0, "a zip inside a zip is not opened; unpack the outer one first"))
		}
		return isZip
	})

	before := len(b.units)
	for _, f := range b.formats {
		if len(b.units) > before {
			files = slices.DeleteFunc(files, func(file string) bool { return !chosen[file] && isAboutCorpus(file) })
		}
		taken := map[string]bool{}
		for _, found := range f.Find(in, files, b.options.Format != "") {
			b.units = append(b.units, unit{found, in, f.Name})
			taken[found.Path] = true
			for _, companion := range found.Companions {
				taken[companion] = true
			}
		}
		files = slices.DeleteFunc(files, func(file string) bool { return taken[file] })
	}
	for _, file := range files {
		if b.options.AsPages && !strings.ContainsFunc(path.Ext(file), unicode.IsLetter) {
			b.units = append(b.units, unit{text.Format.Find(in, []string{file}, true)[0], in, text.Format.Name})
			continue
		}
		problem := in.Problem(file, 0, "skipped: it is in none of the formats %s", b.formatNames())
		if chosen[file] {
			problem.Cause = "the file is in none of the formats " + b.formatNames() + "; if it is, name the format"
			b.fail(problem)
		} else {
			b.found = append(b.found, Result{Warning: problem})
		}
	}
}

func (b *Batch) formatNames() string {
	titles := make([]string, len(b.formats))
	for i, f := range b.formats {
		titles[i] = f.Title
	}
	return strings.Join(titles, ", ")
}

func (b *Batch) fail(problem *format.Problem) { b.found = append(b.found, Result{Fault: problem}) }

func (b *Batch) walk(in *format.Input, root string) (files []string) {
	faults := len(b.found)
	// The callback reports each fault itself, and never stops the walk.
	_ = fs.WalkDir(in.FS, root, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			b.fail(in.Problem(file, 0, "there is no such file or folder"))
		case err != nil:
			b.fail(in.Problem(file, 0, "it cannot be read: %v", cmp.Or(errors.Unwrap(err), err)))
		case file != root && isClutter(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type()&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0:
			b.fail(in.Problem(file, 0, "it is not a regular file")) // Reading it could wait for ever.
		case !entry.IsDir():
			files = append(files, file)
		}
		return nil
	})
	if len(files) == 0 && len(b.found) == faults {
		b.fail(in.Problem(root, 0, "it holds no files"))
	}
	return files
}

// isClutter recognises what file managers and version control leave in folders.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

// isAboutCorpus recognises the notes that come with an annotated corpus and
// are not among its texts.
func isAboutCorpus(file string) bool {
	stem, _ := format.CutExtension(strings.ToLower(path.Base(file)), ".txt", ".md")
	return slices.Contains([]string{"readme", "license", "licence", "copying", "notice", "about"}, stem)
}
