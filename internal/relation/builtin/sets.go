package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"referent/internal/relation"
	"referent/internal/resolver"
)

type builder struct {
	data, work, out string
	// tuning puts the tuning part in the place of the test part.
	tuning bool

	resolver *resolver.Model
	resolved map[string]resolved
	sets     []set
	// facts counts KnowledgeNet's, and usedFacts those whose mentions the resolver found and typed to fit.
	facts, usedFacts int
}

type set struct {
	name           string
	training, test []relation.Example
}

// read splits each set by a hash of its documents' names: a fifth is for
// testing, and an eighth of the rest for tuning.
func (b *builder) read() (err error) {
	b.resolved = map[string]resolved{}
	if b.resolver, err = resolver.Open("ace"); err != nil {
		return err
	}
	stored, err := os.ReadFile(b.work)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(stored)).Decode(&b.resolved)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", b.work, err)
	}
	known := len(b.resolved)
	for _, source := range []struct {
		name string
		read func() ([]relation.Example, error)
	}{{"Re-DocRED", b.readDocRED}, {"KnowledgeNet", b.readKnowledgeNet}, {"re3d", b.readRe3d}} {
		examples, err := source.read()
		if err != nil {
			return fmt.Errorf("%s: %w", source.name, err)
		}
		s := set{name: source.name}
		for _, e := range examples {
			switch tenth := lot(e) % 10; {
			case tenth < 2 && b.tuning:
			case tenth < 2, tenth == 2 && b.tuning:
				s.test = append(s.test, e)
			default:
				s.training = append(s.training, e)
			}
		}
		b.sets = append(b.sets, s)
	}
	if len(b.resolved) == known {
		return nil
	}
	var file bytes.Buffer
	return cmp.Or(gob.NewEncoder(&file).Encode(b.resolved), os.WriteFile(b.work, file.Bytes(), 0o600))
}

func lot(e relation.Example) int {
	sum := sha256.Sum256([]byte(e.Document.Name))
	return int(sum[0])<<16 | int(sum[1])<<8 | int(sum[2])
}

func (b *builder) all() (training, test []relation.Example) {
	for _, s := range b.sets {
		training, test = slices.Concat(training, s.training), slices.Concat(test, s.test)
	}
	return training, test
}

// readJSON returns all the values in the files that match a pattern.
func readJSON[T any](data, pattern string) (values []T, err error) {
	pattern = filepath.Join(data, "relations", pattern)
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		return nil, cmp.Or(err, fmt.Errorf("there is no file %s", pattern))
	}
	for _, path := range paths {
		file, err := os.ReadFile(path)
		for decoder := json.NewDecoder(bytes.NewReader(file)); err == nil && decoder.More(); {
			values = append(values, *new(T))
			err = decoder.Decode(&values[len(values)-1])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return values, nil
}

func id(prefix string, number int) string { return prefix + strconv.Itoa(number) }
