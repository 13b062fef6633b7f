package handlers

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/project"
	"referent/web"
)

// schemeFields are the fields of the scheme's form. Those of a row repeat, in
// the order of the rows.
type schemeFields struct {
	url.Values
	project.Spellings
}

func (f schemeFields) at(name string, row int) string {
	if row < len(f.Values[name]) {
		return f.Values[name][row]
	}
	return ""
}

// readSchemeForm takes from saved whatever the form does not show.
func readSchemeForm(values url.Values, saved *annotation.Scheme) (web.SchemeForm, error) {
	f := schemeFields{values, project.SpellingsOf(saved)}
	form := web.SchemeForm{Scheme: *saved, Revision: project.SchemeRevision(f.Get("revision"))}
	if form.Revision == "" {
		return form, &project.Refusal{Message: "the form does not say which revision of the scheme it changes"}
	}
	for _, builtin := range values["added"] {
		if err := addBuiltin(&form, builtin); err != nil {
			return form, err
		}
	}
	draft := &form.Scheme
	draft.Types, draft.RelationTypes, draft.Readings = f.types("type", "subtypes"), f.types("relation type", "relation subtypes"), nil
	// Checkboxes have their own order, and an untouched form must change nothing.
	for _, kind := range slices.Concat(saved.Readings, web.OptionalReadings) {
		if slices.Contains(values["readings"], string(kind)) && !slices.Contains(draft.Readings, kind) {
			draft.Readings = append(draft.Readings, kind)
		}
	}
	draft.Classes = f.List(f.Get("classes"))
	draft.Attributes = f.attributes()
	draft.Ambiguity, draft.Bridging = f.Has("ambiguity"), f.Has("bridging")
	draft.NonReferringKinds = f.List(f.Get("nonReferringKinds"))
	draft.BridgeRelations = f.List(f.Get("bridgeRelations"))
	return form, nil
}

func (f schemeFields) types(names, subtypes string) (types []annotation.Type) {
	for row, name := range f.Values[names] {
		types = append(types, annotation.Type{Name: f.Name(name), Subtypes: f.List(f.at(subtypes, row))})
	}
	return types
}

func (f schemeFields) attributes() (attributes []annotation.Attribute) {
	// Conditions name an attribute as it was drawn, and follow it to a new name.
	renamed := map[string]string{}
	for row, name := range f.Values["attribute"] {
		label := strings.Join(strings.Fields(f.at("label", row)), " ")
		a := annotation.Attribute{
			Name:       cmp.Or(f.Name(name), strings.ToLower(strings.ReplaceAll(label, " ", "_"))),
			Label:      label,
			Values:     f.List(f.at("values", row)),
			Required:   f.Has(fmt.Sprint("required-", row)),
			PerReading: f.Has(fmt.Sprint("perReading-", row)),
		}
		if was := f.Name(f.at("was", row)); was != "" && renamed[was] == "" {
			renamed[was] = a.Name
		}
		attributes = append(attributes, a)
	}
	for row := range attributes {
		for i, on := range f.Values[fmt.Sprint("when-", row)] {
			condition := annotation.Condition{Attribute: cmp.Or(renamed[f.Name(on)], f.Name(on))}
			// The ticks belong to the attribute for which they were drawn.
			if on == f.at(fmt.Sprint("drawn-", row), i) {
				for _, value := range f.Values[fmt.Sprintf("when-%d-%d", row, i)] {
					condition.Values = append(condition.Values, f.Name(value))
				}
			}
			attributes[row].When = append(attributes[row].When, condition)
		}
	}
	return attributes
}

func addBuiltin(form *web.SchemeForm, name string) error {
	builtin, err := annotation.BuiltinScheme(name)
	if err != nil {
		return &project.Refusal{Message: err.Error()}
	}
	// Extend changes the lists in place, and they may be the saved scheme's.
	draft := &form.Scheme
	draft.Types, draft.RelationTypes, draft.Attributes = slices.Clone(draft.Types), slices.Clone(draft.RelationTypes), slices.Clone(draft.Attributes)
	draft.Extend(builtin)
	if !slices.Contains(form.Added, name) {
		form.Added = append(form.Added, name)
	}
	return nil
}

// changeRows does what a row's button says, such as "remove types 2". A
// condition's list is its attribute's position.
func changeRows(form *web.SchemeForm, verb, list string, row int) {
	draft := &form.Scheme
	switch list {
	case "types":
		row = changeRow(&draft.Types, verb, row)
	case "relationTypes":
		row = changeRow(&draft.RelationTypes, verb, row)
	case "attributes":
		row = changeRow(&draft.Attributes, verb, row)
	default:
		if owner, err := strconv.Atoi(list); err == nil && 0 <= owner && owner < len(draft.Attributes) {
			row = changeRow(&draft.Attributes[owner].When, verb, row)
		}
	}
	if verb == "add" {
		verb = "new"
	}
	form.Focus = web.RowAction(verb, list, row)
}

// changeRow returns where the row is afterwards.
func changeRow[T any](list *[]T, verb string, row int) int {
	rows := *list
	switch {
	case verb == "add":
		*list = append(*list, *new(T))
		return len(rows)
	case row < 0 || row >= len(rows):
	case verb == "remove":
		*list = slices.Delete(rows, row, row+1)
	case verb == "earlier" && row > 0:
		rows[row], rows[row-1] = rows[row-1], rows[row]
		return row - 1
	case verb == "later" && row < len(rows)-1:
		rows[row], rows[row+1] = rows[row+1], rows[row]
		return row + 1
	}
	return row
}
