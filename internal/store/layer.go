package store

import (
	"cmp"
	"slices"

	"referent/annotation"
)

// LayerKind says whose layer it is.
type LayerKind string

// The kinds of layer.
const (
	Imported LayerKind = "imported"
	Resolver LayerKind = "resolver"
	// TrialRun is the resolver's answer to the bare text, kept only for comparing.
	TrialRun LayerKind = "trial"
	// Blank stays empty. It is what annotators start from who get the bare text.
	Blank     LayerKind = "blank"
	Annotator LayerKind = "annotator"
	// Practice is a newcomer's attempt, which counts for nothing else.
	Practice    LayerKind = "practice"
	Adjudicated LayerKind = "adjudicated"
)

// Layer describes a stored layer.
type Layer struct {
	ID       int64     `json:"id"`
	Document int64     `json:"document"`
	Kind     LayerKind `json:"kind"`
	// Owner is 0 unless the layer is one person's.
	Owner     int64  `json:"owner,omitempty"`
	OwnerName string `json:"ownerName,omitempty"`
	// Parent is the layer that this one started from, or 0.
	Parent   int64 `json:"-"`
	Revision int64 `json:"revision"`
	Mentions int   `json:"mentions"`
	Open     int   `json:"open"`
	Entities int   `json:"entities"`
}

// Title says whose layer it is.
func (l Layer) Title() string {
	if l.Kind == Practice {
		return l.OwnerName + " (practice)"
	}
	return cmp.Or(l.OwnerName, map[LayerKind]string{
		Imported: "Imported", Resolver: "Suggestions", TrialRun: "Resolver",
		Blank: "Bare text", Annotator: "The team", Adjudicated: "Adjudicated",
	}[l.Kind])
}

const selectLayer = `SELECT l.id, l.document_id, l.kind, ifnull(l.owner_id, 0), ifnull((SELECT name FROM users WHERE id = l.owner_id), ''),
	ifnull(l.parent_id, 0), l.revision, l.mention_count, l.open_count, l.entity_count FROM layers l `

func layerColumns(l *Layer) []any {
	return []any{&l.ID, &l.Document, &l.Kind, &l.Owner, &l.OwnerName, &l.Parent, &l.Revision, &l.Mentions, &l.Open, &l.Entities}
}

// Layers are those of one document, the oldest first.
type Layers []Layer

// Layers lists a document's layers.
func (t *Tx) Layers(document int64) (Layers, error) {
	return all(t, layerColumns, selectLayer+`WHERE document_id = ? ORDER BY id`, document)
}

// ProjectLayers lists the layers of all of a project's documents.
func (t *Tx) ProjectLayers(project int64) (map[int64]Layers, error) {
	return t.layersByDocument(`JOIN live_documents d ON d.id = l.document_id WHERE d.project_id = ?`, project)
}

// PeoplesLayers is ProjectLayers for those that people work in.
func (t *Tx) PeoplesLayers(project int64) (map[int64]Layers, error) {
	return t.layersByDocument(`CROSS JOIN live_documents d ON d.id = l.document_id
		WHERE l.kind IN ('annotator', 'practice', 'adjudicated') AND d.project_id = ?`, project)
}

func (t *Tx) layersByDocument(which string, project int64) (map[int64]Layers, error) {
	layers, err := all(t, layerColumns, selectLayer+which+` ORDER BY l.id`, project)
	byDocument := map[int64]Layers{}
	for _, l := range layers {
		byDocument[l.Document] = append(byDocument[l.Document], l)
	}
	return byDocument, err
}

// Find returns the layer of a kind and an owner, or the zero Layer.
func (layers Layers) Find(kind LayerKind, owner int64) Layer {
	return layers.first(func(l Layer) bool { return l.Kind == kind && l.Owner == owner })
}

// WithID returns the layer with an id, or the zero Layer.
func (layers Layers) WithID(id int64) Layer {
	return layers.first(func(l Layer) bool { return l.ID == id })
}

func (layers Layers) first(wanted func(Layer) bool) Layer {
	if i := slices.IndexFunc(layers, wanted); i >= 0 {
		return layers[i]
	}
	return Layer{}
}

