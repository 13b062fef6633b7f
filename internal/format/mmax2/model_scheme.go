package mmax2

import (
	"slices"
	"strings"

	"referent/annotation"
)

// modelScheme turns the scheme of the mentions' level into the model's, and
// adds whatever layer uses beyond it.
func (in *interpreter) modelScheme(layer *annotation.Layer) (*annotation.Scheme, error) {
	if len(in.Mentions) == 0 {
		return annotation.BuiltinScheme("plain")
	}
	s := in.level(in.Mentions[0]).scheme
	model := &annotation.Scheme{Version: annotation.SchemeVersion, Name: "MMAX2 " + in.Mentions[0]}
	if in.ARRAU {
		model.Name = "ARRAU"
	}
	if s.absent {
		builtin := "plain"
		if in.ARRAU {
			builtin = "arrau"
		}
		var err error
		if model, err = annotation.BuiltinScheme(builtin); err != nil {
			return nil, err
		}
	}
	model.Extend(in.declaredScheme(s))
	model.Extend(usedScheme(layer))
	return model, nil
}

func (in *interpreter) declaredScheme(s *scheme) *annotation.Scheme {
	valuesOf := func(name string) []string {
		if d := s.lookup(name); d != nil {
			return choices(d.values)
		}
		return nil
	}
	declares := func(name string) bool { return name != "" && s.lookup(name) != nil }
	model := &annotation.Scheme{
		Types:             typesNamed(valuesOf(in.Type)),
		Ambiguity:         declares(in.term(refType, 2)) || in.Identity != "",
		Bridging:          declares(relatedPhrase) || in.Bridge != "" || in.PointerKind != "",
		NonReferringKinds: valuesOf(nonRefType),
		BridgeRelations:   slices.Concat(valuesOf(in.BridgeRelation), valuesOf(relatedRel)),
	}
	kinds := []annotation.ReadingKind{annotation.NonReferring, annotation.Sum, annotation.Deixis}
	for i, name := range []string{nonRefType, multipleAntecedents, segmentAntecedent} {
		if declares(name) {
			model.Readings = append(model.Readings, kinds[i])
		}
	}
	conditions := s.conditions()
	for _, d := range s.list {
		name, reading := in.plainName(s, d)
		if reading != 1 {
			continue
		}
		attribute := annotation.Attribute{Name: name, Values: slices.DeleteFunc(slices.Clone(d.values), isBlank), When: in.when(s, conditions[d])}
		if label := d.elements[0].Attr("name"); label != name && d.alias == "" {
			attribute.Label = strings.ReplaceAll(label, "_", " ")
		}
		model.Attributes = append(model.Attributes, attribute)
	}
	return model
}

// choices leaves out the values that stand for no value.
func choices(values []string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return isBlank(value) || value == "none" })
}

// when is nil if something other than a plain attribute brings the attribute
// in, since the model has no way to say so.
func (in *interpreter) when(s *scheme, conditions []condition) []annotation.Condition {
	var when []annotation.Condition
	for _, c := range conditions {
		name, reading := in.plainName(s, c.attribute)
		if reading != 1 || isBlank(c.value) {
			return nil
		}
		if len(when) == 0 || when[len(when)-1].Attribute != name {
			when = append(when, annotation.Condition{Attribute: name})
		}
		if last := &when[len(when)-1]; !slices.Contains(last.Values, c.value) {
			last.Values = append(last.Values, c.value)
		}
	}
	return when
}

func usedScheme(layer *annotation.Layer) *annotation.Scheme {
	used := &annotation.Scheme{}
	seen := map[[2]string]bool{}
	note := func(values *[]string, role, value string) {
		if key := [2]string{role, value}; value != "" && !seen[key] {
			*values, seen[key] = append(*values, value), true
		}
	}
	var types []string
	subtypes := map[string][]string{}
	for _, m := range layer.Mentions() {
		if e := layer.Entity(m.Entity); e != nil {
			own := subtypes[e.Type]
			note(&types, "type", e.Type)
			note(&own, "subtype of "+e.Type, e.Subtype)
			note(&used.Classes, "class", e.Class)
			subtypes[e.Type] = own
		}
		used.Ambiguity = used.Ambiguity || m.Ambiguous()
		for _, r := range m.Readings {
			special := r.Kind == annotation.NonReferring || r.Kind == annotation.Sum || r.Kind == annotation.Deixis
			if special && !slices.Contains(used.Readings, r.Kind) {
				used.Readings = append(used.Readings, r.Kind)
			}
			note(&used.NonReferringKinds, "detail", r.Detail)
			for _, bridge := range r.Bridges {
				used.Bridging = true
				note(&used.BridgeRelations, "relation", bridge.Relation)
			}
		}
	}
	for _, name := range types {
		used.Types = append(used.Types, annotation.Type{Name: name, Subtypes: subtypes[name]})
	}
	return used
}
