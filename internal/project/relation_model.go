package project

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"

	"referent/internal/relation"
	"referent/internal/store"
)

// RelationModel is a relation extractor that a project can use.
type RelationModel = store.RelationModel

// RelationModels lists a project's own extractors, the newest first, and then the built-in one.
func (s *Service) RelationModels(ctx context.Context, project int64) ([]RelationModel, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]RelationModel, error) { return relationModels(tx, project) })
}

func relationModels(tx *store.Tx, project int64) ([]RelationModel, error) {
	list, listErr := tx.RelationModels(project)
	builtin, err := relation.Builtin()
	if err := cmp.Or(listErr, err); err != nil {
		return nil, err
	}
	inUse := !slices.ContainsFunc(list, func(m RelationModel) bool { return m.InUse })
	return append(list, RelationModel{InUse: inUse, RelationModelRecord: recordOf(relation.BuiltinName, builtin)}), nil
}

func recordOf(name string, model *relation.Model) store.RelationModelRecord {
	return store.RelationModelRecord{Name: name, Types: model.Types(), Languages: model.Languages}
}

func findRelationModel(tx *store.Tx, project int64, wanted func(RelationModel) bool) (RelationModel, error) {
	list, err := relationModels(tx, project)
	if i := slices.IndexFunc(list, wanted); i >= 0 {
		return list[i], nil
	}
	return RelationModel{}, cmp.Or(err, refuse("this project has no such relation model"))
}

func numbered(id int64) func(RelationModel) bool {
	return func(m RelationModel) bool { return m.ID == id }
}

// UseRelationModel makes an extractor the one that suggests relations. It changes no annotation.
func (s *Service) UseRelationModel(ctx context.Context, project, id int64) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		if _, err := findRelationModel(tx, project, numbered(id)); err != nil {
			return err
		}
		return tx.UseRelationModel(project, id)
	})
}

// RemoveRelationModel deletes one of a project's own extractors.
func (s *Service) RemoveRelationModel(ctx context.Context, project, id int64) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		switch m, err := findRelationModel(tx, project, numbered(id)); {
		case err != nil:
			return err
		case id == 0:
			return refuse("a built-in model cannot be deleted")
		case m.InUse:
			return refuse("%s is in use; switch to another model first", m.Name)
		default:
			return tx.RemoveRelationModel(project, id)
		}
	})
}

// RelationModelFile returns the name and the file of one of a project's own extractors.
func (s *Service) RelationModelFile(ctx context.Context, project, id int64) (name string, file []byte, err error) {
	err = s.store.Read(ctx, func(tx *store.Tx) error {
		m, err := findRelationModel(tx, project, numbered(id))
		if err == nil {
			name = m.Name
			file, err = tx.RelationModelFile(project, id)
		}
		return err
	})
	return name, file, err
}

// AddRelationModel stores an extractor's file once it has been read whole.
func (s *Service) AddRelationModel(ctx context.Context, project int64, fileName string, r io.Reader) error {
	name, file, err := readModelFile(fileName, r)
	if err != nil {
		return err
	}
	model, err := relation.Read(fileName, bytes.NewReader(file))
	if err != nil {
		return refuse("%v", err)
	}
	return s.storeRelationModel(ctx, project, recordOf(name, model), file)
}

func (s *Service) storeRelationModel(ctx context.Context, project int64, record store.RelationModelRecord, file []byte) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.AddRelationModel(project, record, file)
		return err
	})
}
