package store

import (
	"cmp"
	"crypto/sha256"
	"database/sql"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
)

// Document describes a stored document, with the counts of its current layer.
type Document struct {
	ID           int64  `json:"id"`
	Project      int64  `json:"project"`
	Name         string `json:"name"`
	Language     string `json:"language,omitempty"`
	Format       string `json:"format"`
	Opening      string `json:"opening"`
	Tokens       int    `json:"tokens"`
	Mentions     int    `json:"mentions"`
	Open         int    `json:"open"`
	Entities     int    `json:"entities"`
	State        State  `json:"state" enum:"todo,started,finished,reopened,adjudicated"`
	TextLength   int    `json:"-"`
	CurrentLayer int64  `json:"-"`
	// CurrentKind is the kind of the current layer.
	CurrentKind LayerKind `json:"-"`
	// CurrentOwner is that layer's owner, or 0.
	CurrentOwner int64 `json:"-"`
	// Shared is its project's.
	Shared bool `json:"-"`
}

const selectDocument = `SELECT d.id, d.project_id, d.name, d.language, d.format, d.opening, d.token_count,
	l.mention_count, l.open_count, l.entity_count, d.text_length, l.id, l.kind, ifnull(l.owner_id, 0),
	(SELECT shared FROM projects WHERE id = d.project_id), (SELECT state FROM document_states WHERE document_id = d.id)
	FROM live_documents d JOIN layers l ON l.id = d.current_layer_id `

func documentColumns(d *Document) []any {
	return []any{
		&d.ID, &d.Project, &d.Name, &d.Language, &d.Format, &d.Opening, &d.Tokens,
		&d.Mentions, &d.Open, &d.Entities, &d.TextLength, &d.CurrentLayer, &d.CurrentKind, &d.CurrentOwner, &d.Shared, &d.State,
	}
}

// Page picks part of a list. A Limit of 0 means all.
type Page struct{ Offset, Limit int }

func (p Page) limit() int {
	if p.Limit == 0 {
		return -1
	}
	return p.Limit
}

// Documents lists by name the documents of a project whose names contain part.
func (t *Tx) Documents(project int64, part string, page Page) ([]Document, error) {
	return all(t, documentColumns, selectDocument+
		`WHERE d.project_id = ? AND (?2 = '' OR instr(fold(d.name), ?2)) ORDER BY d.name LIMIT ? OFFSET ?`,
		project, fold(part), page.limit(), page.Offset)
}

// Document finds a document by id.
func (t *Tx) Document(id int64) (Document, error) {
	return one(t, documentColumns, selectDocument+`WHERE d.id = ?`, id)
}

// DocumentNamed finds a document by name, whatever the letter case.
func (t *Tx) DocumentNamed(project int64, name string) (Document, error) {
	return one(t, documentColumns, selectDocument+`WHERE d.project_id = ? AND d.name = ?`, project, name)
}

// Neighbours returns the ids of the documents before and after d by name, with
// 0 at either end.
func (t *Tx) Neighbours(d Document) ([2]int64, error) {
	return one(t, func(ids *[2]int64) []any { return []any{&ids[0], &ids[1]} }, `SELECT
		ifnull((SELECT id FROM live_documents WHERE project_id = ?1 AND name < ?2 ORDER BY name DESC LIMIT 1), 0),
		ifnull((SELECT id FROM live_documents WHERE project_id = ?1 AND name > ?2 ORDER BY name LIMIT 1), 0)`, d.Project, d.Name)
}

// Twin finds the stored document that has doc's name and text.
func (t *Tx) Twin(project int64, doc *annotation.Document) (Document, error) {
	return one(t, documentColumns, selectDocument+
		`WHERE d.project_id = ?1 AND d.fingerprint = ?2 AND ?3 IN (fold(d.source_name), fold(d.name))`,
		project, fingerprint(doc.Text), fold(doc.Name))
}

// OnlyWithText finds the document that has a text, unless several have.
func (t *Tx) OnlyWithText(project int64, text annotation.Text) (Document, error) {
	found, err := all(t, documentColumns, selectDocument+`WHERE d.project_id = ? AND d.fingerprint = ? LIMIT 2`, project, fingerprint(text))
	if len(found) != 1 {
		return Document{}, cmp.Or(err, ErrNotFound)
	}
	return found[0], nil
}

func fingerprint(text annotation.Text) []byte {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(string(text)), "")))
	return sum[:]
}

