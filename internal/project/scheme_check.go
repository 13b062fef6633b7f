package project

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"referent/annotation"
	"referent/internal/words"
)

// The limits of a scheme. Lengths count characters.
const (
	MaxListLength = 1000
	MaxAttributes = 200
	MaxConditions = 20
	maxNames      = 20_000
	maxNameLength = 200
)

// SchemeFault is a reason why a scheme cannot be saved.
type SchemeFault struct {
	Field   string `json:"field" doc:"Where it lies, such as classes or attributes[2]. Empty for the whole scheme."`
	Message string `json:"message"`
}

type schemeChecker struct {
	faults []SchemeFault
	names  int
	// saved may hold names of any length, since imports bring them.
	saved Spellings
}

func checkScheme(scheme *annotation.Scheme, saved Spellings) []SchemeFault {
	c := schemeChecker{saved: saved}
	if scheme.Version != annotation.SchemeVersion {
		c.fault("version", "the scheme has version %d, and this Referent saves version %d", scheme.Version, annotation.SchemeVersion)
	}
	c.length("name", scheme.Name)
	c.types("types", "entity type", scheme.Types)
	c.list("classes", "class", scheme.Classes)
	c.attributes(scheme.Attributes)
	for i, kind := range scheme.Readings {
		if !slices.Contains(optionalReadings, kind) || slices.Contains(scheme.Readings[:i], kind) {
			c.fault("readings", "the readings can be non-referring, sum and deixis, each once")
			break
		}
	}
	c.list("nonReferringKinds", "non-referring kind", scheme.NonReferringKinds)
	c.list("bridgeRelations", "bridge relation", scheme.BridgeRelations)
	c.types("relationTypes", "relation type", scheme.RelationTypes)
	c.within("", c.names, maxNames, "name")
	return c.faults
}

func (c *schemeChecker) fault(field, message string, args ...any) {
	const mostFaults = 50
	fault := SchemeFault{field, words.Sentence(fmt.Sprintf(message, args...))}
	if len(c.faults) < mostFaults && !slices.Contains(c.faults, fault) {
		c.faults = append(c.faults, fault)
	}
}

func (c *schemeChecker) within(field string, count, limit int, noun string) bool {
	if count > limit {
		c.fault(field, "there are %s, and the limit is %s", words.Count(count, noun), words.Number(limit))
	}
	return count <= limit
}

func (c *schemeChecker) length(field, name string) {
	if utf8.RuneCountInString(name) > maxNameLength && c.saved[tidy(name)] != name {
		c.fault(field, "“%.30s…” is longer than the limit of %d characters", name, maxNameLength)
	}
}

// name checks one of a list, whose earlier names are in seen.
func (c *schemeChecker) name(field, noun, name string, seen map[string]bool) {
	c.names++
	c.length(field, name)
	switch shown := tidy(name); {
	case shown == "":
		c.fault(field, "each %s needs a name", noun)
	case seen[shown]:
		c.fault(field, "the %s “%.200s” is there twice", noun, shown)
	default:
		seen[shown] = true
	}
}

func (c *schemeChecker) list(field, noun string, names []string) {
	if !c.within(field, len(names), MaxListLength, noun) {
		return
	}
	seen := map[string]bool{}
	for _, name := range names {
		c.name(field, noun, name, seen)
	}
}

func (c *schemeChecker) types(list, noun string, types []annotation.Type) {
	if !c.within(list, len(types), MaxListLength, noun) {
		return
	}
	seen := map[string]bool{}
	for i, t := range types {
		field := fmt.Sprintf("%s[%d]", list, i)
		c.name(field, noun, t.Name, seen)
		c.list(field, "subtype", t.Subtypes)
	}
}

func (c *schemeChecker) attributes(attributes []annotation.Attribute) {
	if !c.within("attributes", len(attributes), MaxAttributes, "attribute") {
		return
	}
	byName := attributesByName(attributes)
	seen := map[string]bool{}
	for i, a := range attributes {
		field := fmt.Sprintf("attributes[%d]", i)
		c.name(field, "attribute", a.Name, seen)
		c.length(field, a.Label)
		c.list(field, "value", a.Values)
		if !c.within(field, len(a.When), MaxConditions, "condition") {
			continue
		}
		for _, condition := range a.When {
			c.condition(field, condition, byName[condition.Attribute])
		}
		if dependsOn(&a, a.Name, byName, map[string]bool{}) {
			c.fault(field, "“%.200s” depends on itself, directly or through other attributes", labelOf(&a))
		}
	}
}

func (c *schemeChecker) condition(field string, condition annotation.Condition, on *annotation.Attribute) {
	switch {
	case condition.Attribute == "":
		c.fault(field, "choose the attribute that the condition is about, or remove the condition")
	case on == nil:
		c.fault(field, "a condition is about “%.200s”, which is not an attribute of the scheme", condition.Attribute)
	case len(condition.Values) == 0:
		c.fault(field, "choose at least one value of “%.200s” for the condition", labelOf(on))
	default:
		c.list(field, "condition value", condition.Values)
		// An import can turn a list into free text, and its conditions still hold.
		if len(on.Values) == 0 || max(len(on.Values), len(condition.Values)) > MaxListLength {
			return
		}
		for _, value := range condition.Values {
			if !slices.Contains(on.Values, value) {
				c.fault(field, "a condition needs “%.200s”, which is not a value of “%.200s”", value, labelOf(on))
			}
		}
	}
}

func dependsOn(a *annotation.Attribute, name string, byName map[string]*annotation.Attribute, visited map[string]bool) bool {
	for _, condition := range a.When[:min(len(a.When), MaxConditions)] {
		on := byName[condition.Attribute]
		if on == nil || on.Name == "" || visited[on.Name] {
			continue
		}
		visited[on.Name] = true
		if on.Name == name || dependsOn(on, name, byName, visited) {
			return true
		}
	}
	return false
}

func attributesByName(attributes []annotation.Attribute) map[string]*annotation.Attribute {
	byName := map[string]*annotation.Attribute{}
	for i := range attributes {
		byName[attributes[i].Name] = &attributes[i]
	}
	return byName
}

func labelOf(a *annotation.Attribute) string { return cmp.Or(a.Label, a.Name) }
