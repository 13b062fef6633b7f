package project

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"referent/internal/language"
	"referent/internal/resolver"
	"referent/internal/store"
	"referent/internal/words"
)

// MaxModelSize is the most bytes that a model's file may have.
const MaxModelSize = resolver.MaxModelSize

// These come out of the store as they are.
type (
	// Trial says how a trained model did beside the one before it.
	Trial = store.Trial
	// Marks are a model's scores.
	Marks = store.Marks
)

// Model is a resolver model that a project can use.
type Model struct {
	ID          string   `json:"id" doc:"A built-in model's name, or a number."`
	Name        string   `json:"name"`
	Languages   []string `json:"languages"`
	Builtin     bool     `json:"builtin,omitempty"`
	Description string   `json:"description,omitempty"`
	Recipe      string   `json:"recipe,omitempty"`
	Created     int64    `json:"created,omitempty" doc:"Seconds since 1970."`
	Trial       *Trial   `json:"trial,omitempty" doc:"Present when it was trained in this project."`
	InUse       bool     `json:"inUse,omitempty" doc:"Set when it serves any of its languages."`

	stored int64
	// serves lists the languages for which it is in use.
	serves []string
}

// Models lists a project's own models, the newest first, and then the
// built-in ones for its languages.
func (s *Service) Models(ctx context.Context, project int64) ([]Model, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Model, error) { return models(tx, project) })
}

func models(tx *store.Tx, project int64) (list []Model, err error) {
	p, projectErr := tx.Project(project)
	present, presentErr := languagesOf(tx, p)
	chosen, chosenErr := tx.ChosenModels(project)
	stored, err := tx.Models(project)
	if err := cmp.Or(projectErr, presentErr, chosenErr, err); err != nil {
		return nil, err
	}
	for _, m := range stored {
		if len(m.Languages) == 0 {
			m.Languages = []string{language.English}
		}
		list = append(list, Model{
			ID: strconv.FormatInt(m.ID, 10), Name: m.Name, Languages: m.Languages, Recipe: m.Recipe, Created: m.Created, Trial: m.Trial, stored: m.ID,
		})
	}
	for _, b := range resolver.Builtins() {
		if slices.Contains(present, b.Language) || chosen[b.Language] != "" {
			list = append(list, Model{ID: b.Name, Name: b.Name, Languages: []string{b.Language}, Builtin: true, Description: b.Description})
		}
	}
	for i, m := range list {
		for _, tag := range m.Languages {
			if m.ID == cmp.Or(chosen[tag], builtinFor(p.Scheme, tag)) {
				list[i].InUse, list[i].serves = true, append(list[i].serves, tag)
			}
		}
	}
	return list, nil
}

func findModel(tx *store.Tx, project int64, id string) (Model, error) {
	list, err := models(tx, project)
	i := slices.IndexFunc(list, func(m Model) bool { return m.ID == id })
	if i < 0 {
		return Model{}, cmp.Or(err, refuse("this project has no model %q", id))
	}
	return list[i], nil
}

// openModel keeps a few models in memory, since reading one takes a second.
func (s *Service) openModel(ctx context.Context, project int64, m Model) (*resolver.Model, error) {
	if m.Builtin {
		return resolver.Open(m.ID)
	}
	// Annotators who ask at the same moment must not each read it.
	s.opening.Lock()
	defer s.opening.Unlock()
	if opened, ok := s.models.Get(m.stored); ok {
		return opened, nil
	}
	file, err := store.Get(ctx, s.store, func(tx *store.Tx) ([]byte, error) { return tx.ModelFile(project, m.stored) })
	if err != nil {
		return nil, err
	}
	opened, err := resolver.Read(m.Name, bytes.NewReader(file))
	if err != nil {
		return nil, refuse("%v", err)
	}
	s.models.Add(m.stored, opened)
	return opened, nil
}

// RemoveModel deletes one of a project's own models.
func (s *Service) RemoveModel(ctx context.Context, project int64, id string) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		switch m, err := findModel(tx, project, id); {
		case err != nil:
			return err
		case m.Builtin:
			return refuse("a built-in model cannot be deleted")
		case m.InUse:
			return refuse("%s is in use; switch to another model first", m.Name)
		default:
			return tx.RemoveModel(project, m.stored)
		}
	})
}

// ModelFile returns the name and the file of one of a project's own models.
func (s *Service) ModelFile(ctx context.Context, project int64, id string) (name string, file []byte, err error) {
	err = s.store.Read(ctx, func(tx *store.Tx) error {
		m, err := findModel(tx, project, id)
		if err != nil || m.Builtin {
			return cmp.Or(err, refuse("every Referent has the built-in models, so they do not download"))
		}
		name = m.Name
		file, err = tx.ModelFile(project, m.stored)
		return err
	})
	return name, file, err
}

// readModelFile returns the name and the bytes of an upload.
func readModelFile(fileName string, r io.Reader) (name string, file []byte, err error) {
	if name, err = cleanName("a model", strings.TrimSuffix(path.Base(fileName), path.Ext(fileName))); err != nil {
		return "", nil, err
	}
	file, err = io.ReadAll(io.LimitReader(r, MaxModelSize+1))
	if err == nil && len(file) > MaxModelSize {
		err = refuse("%s is larger than the limit of %s for a model", fileName, words.Size(MaxModelSize))
	}
	return name, file, err
}

// AddModel stores a model's file once it has been read whole, and returns its id.
func (s *Service) AddModel(ctx context.Context, project int64, fileName string, r io.Reader) (string, error) {
	name, file, err := readModelFile(fileName, r)
	if err != nil {
		return "", err
	}
	model, err := resolver.Read(fileName, bytes.NewReader(file))
	if err != nil {
		return "", refuse("%v", err)
	}
	return s.storeModel(ctx, project, store.ModelRecord{Name: name, Recipe: model.Info().Recipe, Languages: model.Languages}, file)
}

func (s *Service) storeModel(ctx context.Context, project int64, record store.ModelRecord, file []byte) (string, error) {
	var id int64
	err := s.store.Write(ctx, func(tx *store.Tx) error {
		p, err := tx.Project(project)
		if err != nil {
			return err
		}
		if len(record.Languages) == 0 {
			record.Languages = []string{language.Primary(p.Language)}
		}
		id, err = tx.AddModel(project, record, file)
		return err
	})
	return strconv.FormatInt(id, 10), err
}
