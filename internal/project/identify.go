package project

import (
	"regexp"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/store"
)

// importedSuggestion is the origin of a link that a file marks as only suggested.
const importedSuggestion = "imported suggestion"

// importIdentifiers turns the outside identifiers of a new document into links.
func importIdentifiers(tx *store.Tx, project, document int64, item format.Item) error {
	var whole annotation.Change
	for _, entity := range item.Layer.Entities() {
		identifiers := slices.DeleteFunc(slices.Clone(entity.Identifiers), isDoubt)
		if len(identifiers) == 0 {
			continue
		}
		targets, delta, err := identify(tx, project, entity, identifiers, item.Layer.Label(item.Document.Text, entity.ID))
		if err != nil {
			return err
		}
		change := annotation.Change{CorpusEntities: delta}
		for _, target := range targets {
			link := &annotation.Link{
				ID: newID(), Document: document, Anchors: item.Layer.Anchors(entity.ID),
				CorpusEntity: target.id, State: annotation.LinkConfirmed, Origin: "import",
			}
			if slices.ContainsFunc(target.by, func(i annotation.Identifier) bool { return slices.Contains(entity.Identifiers, i.Doubt()) }) {
				link.State, link.Origin = annotation.LinkSuggested, importedSuggestion
			}
			change.Links = append(change.Links, annotation.Delta[annotation.Link]{After: link})
		}
		// Saved at once, as the next entity may have the same identifier.
		if err := tx.SaveCorpusChange(project, change, func(*annotation.Link) annotation.EntityID { return entity.ID }); err != nil {
			return err
		}
		whole.Links, whole.CorpusEntities = append(whole.Links, change.Links...), append(whole.CorpusEntities, delta...)
	}
	return logOwn(tx, Entry{Project: project, Document: document, Action: "import", Change: whole})
}

func isDoubt(i annotation.Identifier) bool { return i.Resource == annotation.SuggestedResource }

// linkTarget is a corpus entity with the identifiers that led to it.
type linkTarget struct {
	id annotation.CorpusEntityID
	by []annotation.Identifier
}

// identify returns the corpus entities that an entity's identifiers stand for.
// Identifiers that the project has not seen go to the first of them, which is
// made if there is none.
func identify(tx *store.Tx, project int64, entity *annotation.Entity, identifiers []annotation.Identifier, label string) (
	targets []linkTarget, deltas []annotation.Delta[annotation.CorpusEntity], err error,
) {
	var delta annotation.Delta[annotation.CorpusEntity]
	made := annotation.CorpusEntity{ID: annotation.CorpusEntityID(newID()), Label: label, Type: entity.Type}
	var unseen []annotation.Identifier
	for _, identifier := range identifiers {
		known, err := tx.Identified(project, identifier)
		at := slices.IndexFunc(targets, func(t linkTarget) bool { return t.id == known.ID })
		switch found, err := exists(err); {
		case err != nil:
			return nil, nil, err
		case !found:
			if !slices.Contains(unseen, identifier) {
				unseen = append(unseen, identifier)
			}
		case at >= 0:
			targets[at].by = append(targets[at].by, identifier)
		default:
			if targets = append(targets, linkTarget{known.ID, []annotation.Identifier{identifier}}); delta.Before == nil {
				delta.Before = &known
			}
		}
	}
	if delta.Before == nil {
		// An exported corpus entity gets its id back. Any further one stays an
		// identifier, since other documents may have only that.
		if i := slices.IndexFunc(unseen, isOwnID); i >= 0 {
			made.ID = annotation.CorpusEntityID(unseen[i].ID)
			unseen = slices.Delete(unseen, i, i+1)
		}
		targets = append(targets, linkTarget{made.ID, identifiers})
		made.Label = labelFrom(unseen, label)
	} else if made = *delta.Before; len(unseen) == 0 {
		return targets, nil, nil
	}
	made.Identifiers = slices.Concat(made.Identifiers, unseen)
	delta.After = &made
	return targets, append(deltas, delta), nil
}

var safeID = regexp.MustCompile(`^[\w-]{1,64}$`)

// isOwnID also checks the spelling, as the id of a corpus entity goes into paths.
func isOwnID(identifier annotation.Identifier) bool {
	return identifier.Resource == annotation.OwnResource && safeID.MatchString(identifier.ID)
}

// labelFrom prefers a Wikipedia title to the words of one document.
func labelFrom(identifiers []annotation.Identifier, label string) string {
	for _, identifier := range identifiers {
		if identifier.Resource == annotation.Wikipedia {
			return strings.ReplaceAll(identifier.ID, "_", " ")
		}
	}
	return label
}
