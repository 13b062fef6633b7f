// Package format is what the readers and writers of file formats share. Each
// format is a package below it, and catalog lists them.
package format

import (
	"fmt"
	"iter"

	"referent/annotation"
)

// Item is a document with one layer over it.
type Item struct {
	// Document comes from a reader without tokens and sentences when the format
	// has none. It always has them by the time that a writer sees it.
	Document *annotation.Document
	// Layer is never nil.
	Layer *annotation.Layer
	// Scheme is the scheme that the file follows or, on export, the project's.
	// It is nil for plain text, may be shared, and must not be changed.
	Scheme *annotation.Scheme
	// Annotator is whose layer it is, where the files hold several people's
	// annotation of one text and say so.
	Annotator string
}

// Curator is the Annotator of the version that a team has settled on.
const Curator = "CURATION_USER"

// Format reads and writes one kind of file.
type Format struct {
	// Name is what --format and --to take.
	Name string
	// Title is the name that people know it by.
	Title string
	// Untokenized says that its files have no tokens, so the segmenter makes them.
	Untokenized bool
	// Find lists the units among paths, which no other format has taken. With
	// forced, the user named this format, so extensions must not stand in the way.
	// It reads no more than it needs to recognise files.
	Find func(in *Input, paths []string, forced bool) []Unit
	// Write exports items, whose document names are distinct and safe as file
	// names. It fails only when out or items does; what the format cannot hold
	// goes to losses.
	Write func(out Output, items iter.Seq2[Item, error], losses *Losses) error
}

// Unit is files that are read together: a CoNLL-U file, an APF file with its
// source, or an MMAX2 document with its levels.
type Unit struct {
	// Path is the file that stands for the unit.
	Path string
	// Companions are the other files that belong to the unit or to its project,
	// so that no other format takes them and they are not reported as skipped.
	Companions []string
	// Read yields each document, or a *Problem in its place. Units are read
	// concurrently.
	Read func(options ReadOptions) iter.Seq2[Item, error]
}

// ReadOptions are what a reader gets from its caller.
type ReadOptions struct {
	// Encoding is the label of the encoding of files that declare none. Empty
	// means UTF-8.
	Encoding string
	// ForScoring says that the documents will only be scored, never stored or
	// written, so that stand-off annotation may do without its text.
	ForScoring bool
	// AsResponse says that a program's output is wanted, where a file also has the key.
	AsResponse bool
	// AllowEmpty makes a page or text without words a document, and no fault.
	AllowEmpty bool
	// Choices are the user's, by key. Offer hears of each choice that a document has.
	// Readers use both through Choose.
	Choices map[string]string
	Offer   func(Choice)
	// Warn reports something odd that did not stop the document.
	Warn func(*Problem)
}

// Problem is a fault in an input file, in words for the person who has it.
type Problem struct {
	File string `json:"file"`
	// Line counts from 1, and is 0 when the fault has no one place.
	Line  int    `json:"line,omitempty"`
	Cause string `json:"cause"`
}

func (p *Problem) Error() string {
	if p.Line == 0 {
		return p.File + ": " + p.Cause
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Cause)
}

// Output receives the files of an export, by slash-separated relative paths.
type Output interface {
	WriteFile(path string, data []byte) error
}

// Loss is one kind of thing that an export left out of, or changed in, one
// document.
type Loss struct {
	Document string `json:"document"`
	// What reads well after a count, as in "3 × second reading left out".
	What  string `json:"what"`
	Count int    `json:"count"`
	// Mentions are where it happened, when it happened to mentions.
	Mentions []annotation.MentionID `json:"mentions,omitempty"`
}

// Losses collects the losses of one export. The zero value is ready.
type Losses struct {
	List     []Loss
	position map[[2]string]int
}

// Add counts one loss. The mention may be empty.
func (l *Losses) Add(document, what string, mention annotation.MentionID) {
	key := [2]string{document, what}
	i, seen := l.position[key]
	if !seen {
		if l.position == nil {
			l.position = map[[2]string]int{}
		}
		i = len(l.List)
		l.position[key] = i
		l.List = append(l.List, Loss{Document: document, What: what})
	}
	l.List[i].Count++
	if mention != "" {
		l.List[i].Mentions = append(l.List[i].Mentions, mention)
	}
}

// AddAnnotation counts all of an item's layer, for formats that hold text alone.
func (l *Losses) AddAnnotation(item Item) {
	name := item.Document.Name
	for _, m := range item.Layer.Mentions() {
		l.Add(name, "mention left out", m.ID)
	}
	for range item.Layer.Entities() {
		l.Add(name, "entity left out", "")
	}
	for range item.Layer.Relations() {
		l.Add(name, "relation left out", "")
	}
}
