package resolver

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"referent/internal/resolver/feature"
	"referent/internal/resolver/pairwise"
)

const (
	recipeVersion = 1
	// mostCandidates keeps the time for a mention within bounds.
	mostCandidates = 5000
	// mostToCluster is lower, since clustering holds all pairs of a document at once.
	mostToCluster  = 200
	usualShortlist = 3
	mostBias       = 20
)

// Recipe names the parts of a resolver. docs/recipes.md describes its fields.
type Recipe struct {
	Version     int    `json:"version"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Syntax says where tags and trees come from. Empty means "learn".
	Syntax   string `json:"syntax,omitempty"`
	Mentions struct {
		// Threshold is the least probability of a mention, and Alone that of one
		// which nothing links to or from.
		Threshold float64 `json:"threshold"`
		Alone     float64 `json:"alone"`
	} `json:"mentions"`
	Candidates struct {
		// Recent counts the mentions just before an anaphor, and SameWord the
		// earlier ones whose head has a word of the anaphor's.
		Recent   int `json:"recent"`
		SameWord int `json:"sameWord"`
	} `json:"candidates"`
	pairwise.Spec
	// Pronouns, when set, classifies the pairs whose anaphor is a pronoun, and
	// Names the pairs of two names.
	Pronouns *pairwise.Spec `json:"pronouns,omitempty"`
	Names    *pairwise.Spec `json:"names,omitempty"`
	// Pairs says which pairs classifiers learn from.
	Pairs     string  `json:"pairs,omitempty"`
	Decoder   string  `json:"decoder"`
	Linkage   string  `json:"linkage,omitempty"`
	Bias      float64 `json:"bias,omitempty"`
	Shortlist int     `json:"shortlist,omitempty"`
}

// The values of Recipe.Syntax.
const (
	syntaxLearn   = "learn"
	syntaxBuiltin = "builtin"
	syntaxInput   = "input"
)

// The values of Recipe.Pairs.
const (
	// closestPairs are Soon's: an anaphor with its closest antecedent, and with
	// each mention between the two.
	closestPairs = "closest"
	allPairs     = "all"
)

func (r *Recipe) trainingPairs() string {
	if r.clusters() || r.Decoder == stacked {
		return cmp.Or(r.Pairs, allPairs)
	}
	return cmp.Or(r.Pairs, closestPairs)
}

func (r *Recipe) classifiers() map[pairKind]*pairwise.Spec {
	specs := map[pairKind]*pairwise.Spec{anyPair: &r.Spec, pronounPair: r.Pronouns, namePair: r.Names}
	maps.DeleteFunc(specs, func(_ pairKind, spec *pairwise.Spec) bool { return spec == nil })
	return specs
}

func (r *Recipe) check() error {
	mentions, candidates := r.Mentions, r.Candidates
	switch {
	case r.Version > recipeVersion:
		return fmt.Errorf("it has version %d, and this Referent reads up to version %d; use a newer Referent", r.Version, recipeVersion)
	case r.Version < 1 || r.Name == "":
		return fmt.Errorf(`it needs a "name" and "version": %d`, recipeVersion)
	case mentions.Threshold <= 0 || mentions.Threshold > 1 || mentions.Alone < 0 || mentions.Alone > 1:
		return errors.New(`"mentions" needs a "threshold" above 0, and neither it nor "alone" may be above 1`)
	case candidates.Recent < 1 || candidates.SameWord < 0 || max(candidates.Recent, candidates.SameWord) > mostCandidates:
		return fmt.Errorf(`"candidates" needs "recent" from 1 to %d, and "sameWord" from 0 to as many`, mostCandidates)
	}
	return cmp.Or(
		pairwise.OneOf("syntax", cmp.Or(r.Syntax, syntaxLearn), []string{syntaxLearn, syntaxBuiltin, syntaxInput}),
		r.checkLearner(),
		pairwise.OneOf("decoder", r.Decoder, slices.Concat(namesOf(decoders), namesOf(clusterers))),
		pairwise.OneOf("choice of pairs", r.trainingPairs(), []string{closestPairs, allPairs}),
		r.checkClassifiers(),
		r.checkDecoder(),
	)
}

func (r *Recipe) checkLearner() error {
	if r.Learner != rulesLearner {
		return r.CheckFor(slices.Concat(pairwise.Learners, namesOf(learners)))
	}
	if !reflect.DeepEqual(r.Spec, pairwise.Spec{Learner: rulesLearner}) {
		return errors.New(`the learner rules takes no "extractors" and no settings`)
	}
	return nil
}

func namesOf[T any](parts map[string]T) []string { return slices.Sorted(maps.Keys(parts)) }

func (r *Recipe) checkClassifiers() error {
	specs := r.classifiers()
	if !r.Classifies() {
		if len(specs) > 1 || r.Pairs != "" {
			return fmt.Errorf(`%s weighs all candidates at once, so it takes no "pronouns", "names" or "pairs"`, r.Learner)
		}
		return nil
	}
	for _, kind := range slices.Sorted(maps.Keys(specs)) {
		err := specs[kind].CheckFor(pairwise.Learners)
		for _, name := range specs[kind].Extractors {
			e := feature.Extractors[name]
			if e.New != nil && e.Pair == nil && (kind != anyPair || r.Decoder != stacked) {
				err = cmp.Or(err, fmt.Errorf("the extractor %s describes a new entity, which only a ranker weighs, not %s", name, specs[kind].Learner))
			}
		}
		if err != nil && kind != anyPair {
			return fmt.Errorf("in %q: %w", kind, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (r *Recipe) checkDecoder() error {
	takesLinkage := clusterers[r.Decoder].linked != nil
	switch {
	case (r.Decoder == split || r.Decoder == stacked) && !r.Classifies():
		return fmt.Errorf("the decoder %s needs a learner that classifies pairs (%s), not %s", r.Decoder, strings.Join(pairwise.Learners, ", "), r.Learner)
	case r.Decoder == ranking && r.Classifies():
		return fmt.Errorf("the decoder ranking needs a ranker (%s), not %s", strings.Join(namesOf(learners), ", "), r.Learner)
	case r.Decoder == split && r.Pronouns == nil:
		return errors.New(`the decoder split needs "pronouns", with the extractors and the learner for pronouns`)
	case r.Decoder == stacked && r.Pairs != "":
		return errors.New(`the decoder stacked learns from its shortlists, so it takes no "pairs"`)
	case r.Bias != 0 && r.Decoder != ranking:
		return fmt.Errorf(`"bias" is for the decoder ranking, not %s`, r.Decoder)
	case r.Shortlist != 0 && r.Decoder != stacked:
		return fmt.Errorf(`"shortlist" is for the decoder stacked, not %s`, r.Decoder)
	case r.Linkage != "" && !takesLinkage:
		return fmt.Errorf(`"linkage" is for the decoders agglomerative and left-to-right, not %s`, r.Decoder)
	case math.Abs(r.Bias) > mostBias:
		return fmt.Errorf(`"bias" must be from -%[1]d to %[1]d`, mostBias)
	case r.Shortlist < 0:
		return errors.New(`"shortlist" must be above 0`)
	case r.clusters() && r.Candidates.Recent+r.Candidates.SameWord > mostToCluster:
		return fmt.Errorf(`the decoder %s holds all pairs at once, so "recent" and "sameWord" may sum to %d at most`, r.Decoder, mostToCluster)
	case takesLinkage:
		return pairwise.OneOf("linkage", r.Linkage, namesOf(linkages))
	}
	return nil
}
