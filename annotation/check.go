package annotation

import (
	"errors"
	"fmt"
	"slices"
)

func (l *Layer) checkContents(contents Contents) error {
	for i := range contents.Mentions {
		if err := l.checkMention(&contents.Mentions[i]); err != nil {
			return err
		}
	}
	for _, entity := range contents.Entities {
		if len(l.members[entity.ID]) == 0 {
			return fmt.Errorf("entity %q has no mention", entity.ID)
		}
	}
	for i := range contents.Relations {
		if err := l.checkRelation(&contents.Relations[i]); err != nil {
			return err
		}
	}
	return nil
}

func (l *Layer) checkMention(m *Mention) error {
	if err := l.mentionFault(m); err != nil {
		return fmt.Errorf("mention %q: %w", m.ID, err)
	}
	return nil
}

func (l *Layer) mentionFault(m *Mention) error {
	switch referring := m.First().Kind != NonReferring; {
	case m.ID == "":
		return errors.New("it has no id")
	case len(m.Span) == 0:
		return errors.New("it has no span")
	case !slices.Contains([]Level{"", Name, Nominal, Pronoun}, m.Level):
		return fmt.Errorf("its level %q is none of name, nominal and pronoun", m.Level)
	case !slices.Contains([]Status{Confirmed, Suggested, Amended}, m.Status):
		return fmt.Errorf("its status %q is unknown", m.Status)
	case referring && (m.Entity == "" || l.entities[m.Entity] == nil):
		return fmt.Errorf("its entity %q does not exist", m.Entity)
	case !referring && m.Entity != "":
		return errors.New("it is non-referring, yet in an entity")
	}
	if err := m.Span.check(l.textLength); err != nil {
		return err
	}
	if err := m.Head.check(l.textLength); err != nil {
		return fmt.Errorf("head: %w", err)
	}
	for target := range m.targets() {
		if target == m.ID {
			return errors.New("it points to itself")
		}
		if l.mentions[target] == nil {
			return fmt.Errorf("it points to %q, which does not exist", target)
		}
	}
	for i, reading := range m.Readings {
		if err := l.readingFault(reading, i); err != nil {
			return fmt.Errorf("reading %d: %w", i+1, err)
		}
	}
	if antecedent := l.antecedent(m); antecedent != nil && antecedent.Entity != m.Entity {
		return fmt.Errorf("its antecedent %q is not in its entity", antecedent.ID)
	}
	return nil
}

func (l *Layer) readingFault(r Reading, position int) error {
	switch {
	case !slices.Contains([]ReadingKind{Implied, New, NonReferring, Same, Sum, Deixis}, r.Kind):
		return fmt.Errorf("its kind %q is unknown", r.Kind)
	case r.Kind == Implied && position > 0:
		return errors.New("it needs a kind")
	case r.Kind == Same && len(r.Antecedents) > 1:
		return errors.New("it has several antecedents, which takes a sum or several readings")
	case r.Kind != Same && r.Kind != Sum && len(r.Antecedents) > 0:
		return errors.New("its kind takes no antecedent")
	case r.Kind != Deixis && len(r.Segments) > 0:
		return errors.New("only deixis takes a stretch of discourse")
	}
	for _, segment := range r.Segments {
		if len(segment) == 0 {
			return errors.New("a stretch of discourse has no range")
		}
		if err := segment.check(l.textLength); err != nil {
			return err
		}
	}
	return nil
}

func (l *Layer) checkRelation(r *Relation) error {
	if r.ID == "" {
		return errors.New("a relation has no id")
	}
	if r.Status != Confirmed && r.Status != Suggested {
		return fmt.Errorf("relation %q: its status %q is unknown", r.ID, r.Status)
	}
	for _, target := range r.targets() {
		if l.mentions[target] == nil {
			return fmt.Errorf("relation %q: its argument %q does not exist", r.ID, target)
		}
	}
	for _, statement := range r.Statements {
		if err := statement.Extent.check(l.textLength); err != nil {
			return fmt.Errorf("relation %q: %w", r.ID, err)
		}
	}
	return nil
}

// antecedent returns the mention that m's first reading names as the same.
func (l *Layer) antecedent(m *Mention) *Mention {
	if first := m.First(); first.Kind == Same && len(first.Antecedents) > 0 {
		return l.mentions[first.Antecedents[0]]
	}
	return nil
}
