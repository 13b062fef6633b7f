package catalog

import (
	"cmp"
	"errors"
	"iter"
	"runtime"
	"sync"

	"referent/internal/format"
	"referent/internal/language"
	"referent/internal/nlp/segment"
)

// MaxDocumentLength is the most characters that a document may have.
const MaxDocumentLength = 5_000_000

// Result is one outcome of reading. Just one of Item, Fault and Warning is set.
type Result struct {
	Item    format.Item
	Fault   *format.Problem
	Warning *format.Problem
	// File is where Item came from, as the user knows it.
	File string
	// Done counts the units before this one, for showing progress.
	Done int
}

// Read yields the documents, all with tokens and sentences, and every fault
// and warning. It reads ahead on all cores, and keeps the order of the files.
func (b *Batch) Read() iter.Seq[Result] {
	return func(yield func(Result) bool) {
		for _, result := range b.found {
			if !yield(result) {
				return
			}
		}
		var readers sync.WaitGroup
		defer readers.Wait()
		stop := make(chan struct{})
		defer close(stop)

		queue := make(chan chan Result, runtime.GOMAXPROCS(0))
		readers.Go(func() {
			defer close(queue)
			for i := range b.units {
				results := make(chan Result, 4)
				if !send(queue, results, stop) {
					return
				}
				readers.Go(func() {
					defer close(results)
					b.readUnit(i, func(result Result) bool { return send(results, result, stop) })
				})
			}
		})
		for results := range queue {
			for result := range results {
				if !yield(result) {
					return
				}
			}
		}
	}
}

func send[T any](to chan<- T, value T, stop <-chan struct{}) bool {
	select {
	case to <- value:
		return true
	case <-stop:
		return false
	}
}

func (b *Batch) readUnit(position int, yield func(Result) bool) {
	u := b.units[position]
	defer func() {
		// A reader's bug must cost one file, not the server and everyone on it.
		if cause := recover(); cause != nil {
			yield(Result{Fault: u.in.Problem(u.Path, 0, "Referent failed on this file: %v", cause), Done: position})
		}
	}()
	options := format.ReadOptions{
		Encoding:   b.options.Encoding,
		ForScoring: b.options.ForScoring,
		AsResponse: b.options.AsResponse,
		Choices:    b.options.Choices,
		Offer:      b.offers.add,
		AllowEmpty: b.options.AsPages,
		Warn:       func(warning *format.Problem) { yield(Result{Warning: warning, Done: position}) },
	}
	for item, err := range u.Read(options) {
		if err == nil {
			item.Document.Language = cmp.Or(b.options.Language, usualTag(item.Document.Language), b.assumed)
			err = u.complete(item, b.options, options.Warn)
		}
		result := Result{File: u.in.Problem(u.Path, 0, "").File, Done: position}
		if problem, ok := errors.AsType[*format.Problem](err); ok {
			result.Fault = problem
		} else if err != nil {
			result.Fault = u.in.Problem(u.Path, 0, "%v", err)
		} else {
			result.Item = item
		}
		if !yield(result) {
			return
		}
	}
}

// usualTag keeps a language that nobody knows as the file has it.
func usualTag(declared string) string {
	tag, _ := language.Parse(declared)
	return cmp.Or(tag, declared)
}

func (u unit) complete(item format.Item, options Options, warn func(*format.Problem)) error {
	doc := item.Document
	if len(doc.Text) > MaxDocumentLength {
		return u.in.Problem(u.Path, 0, "the document %q has %d characters, and the limit is %d; split it",
			doc.Name, len(doc.Text), MaxDocumentLength)
	}
	if options.AsPages {
		return doc.Check()
	}
	// A file that has its own words and names no language makes no claim to doubt.
	if len(doc.Tokens) == 0 || doc.Language != "" {
		if err := language.CheckScript(doc.Language, doc.Text); err != nil {
			warn(u.in.Problem(u.Path, 0, "the document %q may need another language: %v", doc.Name, err))
		}
	}
	if len(doc.Tokens) == 0 {
		if err := segment.Document(doc); err != nil {
			return err
		}
	}
	return doc.Check()
}

// ReadAll returns the documents under paths, or the first fault.
func ReadAll(paths ...string) ([]format.Item, error) {
	batch, err := Open(paths, Options{})
	if err != nil {
		return nil, err
	}
	defer func() { _ = batch.Close() }()
	var items []format.Item
	for result := range batch.Read() {
		if result.Fault != nil {
			return nil, result.Fault
		}
		if result.Warning == nil {
			items = append(items, result.Item)
		}
	}
	return items, nil
}
