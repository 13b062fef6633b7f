// Package release lays out a corpus for publishing: its files in parts and formats,
// a data card, and checksums. It knows nothing of where the documents are stored.
package release

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"io"
	"iter"
	"path"
	"strings"
	"time"

	"referent/internal/format"
	"referent/internal/format/catalog"
)

// Writer builds the zip of one release.
type Writer struct {
	// Card gains the counts and losses of what is added.
	Card Card

	zip       *zip.Writer
	root      string
	checksums strings.Builder
}

// NewWriter starts a release, all of whose files lie in a folder with its name.
func NewWriter(w io.Writer, card Card) *Writer {
	card.Version = cardVersion
	return &Writer{Card: card, zip: zip.NewWriter(w), root: catalog.FileName(card.Name)}
}

// Add writes the documents of one layer and one part in a format. It ranges over
// items once. The part is empty in a release that has no split.
func (w *Writer) Add(layer, part string, to format.Format, items iter.Seq2[format.Item, error]) error {
	tally := catalog.NewTally()
	counts := Counts{Layer: layer, Part: part}
	losses, err := catalog.Write(to, folder{w, path.Join(layer, to.Name, part)}, func(yield func(format.Item, error) bool) {
		for item, err := range items {
			if err == nil {
				tally.Add(catalog.Result{Item: item})
				counts.Names, counts.Relations = append(counts.Names, item.Document.Name), counts.Relations+len(item.Layer.Relations())
			}
			if !yield(item, err) {
				return
			}
		}
	})
	for _, loss := range losses {
		w.Card.Losses = append(w.Card.Losses, Loss{layer, to.Name, loss})
	}
	if to.Name == w.Card.Formats[0] {
		counts.Documents, counts.Tokens, counts.Mentions, counts.Entities = tally.Documents, tally.Tokens, tally.Mentions, tally.Entities
		counts.Ambiguous, counts.Split, counts.Deixis, counts.Bridging = tally.Ambiguous, tally.Split, tally.Deixis, tally.Bridging
		w.Card.Counts = append(w.Card.Counts, counts)
	}
	return err
}

// Close adds the data card and the checksums.
func (w *Writer) Close() error {
	files, err := w.Card.files()
	if err != nil {
		return err
	}
	for _, file := range files {
		if err := w.write(file.Name, file.Data); err != nil {
			return err
		}
	}
	if err := w.write("SHA256SUMS", []byte(w.checksums.String())); err != nil {
		return err
	}
	return w.zip.Close()
}

func (w *Writer) write(name string, data []byte) error {
	fmt.Fprintf(&w.checksums, "%x  %s\n", sha256.Sum256(data), name)
	file, err := w.zip.CreateHeader(&zip.FileHeader{Name: path.Join(w.root, name), Method: zip.Deflate, Modified: w.Card.Created.In(time.UTC)})
	if err == nil {
		_, err = file.Write(data)
	}
	return err
}

type folder struct {
	*Writer
	path string
}

func (f folder) WriteFile(name string, data []byte) error {
	return f.write(path.Join(f.path, name), data)
}
