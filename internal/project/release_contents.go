package project

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"referent/annotation"
	"referent/internal/agreement"
	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/release"
	"referent/internal/store"
)

// The layers that a release can have. Each is also the name of its folder.
const (
	currentLayers    = "current"
	annotatorsLayers = "annotators"
	importedLayers   = "imported"
)

func releasedDocuments(tx *store.Tx, project int64, plan ReleasePlan) ([]Document, error) {
	documents, err := tx.Documents(project, plan.Names, Page{})
	if err != nil {
		return nil, err
	}
	listed, err := documentsNamed(tx, project, plan.Documents)
	if err != nil {
		return nil, err
	}
	documents = slices.DeleteFunc(documents, func(d Document) bool {
		farEnough := plan.State == "any" || d.State == store.StateAdjudicated || string(d.State) == plan.State
		return !farEnough || len(listed) > 0 && !listed[d.ID]
	})
	if len(documents) == 0 {
		return nil, refuse("no document fits that choice, so the release would be empty")
	}
	return documents, nil
}

func documentsNamed(tx *store.Tx, project int64, names []string) (map[int64]bool, error) {
	found := map[int64]bool{}
	for _, name := range names {
		d, err := tx.DocumentNamed(project, tidy(name))
		if errors.Is(err, ErrNotFound) {
			return nil, refuse("this project has no document named %q", name)
		} else if err != nil {
			return nil, err
		}
		found[d.ID] = true
	}
	return found, nil
}

// released is one layer of one document.
type released struct {
	Document
	layer int64
}

// section is a folder of a release, apart from its format.
type section struct{ layer, part string }

// writeRelease returns the part of each document, which is empty without a split.
func (s *Service) writeRelease(ctx context.Context, project int64, r *Release, to io.Writer, progress Progress) (map[int64]string, error) {
	plan, created := r.Plan, time.Unix(r.Created, 0).UTC()
	work, err := s.measureWork(ctx, AgreementQuery{Project: project})
	if err != nil {
		return nil, err
	}
	return store.Get(ctx, s.store, func(tx *store.Tx) (map[int64]string, error) {
		p, projectErr := tx.Project(project)
		documents, documentsErr := releasedDocuments(tx, project, plan)
		splits, splitsErr := splitDocuments(tx, project, plan, documents)
		layers, layersErr := tx.ProjectLayers(project)
		assignments, err := tx.ProjectAssignments(project)
		if err := cmp.Or(projectErr, documentsErr, splitsErr, layersErr, err); err != nil {
			return nil, err
		}
		w := release.NewWriter(to, release.Card{
			Name: plan.Name, Project: p.Name, Created: created, Notes: strings.TrimSpace(plan.Notes), Formats: plan.Formats, Scheme: p.Scheme,
			Treatment: release.Treatment{Ambiguity: plan.Ambiguity, KeepSuggestions: plan.Suggestions == "keep"},
			Agreement: releasedAgreement(work, splits),
		})
		if slices.Contains(plan.Layers, currentLayers) {
			for _, loss := range unsettled(documents, layers) {
				w.Card.Losses = append(w.Card.Losses, release.Loss{Layer: currentLayers, Loss: loss})
			}
		}
		sections, total := sectionsOf(plan, documents, splits, layers, assignments)
		if total == 0 {
			return nil, refuse("no annotator has finished any of those documents, so the release would be empty")
		}
		done := 0
		for _, at := range slices.SortedFunc(maps.Keys(sections), inReadingOrder) {
			if err := addSection(tx, w, p, at, sections[at], func() error {
				done++
				progress(done, total*len(plan.Formats))
				return ctx.Err()
			}); err != nil {
				return nil, err
			}
		}
		r.Warnings = w.Card.Warnings()
		return splits, w.Close()
	})
}

func inReadingOrder(a, b section) int {
	order := []string{importedLayers, currentLayers}
	return cmp.Or(slices.Index(order, b.layer)-slices.Index(order, a.layer), cmp.Compare(a.layer, b.layer),
		slices.Index(release.Parts, a.part)-slices.Index(release.Parts, b.part))
}

