package project

import (
	"cmp"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/store"
)

// mergeOrigin marks a suggested link that a person has carried into another
// corpus entity, so that pre-linking does not take it back.
const mergeOrigin = "merge"

// Description gives a corpus entity its label, its description and its outside identifiers.
type Description struct {
	CorpusEntity annotation.CorpusEntityID `json:"corpusEntity"`
	Label        string                    `json:"label"`
	Text         string                    `json:"text,omitempty" maxLength:"2000"`
	Identifiers  *[]annotation.Identifier  `json:"identifiers,omitempty" maxItems:"20" doc:"When absent, they stay as they are."`
}

// Merger says that two corpus entities are one.
type Merger struct {
	From annotation.CorpusEntityID `json:"from"`
	Into annotation.CorpusEntityID `json:"into" doc:"The one whose id and label stay."`
}

// IdentifierTaken is the error for an outside identifier that another corpus entity has.
type IdentifierTaken struct {
	*Refusal
	By annotation.CorpusEntity
}

func (e *IdentifierTaken) Unwrap() error { return e.Refusal }

func describe(tx *store.Tx, entry *Entry, description Description) error {
	before, err := tx.CorpusEntity(entry.Project, description.CorpusEntity)
	if err != nil {
		return err
	}
	after := before
	after.Description = strings.TrimSpace(description.Text)
	if after.Label, err = cleanName("a corpus entity", description.Label); err != nil {
		return err
	}
	if description.Identifiers != nil {
		after.Identifiers = nil
		for _, typed := range *description.Identifiers {
			identifier, err := cleanIdentifier(typed)
			if slices.Contains(before.Identifiers, typed) {
				identifier, err = typed, nil // An imported one need not be as we would write it.
			}
			if err := cmp.Or(err, checkFree(tx, entry.Project, identifier, before.ID)); err != nil {
				return err
			}
			if !slices.Contains(after.Identifiers, identifier) {
				after.Identifiers = append(after.Identifiers, identifier)
			}
		}
	}
	entry.Change.CorpusEntities = ifChanged(nil, &before, &after)
	return tx.SaveCorpusChange(entry.Project, entry.Change, nil)
}

// checkFree keeps one identifier from joining two corpus entities in an export.
func checkFree(tx *store.Tx, project int64, identifier annotation.Identifier, own annotation.CorpusEntityID) error {
	holder, err := tx.Identified(project, identifier)
	if found, err := exists(err); !found || holder.ID == own {
		return err
	}
	if counted, err := tx.CorpusEntitySummary(project, holder.ID); err != nil || counted.Members == 0 {
		return err // It shows nowhere, so nobody could free the identifier.
	}
	return &IdentifierTaken{&Refusal{Message: "the corpus entity “" + holder.Label + "” already has the identifier " + identifier.ID}, holder}
}

// carryOver moves every link and identifier of one corpus entity into another.
// Each link passes through adjust.
func carryOver(tx *store.Tx, entry *Entry, m Merger, adjust func(store.Link, *annotation.Link)) error {
	links, linksErr := tx.LinksTo(entry.Project, m.From)
	from, fromErr := tx.CorpusEntity(entry.Project, m.From)
	into, intoErr := tx.CorpusEntity(entry.Project, m.Into)
	if err := cmp.Or(linksErr, fromErr, intoErr); err != nil {
		return err
	}
	if m.From == m.Into {
		return refuse("a corpus entity cannot be merged with itself")
	}
	for _, link := range links {
		moved := link.Link
		moved.CorpusEntity = m.Into
		adjust(link, &moved)
		entry.Change.Links = append(entry.Change.Links, annotation.Delta[annotation.Link]{Before: &link.Link, After: &moved})
	}
	emptied, joined := from, into
	emptied.Identifiers, joined.Description = nil, cmp.Or(into.Description, from.Description)
	if len(from.Identifiers) > 0 {
		joined.Identifiers = slices.Concat(into.Identifiers, from.Identifiers)
	}
	entry.Change.CorpusEntities = ifChanged(ifChanged(entry.Change.CorpusEntities, &from, &emptied), &into, &joined)
	return nil
}

func (s *Service) mergeCorpusEntities(tx *store.Tx, entry *Entry, m Merger) error {
	if err := carryOver(tx, entry, m, func(_ store.Link, moved *annotation.Link) {
		if moved.State == annotation.LinkSuggested {
			moved.Origin = mergeOrigin
		}
	}); err != nil {
		return err
	}
	return s.saveLinks(tx, entry)
}
