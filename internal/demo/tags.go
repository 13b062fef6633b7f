package demo

import (
	"fmt"
	"slices"
	"strings"

	"referent/annotation"
)

// tagReader turns a story's brackets into records, in text order.
type tagReader struct {
	scheme   *annotation.Scheme
	text     annotation.Text
	contents annotation.Contents
	// latest is the nearest earlier mention of each label.
	latest    map[string]annotation.Mention
	stretches map[string]annotation.Span
}

func (s *story) layer(scheme *annotation.Scheme) (*annotation.Layer, error) {
	r := tagReader{scheme: scheme, text: s.text, latest: map[string]annotation.Mention{}, stretches: map[string]annotation.Span{}}
	for _, b := range s.brackets {
		if err := r.read(b); err != nil {
			return nil, s.problem(b.line, fmt.Errorf("[%s %s]: %w", b.tag, s.text.Slice(b.words), err))
		}
	}
	layer, err := annotation.NewLayer(len(s.text), r.contents)
	if err != nil {
		return nil, s.problem(0, err)
	}
	return layer, nil
}

func (r *tagReader) read(b *bracket) error {
	if label, stretch := strings.CutPrefix(b.tag, "~"); stretch {
		r.stretches[label] = annotation.Span{b.words}
		return nil
	}
	m := annotation.Mention{
		ID:    annotation.MentionID(fmt.Sprint("m", len(r.contents.Mentions)+1)),
		Span:  annotation.Span{b.words},
		Head:  annotation.Span{b.head},
		Level: b.level,
	}
	if b.level == annotation.Pronoun {
		if words := strings.Fields(r.text.Slice(b.words)); len(words) != 1 {
			return fmt.Errorf("a mention of %d words needs a head", len(words))
		}
		m.Head = annotation.Span{b.words}
	}
	if kind, nonReferring := strings.CutPrefix(b.tag, "!"); nonReferring {
		if !slices.Contains(r.scheme.NonReferringKinds, kind) {
			return fmt.Errorf("the scheme has no non-referring kind %q", kind)
		}
		m.Readings = []annotation.Reading{{Kind: annotation.NonReferring, Detail: kind}}
	} else if err := r.refer(&m, b.tag); err != nil {
		return err
	}
	r.contents.Mentions = append(r.contents.Mentions, m)
	return nil
}

// refer gives m the entity and the readings of a tag "label:type,key=value".
func (r *tagReader) refer(m *annotation.Mention, tag string) error {
	entity, pointer, points := strings.Cut(tag, ",")
	label, entityType, introduces := strings.Cut(entity, ":")
	previous, known := r.latest[label]
	switch {
	case introduces && known:
		return fmt.Errorf("the label %q is taken", label)
	case introduces && !slices.ContainsFunc(r.scheme.Types, func(t annotation.Type) bool { return t.Name == entityType }):
		return fmt.Errorf("the scheme has no type %q", entityType)
	case introduces:
		m.Entity = annotation.EntityID(fmt.Sprint("e", len(r.contents.Entities)+1))
		r.contents.Entities = append(r.contents.Entities, annotation.Entity{ID: m.Entity, Type: entityType})
	case known:
		m.Entity = previous.Entity
	default:
		return fmt.Errorf("the first mention of %q needs a type", label)
	}
	if points {
		var err error
		if m.Readings, err = r.readings(label, pointer); err != nil {
			return err
		}
	}
	if label != "" {
		r.latest[label] = *m
	}
	return nil
}

func (r *tagReader) readings(label, pointer string) ([]annotation.Reading, error) {
	key, value, _ := strings.Cut(pointer, "=")
	switch {
	case key == "deixis":
		stretch, found := r.stretches[value]
		if !found {
			return nil, fmt.Errorf("no earlier stretch is labelled %q", value)
		}
		return []annotation.Reading{{Kind: annotation.Deixis, Segments: []annotation.Span{stretch}}}, nil
	case key == "sum":
		parts, err := r.antecedents(strings.Split(value, "+")...)
		return []annotation.Reading{{Kind: annotation.Sum, Antecedents: parts}}, err
	case key == "or":
		rivals, err := r.antecedents(label, value)
		var readings []annotation.Reading
		for _, rival := range rivals {
			readings = append(readings, annotation.Reading{Kind: annotation.Same, Antecedents: []annotation.MentionID{rival}})
		}
		return readings, err
	case slices.Contains(r.scheme.BridgeRelations, key):
		anchors, err := r.antecedents(value)
		if err != nil {
			return nil, err
		}
		return []annotation.Reading{{Bridges: []annotation.Bridge{{Anchor: anchors[0], Relation: key}}}}, nil
	default:
		return nil, fmt.Errorf("%q is none of or, sum, deixis and the scheme's bridging relations", key)
	}
}

func (r *tagReader) antecedents(labels ...string) ([]annotation.MentionID, error) {
	ids := make([]annotation.MentionID, len(labels))
	for i, label := range labels {
		m, found := r.latest[label]
		if !found {
			return nil, fmt.Errorf("no earlier mention is labelled %q", label)
		}
		ids[i] = m.ID
	}
	return ids, nil
}
