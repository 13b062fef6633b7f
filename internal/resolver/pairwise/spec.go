// Package pairwise trains and applies classifiers that say of two mentions how
// likely they are to corefer, with any learner over any extractors.
package pairwise

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"referent/internal/learn/kernel"
	"referent/internal/resolver/feature"
)

// The learners that classify pairs.
const (
	C45    = "c45"
	MaxEnt = "maxent"
	SVM    = "svm"
)

// Learners lists them.
var Learners = []string{C45, MaxEnt, SVM}

const (
	mostDegree = 3
	// An SVM's time grows with the square of its sample.
	usualForSVM, mostForSVM = 20_000, 200_000
	usualForMaxEnt          = 500_000
	mostCost                = 1000
)

// Spec is the part of a recipe that describes a learner. docs/recipes.md has
// its fields and their defaults.
type Spec struct {
	Extractors   []string    `json:"extractors"`
	Learner      string      `json:"learner"`
	Conjunctions int         `json:"conjunctions,omitempty"`
	Kernel       kernel.Spec `json:"kernel,omitzero"`
	Cost         float64     `json:"cost,omitempty"`
	Sample       int         `json:"sample,omitempty"`
}

// Classifies is false for a ranker.
func (s *Spec) Classifies() bool { return slices.Contains(Learners, s.Learner) }

// CheckFor explains the first fault of a spec whose learner must be one of these.
func (s *Spec) CheckFor(learners []string) error {
	if err := OneOf("learner", s.Learner, learners); err != nil {
		return err
	}
	if len(s.Extractors) == 0 {
		return CheckExtractor("")
	}
	for i, name := range s.Extractors {
		if err := CheckExtractor(name); err != nil {
			return err
		}
		switch e := feature.Extractors[name]; {
		case slices.Contains(s.Extractors[:i], name):
			return fmt.Errorf("it names the extractor %q twice", name)
		case (e.Tree != nil || e.Sequences != nil) && s.Learner != SVM:
			return fmt.Errorf("the extractor %s gives trees or word sequences, which only the learner svm can use, not %s", name, s.Learner)
		case e.Words && s.Learner == C45:
			return fmt.Errorf("the extractor %s gives words, and c45 would grow a branch for each; use maxent, svm or a ranker", name)
		}
	}
	return cmp.Or(s.checkOptions(), s.checkKernel())
}

// CheckExtractor lists the valid names if name is none of them.
func CheckExtractor(name string) error {
	return OneOf("extractor", name, slices.Collect(maps.Keys(feature.Extractors)))
}

func (s *Spec) checkOptions() error {
	switch {
	case s.Conjunctions != 0 && s.Learner != MaxEnt:
		return fmt.Errorf(`"conjunctions" is for the learner maxent, not %s`, s.Learner)
	case (s.Kernel != kernel.Spec{} || s.Cost != 0) && s.Learner != SVM:
		return fmt.Errorf(`"kernel" and "cost" are for the learner svm, not %s`, s.Learner)
	case s.Sample != 0 && !s.Classifies():
		return fmt.Errorf(`"sample" is for the learners %s, not %s`, strings.Join(Learners, ", "), s.Learner)
	case s.Conjunctions < 0 || s.Conjunctions > mostDegree:
		return fmt.Errorf(`"conjunctions" must be from 1 to %d`, mostDegree)
	case !(s.Cost >= 0 && s.Cost <= mostCost):
		return fmt.Errorf(`"cost" must be above 0 and at most %d`, mostCost)
	case s.Sample < 0 || s.Sample > mostForSVM && s.Learner == SVM:
		return fmt.Errorf(`"sample" must be above 0, and at most %d for svm`, mostForSVM)
	}
	return nil
}

func (s *Spec) checkKernel() error {
	k := s.Kernel.WithDefaults()
	switch {
	case k.Degree < 1 || k.Degree > mostDegree:
		return fmt.Errorf(`the kernel's "degree" must be from 1 to %d`, mostDegree)
	case !(k.Lambda > 0 && k.Lambda <= 1 && k.Mu > 0 && k.Mu <= 1):
		return errors.New(`the kernel's "lambda" and "mu" must be above 0 and at most 1`)
	case (s.Kernel.Trees != "" || s.Kernel.Combination != "") && !s.HasTrees():
		return errors.New(`the kernel's "trees" and "combination" need an extractor that gives a tree, such as FE_TreeFeature`)
	case s.Kernel.Mu != 0 && k.Trees != kernel.PartialTrees:
		return fmt.Errorf(`the kernel's "mu" is for %s, not %s`, kernel.PartialTrees, k.Trees)
	}
	return cmp.Or(
		OneOf("tree kernel", k.Trees, []kernel.Fragments{kernel.Subtrees, kernel.SubsetTrees, kernel.PartialTrees}),
		OneOf("combination", k.Combination, []kernel.Combination{kernel.Product, kernel.Sum}),
	)
}

// HasTrees reports whether any extractor gives a tree.
func (s *Spec) HasTrees() bool {
	return slices.ContainsFunc(s.Extractors, func(name string) bool { return feature.Extractors[name].Tree != nil })
}

// OneOf lists the valid names if name is none of them.
func OneOf[T ~string](what string, name T, valid []T) error {
	if slices.Contains(valid, name) {
		return nil
	}
	var names []string
	for _, each := range slices.Sorted(slices.Values(valid)) {
		names = append(names, string(each))
	}
	if name == "" {
		return fmt.Errorf("it names no %s; the valid ones are %s", what, strings.Join(names, ", "))
	}
	return fmt.Errorf("there is no %s %q; the valid ones are %s", what, name, strings.Join(names, ", "))
}