func splitDocuments(tx *store.Tx, project int64, plan ReleasePlan, documents []Document) (map[int64]string, error) {
	if len(plan.DevDocuments)+len(plan.TestDocuments) > 0 {
		return splitByName(tx, project, plan, documents)
	}
	earlier, err := tx.Splits(project)
	names, parts := make([]string, len(documents)), make([]string, len(documents))
	if plan.Dev+plan.Test > 0 {
		for i, d := range documents {
			if names[i] = d.Name; !plan.Reshare {
				parts[i] = earlier[d.ID]
			}
		}
		parts = release.Split(names, parts, plan.Dev, plan.Test)
	}
	splits := make(map[int64]string, len(documents))
	for i, d := range documents {
		splits[d.ID] = parts[i]
	}
	return splits, err
}

func splitByName(tx *store.Tx, project int64, plan ReleasePlan, documents []Document) (map[int64]string, error) {
	dev, devErr := documentsNamed(tx, project, plan.DevDocuments)
	test, err := documentsNamed(tx, project, plan.TestDocuments)
	splits := make(map[int64]string, len(documents))
	for _, d := range documents {
		switch {
		case dev[d.ID] && test[d.ID]:
			return nil, refuse("%q is listed for both dev and test", d.Name)
		case dev[d.ID]:
			splits[d.ID] = release.Dev
		case test[d.ID]:
			splits[d.ID] = release.Test
		default:
			splits[d.ID] = release.Train
		}
	}
	return splits, cmp.Or(devErr, err)
}

// sectionsOf takes an annotator's layer once they have finished it.
func sectionsOf(
	plan ReleasePlan, documents []Document, splits map[int64]string, layers map[int64]store.Layers, assignments map[int64]store.Assignments,
) (sections map[section][]released, total int) {
	sections = map[section][]released{}
	folders, taken := map[int64]string{}, map[string]bool{}
	for _, d := range documents {
		put := func(kind, folder string, layer int64) {
			if at := (section{path.Join(kind, folder), splits[d.ID]}); slices.Contains(plan.Layers, kind) {
				sections[at], total = append(sections[at], released{d, layer}), total+1
			}
		}
		put(currentLayers, "", d.CurrentLayer)
		put(importedLayers, "", layers[d.ID].Find(store.Imported, 0).ID)
		for _, l := range layers[d.ID] {
			if l.Kind != store.Annotator || assignments[d.ID].Of(l.Owner).State != store.StateFinished {
				continue
			}
			if folders[l.Owner] == "" {
				folders[l.Owner] = catalog.UniqueName(catalog.FileName(l.OwnerName), func(name string) bool { return taken[strings.ToLower(name)] })
				taken[strings.ToLower(folders[l.Owner])] = true
			}
			put(annotatorsLayers, folders[l.Owner], l.ID)
		}
	}
	return sections, total
}

// addSection loads each document again for each format, so that only one is in memory.
func addSection(tx *store.Tx, w *release.Writer, p Project, at section, documents []released, step func() error) error {
	var omitted format.Losses
	for _, name := range w.Card.Formats {
		omitted = format.Losses{}
		to, err := catalog.Lookup(name)
		if err != nil {
			return err
		}
		if err := w.Add(at.layer, at.part, to, func(yield func(format.Item, error) bool) {
			for _, d := range documents {
				item, err := exportItem(tx, p, d.Document, d.layer, func(m store.Membership) bool {
					if m.State == annotation.LinkSuggested && !w.Card.KeepSuggestions {
						omitted.Add(d.Name, "unconfirmed link to another document left out", "")
						return false
					}
					return true
				})
				if err == nil {
					err = cmp.Or(w.Card.Apply(&item, &omitted), step())
				}
				if !yield(item, err) {
					return
				}
			}
		}); err != nil {
			return err
		}
	}
	for _, loss := range omitted.List {
		w.Card.Losses = append(w.Card.Losses, release.Loss{Layer: at.layer, Loss: loss})
	}
	return nil
}

func releasedAgreement(work *comparedWork, documents map[int64]string) *release.Agreement {
	absent := func(id int64) bool {
		_, found := documents[id]
		return !found
	}
	if work.documents = slices.DeleteFunc(work.documents, func(d *comparedDocument) bool { return absent(d.ID) }); len(work.documents) == 0 {
		return nil
	}
	report := agreement.NewReport(work.tallies(), agreement.MASI)
	report.UseVerdicts(verdictsOf(slices.DeleteFunc(slices.Clone(work.links), func(l judgedLink) bool { return absent(l.Document) })))
	found := &release.Agreement{Annotators: len(report.Annotators), Documents: len(work.documents), BlindLinks: judgedBlind(work.links), Figures: report.Figures}
	for _, d := range work.documents {
		found.HeadStarts += min(len(d.headStarts), 1)
	}
	return found
}
