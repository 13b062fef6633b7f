package resolver

import (
	"slices"

	"referent/internal/knowledge"
	"referent/internal/resolver/feature"
)

// With returns the model with these sources at hand. Without it, a model has WordNet alone.
func (m *Model) With(sources knowledge.Sources) *Model {
	knowing := *m
	knowing.sources = sources
	return &knowing
}

// Needs lists the sources of knowledge that the recipe's extractors ask.
func (r *Recipe) Needs() (needs []knowledge.Source) {
	for _, spec := range r.classifiers() {
		for _, name := range spec.Extractors {
			if source := feature.Extractors[name].Needs; source != "" {
				needs = append(needs, source)
			}
		}
	}
	slices.Sort(needs)
	return slices.Compact(needs)
}

// CheckSources returns a *knowledge.AbsentError if the recipe asks a source that is absent.
func (r *Recipe) CheckSources(sources knowledge.Sources) error {
	return sources.Require("the recipe "+r.Name, r.Needs())
}

// CheckSources returns a *knowledge.AbsentError if the model learned from a source that is absent.
func (m *Model) CheckSources() error {
	return m.sources.Require("the model "+m.Name, m.Recipe.Needs())
}

// readFault is nil for a model that asks only WordNet, which a damaged store does not concern.
func (m *Model) readFault() error {
	if slices.ContainsFunc(m.Recipe.Needs(), func(s knowledge.Source) bool { return s != knowledge.WordNet }) {
		return m.sources.Err()
	}
	return nil
}

// A candidate has at most mostReasons, from its entity's nearest mostReasoned mentions.
const mostReasons, mostReasoned = 2, 20

// reasons come from all sources at hand, whether or not the model asks them.
func reasons(anaphor *feature.Profile, entity *feature.Entity) (found []knowledge.Reason) {
	for _, member := range entity.Members[:min(len(entity.Members), mostReasoned)] {
		for _, reason := range knowledge.Reasons(member.Term(), anaphor.Term()) {
			if !slices.ContainsFunc(found, func(r knowledge.Reason) bool { return r.Text == reason.Text }) {
				found = append(found, reason)
			}
		}
	}
	return found[:min(len(found), mostReasons)]
}
