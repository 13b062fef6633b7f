package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"referent/internal/format/catalog"
)

// output gathers files in a hidden folder, and moves them into place once all
// are whole. A run that fails or is interrupted leaves the folder as it was.
type output struct {
	folder, stage string
	inputs        fileSet
	staged        map[string]bool
	// made are the folders that did not exist, the deepest first.
	made []string
}

// newOutput prepares to write under folder without replacing anything that is
// read from the paths in reading. The caller must call discard.
func newOutput(folder string, reading ...string) (*output, error) {
	o := &output{folder: folder, inputs: filesUnder(reading), staged: map[string]bool{}}
	for path := filepath.Clean(folder); !slices.Contains(o.made, path); path = filepath.Dir(path) {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		o.made = append(o.made, path)
	}
	err := os.MkdirAll(folder, 0o777)
	if err == nil {
		o.stage, err = os.MkdirTemp(folder, ".referent-")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", folder, errors.Unwrap(err))
	}
	return o, nil
}

// check reports why a file could not take its place.
func (o *output) check(path string) error {
	target := filepath.Join(o.folder, path)
	info, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder", target)
	case o.inputs.has(info):
		return fmt.Errorf("%s is being read, so it will not be replaced; choose another --out", target)
	}
	return nil
}

// WriteFile implements format.Output.
func (o *output) WriteFile(path string, data []byte) error {
	if err := o.check(path); err != nil {
		return err
	}
	o.staged[path] = true
	return catalog.Folder(o.stage).WriteFile(path, data)
}

func (o *output) commit() error {
	for path := range o.staged {
		target := filepath.Join(o.folder, path)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.Rename(filepath.Join(o.stage, path), target); err != nil {
			return err
		}
	}
	o.made = nil
	return nil
}

// discard removes what was not committed, as far as it can.
func (o *output) discard() {
	_ = os.RemoveAll(o.stage)
	for _, folder := range o.made {
		_ = os.Remove(folder)
	}
}

// writeWhole makes one file, which appears only when it is whole.
func writeWhole(path string, write func(io.Writer) error) error {
	out, err := newFileOutput(path)
	if err != nil {
		return err
	}
	defer out.discard()
	name := filepath.Base(path)
	file, err := os.Create(filepath.Join(out.stage, name))
	if err != nil {
		return err
	}
	if err := errors.Join(write(file), file.Close()); err != nil {
		return err
	}
	out.staged[name] = true
	return out.commit()
}

// newFileOutput is newOutput for one file, whose place it checks before the long work.
func newFileOutput(path string, reading ...string) (*output, error) {
	out, err := newOutput(filepath.Dir(path), reading...)
	if err != nil {
		return nil, err
	}
	if err := out.check(filepath.Base(path)); err != nil {
		out.discard()
		return nil, err
	}
	return out, nil
}
