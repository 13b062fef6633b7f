package project

import (
	"cmp"
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/format/catalog"
	"referent/internal/language"
	"referent/internal/nlp/segment"
	"referent/internal/store"
	"referent/internal/words"
)

func parseLanguage(typed string) (string, error) {
	tag, err := language.Parse(typed)
	if err != nil {
		return "", refuse("%v", err)
	}
	return tag, nil
}

// LanguageUse is the documents of a project that have one tag.
type LanguageUse struct {
	Language  string `json:"language" doc:"Empty for documents that name none, which are taken for English."`
	Documents int    `json:"documents"`
	Model     string `json:"model,omitempty" doc:"The name of the model that serves them, if any."`
}

// Languages lists the languages of a project's documents, the commonest first.
func (s *Service) Languages(ctx context.Context, project int64) ([]LanguageUse, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]LanguageUse, error) {
		counts, countsErr := tx.Languages(project)
		list, err := models(tx, project)
		uses := make([]LanguageUse, len(counts))
		for i, c := range counts {
			uses[i] = LanguageUse{c.Language, c.Documents, serving(list, c.Language).Name}
		}
		return uses, cmp.Or(countsErr, err)
	})
}

// SetLanguage sets the language that later imports give to documents that name none.
func (s *Service) SetLanguage(ctx context.Context, project int64, typed string) error {
	tag, err := parseLanguage(typed)
	if err != nil {
		return err
	}
	return s.store.Write(ctx, func(tx *store.Tx) error { return tx.SetProjectLanguage(project, tag) })
}

// QueueLanguageChange corrects, as a job, all documents that have one tag.
func (s *Service) QueueLanguageChange(ctx context.Context, project int64, from, to string) (Job, error) {
	tag, tagErr := parseLanguage(to)
	documents, err := store.Get(ctx, s.store, func(tx *store.Tx) ([]int64, error) { return tx.DocumentsIn(project, from) })
	if err := cmp.Or(tagErr, err); err != nil {
		return Job{}, err
	}
	return s.queue(ctx, project, LanguageJob, store.JobArguments{Documents: documents, Language: tag})
}

func (s *Service) changeLanguages(ctx context.Context, documents []int64, tag string, progress Progress) (outcome store.JobOutcome, err error) {
	for i, id := range documents {
		progress(i, len(documents))
		corrected, err := s.CorrectLanguage(ctx, id, tag)
		if err != nil {
			return outcome, err
		}
		if corrected.Warning != "" {
			outcome.Warnings = append(outcome.Warnings, corrected.Warning)
		}
		outcome.Summary = "Changed the language of " + words.Count(i+1, "document") + "."
	}
	return outcome, nil
}

// Corrected says what a change of a document's language did.
type Corrected struct {
	Language string `json:"language"`
	Recut    bool   `json:"recut" doc:"Set when the document has other words or sentences now."`
	Warning  string `json:"warning,omitempty" doc:"Present when the text is in another script than the language's."`
}

// CorrectLanguage changes a document's language. Words and sentences that
// Referent cut itself are cut again; mentions count characters, and stay as they are.
func (s *Service) CorrectLanguage(ctx context.Context, document int64, typed string) (Corrected, error) {
	tag, tagErr := parseLanguage(typed)
	doc, err := store.Get(ctx, s.store, func(tx *store.Tx) (*annotation.Document, error) { return tx.Text(document) })
	if err := cmp.Or(tagErr, err); err != nil {
		return Corrected{}, err
	}
	corrected, recut := Corrected{Language: tag}, *doc
	if err := language.CheckScript(tag, doc.Text); err != nil {
		corrected.Warning = doc.Name + ": " + err.Error()
	}
	if source, _ := catalog.Lookup(doc.Source.Format); source.Untokenized {
		recut.Language, recut.Tokens = tag, nil
		if err := segment.Document(&recut); err != nil {
			return Corrected{}, err
		}
	}
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		layers, err := tx.Layers(document)
		if err := cmp.Or(err, tx.SetDocumentLanguage(document, tag)); err != nil {
			return err
		}
		// An adjudicator's questions follow from the words, and the answers must keep their questions.
		same := slices.Equal(recut.Tokens, doc.Tokens) && slices.Equal(recut.Sentences, doc.Sentences)
		if corrected.Recut = !same && doc.Language != tag && layers.Find(store.Adjudicated, 0).ID == 0; corrected.Recut {
			return tx.Recut(document, &recut)
		}
		return nil
	})
	if corrected.Recut {
		s.tallies.Purge()
		s.counts.Purge()
		s.questions.Purge()
	}
	return corrected, err
}
