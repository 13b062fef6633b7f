package webanno

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"referent/internal/format"
	"referent/internal/format/marks"
)

// The chain layer that INCEpTION's projects come with, and the features of any chain layer.
const (
	builtinChains = "de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink"
	chainType     = "referenceType"
	chainRelation = "referenceRelation"
)

const nothing = "none"

// layout says where a file holds coreference. It is stored with the document,
// so that an export goes by what the import did; keys may be added but never changed.
type layout struct {
	// Layer holds chains, relations over the mentions, or mentions alone.
	Layer string `json:"layer"`
	// Type is the feature of mentions that gives their entity's type.
	Type string `json:"type"`
	// Rule says which relations mean identity.
	Rule marks.Rule `json:"rule,omitempty"`
}

// layers returns the layer of the mentions and that of the relations. Either may be nil.
func (y layout) layers(t *table) (mentions, relations *layer) {
	l := t.layer(y.Layer)
	if l != nil && l.kind == relationKind {
		l, relations = t.layer(l.base()), l
	}
	if l == nil || l.kind == relationKind || len(l.plainFeatures()) == 0 || relations != nil && l.kind != spanKind {
		return nil, nil
	}
	return l, relations
}

// ofWords matches the built-in layers of tags, trees and the like.
var ofWords = regexp.MustCompile(`\.api\.(lexmorph|segmentation|syntax|transform|semantics)\.`)

// chooseLayer prefers chains, then relations named for coreference, other
// relations and spans, and among those a layer that is in use.
func chooseLayer(t *table, options format.ReadOptions) string {
	const unlikely = 100
	rank := map[string]int{nothing: unlikely - 1}
	offered := []format.Option{{Value: nothing, Title: "None; take only the text"}}
	for _, l := range t.layers {
		mentions, relations := layout{Layer: l.name}.layers(t)
		if mentions == nil {
			continue
		}
		title := "Spans of " + l.shortName() + ", each an entity of its own"
		switch rank[l.name] = 3; {
		case l.kind == chainKind:
			title, rank[l.name] = "Chains of "+l.shortName(), 0
		case relations != nil:
			title, rank[l.name] = "Spans of "+mentions.shortName()+", joined by "+l.shortName(), 2
			if marks.IsUsual(l.shortName()) {
				rank[l.name] = 1
			}
		}
		if !t.isFilled(mentions) {
			rank[l.name] += 10
		}
		if ofWords.MatchString(mentions.name) {
			rank[l.name] += unlikely
		}
		offered = append(offered, format.Option{Value: l.name, Title: title})
	}
	slices.SortStableFunc(offered, func(a, b format.Option) int { return rank[a.Value] - rank[b.Value] })
	return options.Choose(format.Choice{Key: "webanno.layer", Question: "Which layer holds the coreference?", Options: offered})
}

var (
	typeFeature  = regexp.MustCompile(`(?i)^(entity|(entity|reference|e)?_?type|category|class|label|value)$`)
	labelFeature = regexp.MustCompile(`(?i)type|label|rel|value`)
	// mentionForm matches values that describe a mention, and so are no types of entities.
	mentionForm = regexp.MustCompile(`(?i)^(np|pr|pro|pron|pronoun|pper|nam|name|nom|nominal|prop|anaphor|antecedent)$`)
)

func chooseType(mentions *layer, spans []span, options format.ReadOptions) string {
	var likely, unlikely []format.Option
	for i, name := range mentions.plainFeatures() {
		seen := map[string]bool{}
		isForm := func(s span) bool {
			known := seen[s.values[i]]
			seen[s.values[i]] = true
			return !known && mentionForm.MatchString(s.values[i])
		}
		switch option := (format.Option{Value: name}); {
		case name == "" || name == chainRelation:
		case typeFeature.MatchString(name) && !slices.ContainsFunc(spans, isForm):
			likely = append(likely, option)
		default:
			unlikely = append(unlikely, option)
		}
	}
	return options.Choose(format.Choice{
		Key: "webanno.type", Question: "Which feature gives the type of a mention's entity?",
		Options: slices.Concat(likely, []format.Option{{Value: nothing, Title: "None; all are attributes of the mention"}}, unlikely),
	})
}

func chooseRule(relations *layer, arcs []arc, options format.ReadOptions) marks.Rule {
	labels, likeliest := map[string]bool{}, marks.Usual
	for _, a := range arcs {
		if a.label != "" {
			labels[a.label] = true
		}
	}
	if marks.IsUsual(relations.shortName()) {
		likeliest = marks.All
	}
	return marks.Rule(options.Choose(format.Choice{
		Key: "webanno.coreference", Question: "Which relations mean coreference?", Options: marks.Options(likeliest, labels),
	}))
}

// labelOf returns the feature that says what a relation is, or "" when the layer has none.
func labelOf(relations *layer) string {
	features := append(relations.plainFeatures(), "")
	return features[max(slices.IndexFunc(features, labelFeature.MatchString), 0)]
}

// linkPrefix marks the attributes of a mention that are features of its relation to its antecedent.
const linkPrefix = "link_"

// The features that hold identifiers: GUM's Wikipedia titles, and INCEpTION's links to a knowledge base.
const (
	titleFeature = "identity"
	iriFeature   = "identifier"
)

func isIRI(text string) bool { return strings.Contains(text, "://") }

func typeAttribute(y layout) string {
	if y.Type == nothing {
		return "type"
	}
	return cmp.Or(y.Type, "type")
}