// Starting returns the layer that annotators start from unless told otherwise.
func (layers Layers) Starting() Layer {
	return cmp.Or(layers.Find(Resolver, 0), layers.Find(Imported, 0))
}

// Working returns the layer that a's user edits, or else the one that they
// would start from.
func (layers Layers) Working(a Assignment) Layer {
	own := cmp.Or(layers.Find(Annotator, a.User), layers.Find(Annotator, 0))
	if a.Practice {
		own = layers.Find(Practice, a.User)
	}
	switch a.Start {
	case FromBlank:
		return cmp.Or(own, layers.Find(Blank, 0))
	case FromImported:
		return cmp.Or(own, layers.Find(Imported, 0))
	default:
		return cmp.Or(own, layers.Starting())
	}
}

// AddLayer stores a layer that starts from no other, and returns its id. It may
// change which layer is the document's current one.
func (t *Tx) AddLayer(document int64, kind LayerKind, contents annotation.Contents) (int64, error) {
	return t.AddOwnedLayer(document, kind, 0, contents)
}

// AddOwnedLayer is AddLayer for one person's layer.
func (t *Tx) AddOwnedLayer(document int64, kind LayerKind, owner int64, contents annotation.Contents) (int64, error) {
	id, err := t.insert(`INSERT INTO layers (document_id, kind, owner_id) VALUES (?, ?, ?)`, document, kind, orNull(owner))
	if err != nil {
		return 0, err
	}
	all := annotation.Change{Mentions: created(contents.Mentions), Entities: created(contents.Entities), Relations: created(contents.Relations)}
	if err := t.writeRecords(id, all); err != nil {
		return 0, err
	}
	return id, t.chooseCurrentLayer(document)
}

// RemoveTrialLayer deletes a document's TrialRun, if it has one.
func (t *Tx) RemoveTrialLayer(document int64) error {
	return t.exec(`DELETE FROM layers WHERE document_id = ? AND kind = 'trial'`, document)
}

func created[T any](records []T) []annotation.Delta[T] {
	deltas := make([]annotation.Delta[T], len(records))
	for i := range records {
		deltas[i].After = &records[i]
	}
	return deltas
}

// Fork makes a layer that starts as a copy of parent. It may change which layer
// is the document's current one.
func (t *Tx) Fork(parent Layer, kind LayerKind, owner int64) (Layer, error) {
	id, err := t.insert(`INSERT INTO layers
		(document_id, kind, owner_id, parent_id, parent_revision, revision, mention_count, open_count, entity_count)
		SELECT document_id, ?, ?, id, revision, revision, mention_count, open_count, entity_count FROM layers WHERE id = ?`,
		kind, orNull(owner), parent.ID)
	if err != nil {
		return Layer{}, err
	}
	for _, copyRecords := range []string{
		`INSERT INTO mentions SELECT ?, id, entity_id, record FROM mentions WHERE layer_id = ?`,
		`INSERT INTO entities SELECT ?, id, record FROM entities WHERE layer_id = ?`,
		`INSERT INTO relations SELECT ?, id, record FROM relations WHERE layer_id = ?`,
	} {
		if err := t.exec(copyRecords, id, parent.ID); err != nil {
			return Layer{}, err
		}
	}
	fork := Layer{ID: id, Document: parent.Document, Kind: kind, Owner: owner, Parent: parent.ID, Revision: parent.Revision}
	return fork, t.chooseCurrentLayer(parent.Document)
}

// chooseCurrentLayer takes the adjudicated layer, else the only annotator's,
// else the one that the annotators started from.
func (t *Tx) chooseCurrentLayer(document int64) error {
	if err := t.exec(`UPDATE documents SET current_layer_id = coalesce(
			(SELECT id FROM layers WHERE document_id = ?1 AND kind = 'adjudicated'),
			(SELECT min(id) FROM layers WHERE document_id = ?1 AND kind = 'annotator' HAVING count(*) = 1),
			(SELECT id FROM layers WHERE document_id = ?1 AND kind = 'resolver'),
			(SELECT id FROM layers WHERE document_id = ?1 AND kind = 'imported'))
		WHERE id = ?1`, document); err != nil {
		return err
	}
	return t.MarkDocumentChanged(document)
}
