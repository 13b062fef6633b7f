package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"

	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/language"
	"referent/internal/words"
)

// formatFlag is a format that the user named.
type formatFlag struct{ format format.Format }

func (f *formatFlag) UnmarshalText(name []byte) (err error) {
	f.format, err = catalog.Lookup(string(name))
	return err
}

// encodingFlag is the label of a text encoding.
type encodingFlag struct{ label string }

func (e *encodingFlag) UnmarshalText(label []byte) error {
	e.label = string(label)
	if known, _ := charset.Lookup(e.label); known == nil {
		return fmt.Errorf("there is no encoding %q; some are utf-8, utf-16le, windows-1252 and gb18030", label)
	}
	return nil
}

// languageFlag is a BCP 47 tag.
type languageFlag struct{ tag string }

func (l *languageFlag) UnmarshalText(typed []byte) (err error) {
	l.tag, err = language.Parse(string(typed))
	return err
}

// readFlags belong to every command that reads documents from files.
type readFlags struct {
	Format   formatFlag        `placeholder:"FORMAT" help:"Read the files as this format, instead of recognising it: ${formats}."`
	Encoding encodingFlag      `placeholder:"NAME" help:"The encoding of files that declare none (default: utf-8)."`
	Lang     languageFlag      `placeholder:"TAG" help:"The language of the documents, such as en or zh, whatever the files say."`
	Choose   map[string]string `placeholder:"KEY=VALUE" mapsep:"none" help:"Settle what the files can mean in several ways; inspect lists the choices."`
	// assumed is the language of documents that name none.
	assumed string
	// forScoring lets stand-off annotation do without its text.
	forScoring bool
	// asResponse prefers a program's output where a file also has the key.
	asResponse bool
	// asPages wants the texts alone.
	asPages bool
}

func (f readFlags) open(paths []string) (*catalog.Batch, error) {
	batch, err := catalog.Open(paths, catalog.Options{
		Format: f.Format.format.Name, Encoding: f.Encoding.label, Language: f.Lang.tag, Choices: f.Choose,
		ForScoring: f.forScoring, AsResponse: f.asResponse, AsPages: f.asPages,
	})
	if err != nil {
		return nil, err
	}
	batch.AssumeLanguage(f.assumed)
	if err := batch.CheckChoices(); err != nil {
		return nil, errors.Join(err, batch.Close())
	}
	return batch, nil
}

// noteChoices says what was taken for granted.
func (f readFlags) noteChoices(con *console, choices []format.Choice) {
	flag := "--choose"
	if f.asResponse && f.forScoring {
		flag = "--choose-response"
	}
	for _, choice := range choices {
		if _, chosen := f.Choose[choice.Key]; chosen {
			continue
		}
		values := make([]string, len(choice.Options))
		for i, option := range choice.Options {
			values[i] = strconv.Quote(option.Value)
		}
		con.note("%s Taken: %s. For %s, add %s %s=VALUE.", choice.Question, values[0], strings.Join(values[1:], " or "), flag, choice.Key)
	}
}

// input is the documents under some paths. It reports bad files as it meets
// them, and goes on.
type input struct {
	flags readFlags
	paths []string
	con   *console
	// tally counts what has been read so far.
	tally *catalog.Tally
	// file is where the last document came from.
	file string
	// choices are set once all is read.
	choices []format.Choice
}

func (f readFlags) input(con *console, paths ...string) *input {
	return &input{flags: f, paths: paths, con: con, tally: catalog.NewTally()}
}

// read yields each good document, and ends with an error when it cannot go on
// or has found none.
func (in *input) read(ctx context.Context, label string) iter.Seq2[format.Item, error] {
	return func(yield func(format.Item, error) bool) {
		batch, err := in.flags.open(in.paths)
		if err != nil {
			yield(format.Item{}, err)
			return
		}
		defer func() { _ = batch.Close() }() // Nothing was written to it.
		progress := in.con.progress(label)
		for result := range batch.Read() {
			if err := ctx.Err(); err != nil {
				yield(format.Item{}, err)
				return
			}
			progress(result.Done, batch.Len())
			in.tally.Add(result)
			in.file = result.File
			switch {
			case result.Fault != nil:
				in.con.fault(result.Fault.Error())
			case result.Warning != nil:
				in.con.warn(result.Warning.Error())
			case !yield(result.Item, nil):
				return
			}
		}
		in.choices = batch.Choices()
		in.flags.noteChoices(in.con, in.choices)
		if in.tally.Documents == 0 {
			yield(format.Item{}, nothingIn(in.paths))
		}
	}
}

func (in *input) readAll(ctx context.Context) ([]format.Item, error) {
	var items []format.Item
	for item, err := range in.read(ctx, "Reading") {
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

// reject reports a document that was read but cannot be used.
func (in *input) reject(item format.Item, cause error) {
	fault := fmt.Sprintf("%s: %v", item.Document.Name, cause)
	in.tally.Errors = append(in.tally.Errors, fault)
	in.con.fault(fault)
}

// faults returns how many errors reading has reported.
func (in *input) faults() int { return len(in.tally.Errors) }

var errNoDocument = errors.New("no document could be read")

func nothingIn(paths []string) error {
	if len(paths) > 3 {
		return errNoDocument
	}
	return fmt.Errorf("%w from %s", errNoDocument, strings.Join(paths, ", "))
}

// incomplete fails a command that has done what it could, if faults were reported.
func incomplete(faults int) error {
	if faults == 0 {
		return nil
	}
	return fmt.Errorf("the result leaves out the input named in %s above", words.Count(faults, "error"))
}
