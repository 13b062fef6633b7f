package resolver

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"referent/internal/format/xmltree"
	"referent/internal/learn/kernel"
	"referent/internal/resolver/pairwise"
)

// bartClassifiers set a learner and its options from a <classifier> of each type.
var bartClassifiers = map[string]func(*xmltree.Element, *pairwise.Spec) error{
	"weka": fromWEKA, "maxent": fromMaxEnt, "svmlight": fromSVMLight,
}

// parseBART reads a system description (section 3.1.3 of the ELERFED report).
// What that leaves to other files comes from the recipe soon.
func (f *recipeFile) parseBART(data []byte) (*Recipe, error) {
	root, err := xmltree.Parse(&f.in, f.name, data, "")
	if err != nil {
		return nil, err
	}
	if root.Name != "coref-experiment" {
		return nil, f.problem(root.Line, "its root is <%s>, and that of BART's system descriptions is <coref-experiment>", root.Name)
	}
	if err := f.checkShape(root); err != nil {
		return nil, err
	}
	system := root.Child("system")
	if kind := system.Attr("type"); !strings.EqualFold(kind, "soon") {
		return nil, f.problem(system.Line, "the system has the type %q, and the only valid one is soon; for another decoder, write a recipe in JSON", kind)
	}
	recipe, err := LoadRecipe("soon")
	if err != nil {
		return nil, err
	}
	classifier := system.Child("classifiers").Child("classifier")
	recipe.Name, recipe.Description, recipe.Spec = cmp.Or(classifier.Attr("model"), "bart"), "", pairwise.Spec{}
	for extractor := range system.Child("extractors").Elements() {
		name := strings.TrimSpace(extractor.Attr("name"))
		if err := pairwise.CheckExtractor(name); err != nil {
			return nil, f.problem(extractor.Line, "%v", err)
		}
		recipe.Extractors = append(recipe.Extractors, name)
	}
	kind := strings.ToLower(classifier.Attr("type"))
	if err = pairwise.OneOf("type of classifier", kind, namesOf(bartClassifiers)); err == nil {
		err = bartClassifiers[kind](classifier, &recipe.Spec)
	}
	if err != nil {
		return nil, f.problem(classifier.Line, "%v", err)
	}
	if recipe.Learner == pairwise.SVM { // It is too slow to look as far back.
		recipe.Candidates.Recent, recipe.Candidates.SameWord = 50, 10
	}
	return recipe, nil
}

// bartShape gives the children of each element. Only <extractor> may repeat.
var bartShape = map[string][]string{
	"coref-experiment": {"system"}, "system": {"classifiers", "extractors"}, "classifiers": {"classifier"}, "extractors": {"extractor"},
}

func (f *recipeFile) checkShape(root *xmltree.Element) error {
	for e := range root.Walk() {
		for child := range e.Elements() {
			if !slices.Contains(bartShape[e.Name], child.Name) {
				return f.problem(child.Line, "<%s> does not belong in <%s>", child.Name, e.Name)
			}
		}
		for _, name := range bartShape[e.Name] {
			switch found := slices.Collect(e.Elements(name)); {
			case len(found) == 0:
				return f.problem(e.Line, "<%s> has no <%s>", e.Name, name)
			case len(found) > 1 && name != "extractor":
				return f.problem(found[1].Line, "<%s> may have only one <%s>; for more classifiers, write a recipe in JSON", e.Name, name)
			}
		}
	}
	return nil
}

// eachOption takes a command line of flags that each have a value.
func eachOption(classifier *xmltree.Element, take func(flag string, value float64) error) error {
	for option := range slices.Chunk(strings.Fields(classifier.Attr("options")), 2) {
		value, err := strconv.ParseFloat(option[len(option)-1], 64)
		if err != nil || len(option) < 2 {
			value = math.NaN()
		}
		if err := take(option[0], value); err != nil {
			return fmt.Errorf("the option %q is not supported: %w", strings.Join(option, " "), err)
		}
	}
	return nil
}

func fromWEKA(classifier *xmltree.Element, spec *pairwise.Spec) error {
	spec.Learner = pairwise.C45
	return cmp.Or(
		pairwise.OneOf("WEKA learner", classifier.Attr("learner"), []string{"weka.classifiers.trees.J48"}),
		eachOption(classifier, func(flag string, value float64) error {
			if flag == "-C" && value == 0.25 || flag == "-M" && value == 2 {
				return nil
			}
			return errors.New("the tree is always grown with -C 0.25 -M 2")
		}),
	)
}

func fromMaxEnt(classifier *xmltree.Element, spec *pairwise.Spec) error {
	template := strings.Fields(classifier.Attr("options"))
	if slices.ContainsFunc(template, func(part string) bool { return part != "**" }) {
		return errors.New(`the options of maxent are "**" for single features, or "** **" for their conjunctions`)
	}
	spec.Learner, spec.Conjunctions = pairwise.MaxEnt, len(template)
	return nil
}

func fromSVMLight(classifier *xmltree.Element, spec *pairwise.Spec) error {
	spec.Learner = pairwise.SVM
	if spec.HasTrees() {
		spec.Kernel.Combination = kernel.Sum
	}
	isLinear, degree := true, 3
	err := eachOption(classifier, func(flag string, value float64) error {
		switch {
		case flag == "-t" && (value == 0 || value == 1 || value == 5):
			isLinear = value == 0
		case flag == "-d" && (value == 1 || value == 2 || value == 3):
			degree = int(value)
		case flag == "-c" && value > 0:
			spec.Cost = value
		case flag == "-L" && value > 0:
			spec.Kernel.Lambda = value
		default:
			return errors.New("the valid ones are -t (0, 1 or 5), -d (1 to 3), -c and -L (above 0)")
		}
		return nil
	})
	if spec.Kernel.Degree = degree; isLinear {
		spec.Kernel.Degree = 1
	}
	return err
}
