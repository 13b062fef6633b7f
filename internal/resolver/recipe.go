package resolver

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"referent/internal/resolver/feature"
)

const (
	recipeVersion = 1
	// mostCandidates keeps the time for a mention within bounds.
	mostCandidates = 5000
)

// Recipe names the parts of a resolver. docs/resolver.md describes its fields.
type Recipe struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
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
	Extractors []string `json:"extractors"`
	Learner    string   `json:"learner"`
	Decoder    string   `json:"decoder"`
}

// The values of Recipe.Syntax.
const (
	syntaxLearn   = "learn"
	syntaxBuiltin = "builtin"
	syntaxInput   = "input"
)

//go:embed recipes/*.json
var builtinRecipes embed.FS

// LoadRecipe returns a built-in recipe, "ranker" or "soon", or reads a file.
func LoadRecipe(nameOrPath string) (*Recipe, error) {
	data, err := builtinRecipes.ReadFile("recipes/" + nameOrPath + ".json")
	if err != nil {
		data, err = os.ReadFile(nameOrPath)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no recipe or file %q; the built-in recipes are ranker and soon", nameOrPath)
	}
	if err != nil {
		return nil, err
	}
	recipe, err := parseRecipe(data)
	if err != nil {
		return nil, fmt.Errorf("recipe %s: %w", nameOrPath, err)
	}
	return recipe, nil
}

func parseRecipe(data []byte) (*Recipe, error) {
	data, err := unicode.UTF8BOM.NewDecoder().Bytes(data)
	if err != nil {
		return nil, err
	}
	var recipe Recipe
	err = json.Unmarshal(data, &recipe)
	if recipe.Version > recipeVersion {
		return nil, recipe.check() // Its fields may mean something else.
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	strict := json.NewDecoder(bytes.NewReader(data))
	strict.DisallowUnknownFields()
	if err := strict.Decode(&recipe); err != nil {
		return nil, err
	}
	return &recipe, recipe.check()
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
	case len(r.Extractors) == 0:
		return oneOf("extractor", "", feature.Extractors)
	}
	for i, name := range r.Extractors {
		if err := oneOf("extractor", name, feature.Extractors); err != nil {
			return err
		}
		if slices.Contains(r.Extractors[:i], name) {
			return fmt.Errorf("it names the extractor %q twice", name)
		}
	}
	return cmp.Or(
		oneOf("syntax", cmp.Or(r.Syntax, syntaxLearn), map[string]bool{syntaxLearn: true, syntaxBuiltin: true, syntaxInput: true}),
		oneOf("learner", r.Learner, learners),
		oneOf("decoder", r.Decoder, decoders),
	)
}

func oneOf[T any](what, name string, valid map[string]T) error {
	if _, found := valid[name]; found {
		return nil
	}
	names := strings.Join(slices.Sorted(maps.Keys(valid)), ", ")
	if name == "" {
		return fmt.Errorf("it names no %s; the valid ones are %s", what, names)
	}
	return fmt.Errorf("there is no %s %q; the valid ones are %s", what, name, names)
}
