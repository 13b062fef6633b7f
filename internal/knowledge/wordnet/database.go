package wordnet

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

// This file reads WordNet's own files, which its manual page wndb(5WN) describes.

// address is a synset's part of speech, 'n' or 'a', and its offset in the data file of that part.
type address struct {
	part   byte
	offset string
}

type entry struct {
	address
	class    Class
	words    []string
	pointers []pointer
}

type pointer struct {
	symbol string
	to     address
}

var errCutShort = errors.New("the line is cut short, or not in WordNet's format")

// eachLine returns the licence, whose lines start with two spaces and a number.
func eachLine(folder fs.FS, name string, visit func(fields []string) error) (licence string, err error) {
	text, err := fs.ReadFile(folder, name)
	if err != nil {
		return "", err
	}
	for i, line := range strings.Split(string(text), "\n") {
		if fields := strings.Fields(line); len(fields) == 0 {
			continue
		} else if strings.HasPrefix(line, "  ") {
			licence += strings.Join(fields[1:], " ") + "\n"
		} else if err := visit(fields); err != nil {
			return "", fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
	}
	return licence, nil
}

// counted splits off the groups of fields that follow their count.
func counted(fields []string, base, groupSize int) (groups, rest []string, err error) {
	if len(fields) > 0 {
		count, err := strconv.ParseUint(fields[0], base, 16)
		if end := 1 + int(count)*groupSize; err == nil && end <= len(fields) {
			return fields[1:end], fields[end:], nil
		}
	}
	return nil, nil, errCutShort
}

func parseEntry(part byte, fields []string) (entry, error) {
	if len(fields) < 3 {
		return entry{}, errCutShort
	}
	class, classErr := strconv.ParseUint(fields[1], 10, 8)
	words, rest, wordsErr := counted(fields[3:], 16, 2)
	pointers, _, err := counted(rest, 10, 4)
	if errors.Join(classErr, wordsErr, err) != nil || len(words) == 0 {
		return entry{}, errCutShort
	}
	e := entry{address: address{part, fields[0]}, class: Class(class)}
	for i := 0; i < len(words); i += 2 {
		e.words = append(e.words, words[i])
	}
	for i := 0; i < len(pointers); i += 4 {
		e.pointers = append(e.pointers, pointer{pointers[i], address{pointers[i+2][0], pointers[i+1]}})
	}
	return e, nil
}

// parseSenses returns the offsets of a line of an index, the commonest sense first.
func parseSenses(fields []string) ([]string, error) {
	_, rest, err := counted(fields[min(3, len(fields)):], 10, 1)
	if err != nil || len(rest) < 3 {
		return nil, errCutShort
	}
	return rest[2:], nil
}