// AddDocument stores doc under name with its imported layer, and returns its id.
func (t *Tx) AddDocument(project int64, name string, doc *annotation.Document, layer annotation.Contents) (int64, error) {
	id, err := t.insert(`INSERT INTO documents
		(project_id, name, source_name, fingerprint, language, format, opening, token_count, text_length)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		project, name, doc.Name, fingerprint(doc.Text), doc.Language, doc.Source.Format, opening(doc.Text), len(doc.Tokens), len(doc.Text))
	if err != nil {
		return 0, err
	}
	if err := t.addText(id, doc); err != nil {
		return 0, err
	}
	for position, file := range doc.Source.Files {
		hash := sha256.Sum256(file.Data)
		if err := t.exec(`INSERT OR IGNORE INTO blobs VALUES (?, ifnull(?, x''))`, hash[:], file.Data); err != nil {
			return 0, err
		}
		if err := t.exec(`INSERT INTO source_files VALUES (?, ?, ?, ?)`, id, position, file.Name, hash[:]); err != nil {
			return 0, err
		}
	}
	_, err = t.AddLayer(id, Imported, layer)
	return id, err
}

// opening gives the first words of a text on one line, with a dot between paragraphs.
func opening(text annotation.Text) string {
	const length = 160
	var paragraphs []string
	for paragraph := range strings.SplitSeq(string(text[:min(len(text), length)]), "\n\n") {
		own := annotation.Text(paragraph)
		if words := own.Phrase(annotation.Span{{End: len(own)}}); words != "" {
			paragraphs = append(paragraphs, words)
		}
	}
	return strings.Join(paragraphs, " · ")
}

func offsetsOf(tokens []annotation.Token) []int {
	offsets := make([]int, 0, 2*len(tokens))
	for _, token := range tokens {
		offsets = append(offsets, token.Start, token.End)
	}
	return offsets
}

func (t *Tx) addText(id int64, doc *annotation.Document) error {
	var syntax, markup sql.NullString
	if doc.Markup != nil {
		markup = sql.NullString{String: toJSON(doc.Markup), Valid: true}
	}
	if slices.ContainsFunc(doc.Tokens, func(token annotation.Token) bool { return token != annotation.Token{Range: token.Range} }) {
		syntax = sql.NullString{String: toJSON(doc.Tokens), Valid: true}
	}
	return t.exec(`INSERT INTO texts VALUES (?, ?, ?, ?, ?, ?, ?)`,
		id, string(doc.Text), toJSON(offsetsOf(doc.Tokens)), toJSON(doc.Sentences), toJSON(doc.Paragraphs), syntax, markup)
}

// Text returns a document's text and segmentation, without the input's tags,
// trees and source files.
func (t *Tx) Text(id int64) (*annotation.Document, error) {
	var text, offsets string
	doc, err := one(t, func(d *annotation.Document) []any {
		return []any{&d.Name, &d.Language, &d.Source.Format, &text, &offsets, fromJSON{&d.Sentences}, fromJSON{&d.Paragraphs}, fromJSON{&d.Markup}}
	}, `SELECT name, language, format, text, tokens, sentences, paragraphs, markup
		FROM live_documents JOIN texts ON document_id = id WHERE id = ?`, id)
	if err != nil {
		return nil, err
	}
	doc.Text = annotation.Text(text)
	doc.Tokens, err = tokensAt(offsets)
	return &doc, err
}

// tokensAt reads a JSON list of starts and ends. Package json takes several times
// as long over it as over all the rest of a text.
func tokensAt(offsets string) ([]annotation.Token, error) {
	numbers := strings.Split(strings.Trim(offsets, "[]"), ",")
	tokens := make([]annotation.Token, len(numbers)/2)
	for i := range tokens {
		start, startErr := strconv.Atoi(numbers[2*i])
		end, err := strconv.Atoi(numbers[2*i+1])
		if err := cmp.Or(startErr, err); err != nil {
			return nil, err
		}
		tokens[i].Range = annotation.Range{Start: start, End: end}
	}
	return tokens, nil
}

// WholeDocument returns a document as it was imported.
func (t *Tx) WholeDocument(id int64) (*annotation.Document, error) {
	doc, err := t.Text(id)
	if err != nil {
		return nil, err
	}
	tokens, err := one(t, record[[]annotation.Token], `SELECT syntax FROM texts WHERE document_id = ?`, id)
	if err != nil {
		return nil, err
	}
	if tokens != nil {
		doc.Tokens = tokens
	}
	doc.Source.Files, err = all(t, func(f *annotation.File) []any { return []any{&f.Name, &f.Data} },
		`SELECT name, data FROM source_files JOIN blobs USING (hash) WHERE document_id = ? ORDER BY position`, id)
	return doc, err
}
