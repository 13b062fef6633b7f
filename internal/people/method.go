package people

import (
	"context"
	"fmt"
	"strings"

	"referent/internal/firstorder"
	"referent/internal/learn/mixture"
)

// Method is a way to sort pages.
type Method struct {
	// Name is what --method takes.
	Name string
	// NeedsTraining is set when the built-in model cannot do it.
	NeedsTraining bool
	cluster       clusterer
}

// clusterer returns for each reading the first of its cluster.
type clusterer func(context.Context, *Model, *problem) ([]int, error)

// Methods has the default first.
var Methods = []Method{
	{Name: "context", cluster: byContext},
	{Name: "learned", NeedsTraining: true, cluster: learned(topicCount, firstorder.Search{})},
	{Name: "learned-greedy", NeedsTraining: true, cluster: learned(topicCount, firstorder.Search{Greedy: true})},
	{Name: "learned-greedy-no-topics", NeedsTraining: true, cluster: learned(0, firstorder.Search{Greedy: true})},
	{Name: "baseline", cluster: generative(mixture.Baseline, false)},
	{Name: "baseline-links", cluster: generative(mixture.Baseline, true)},
	{Name: "lda-coref", cluster: generative(mixture.Topical, false)},
	{Name: "lda-coref-links", cluster: generative(mixture.Topical, true)},
	{Name: "self-stopping", cluster: generative(mixture.SelfStopping, false)},
	{Name: "self-stopping-links", cluster: generative(mixture.SelfStopping, true)},
}

// MethodNamed finds one of Methods.
func MethodNamed(name string) (Method, error) {
	for _, method := range Methods {
		if strings.EqualFold(method.Name, name) {
			return method, nil
		}
	}
	return Method{}, fmt.Errorf("there is no method %q; the methods are %s", name, MethodNames())
}

// MethodNames lists the methods for a message.
func MethodNames() string {
	names := make([]string, len(Methods))
	for i, method := range Methods {
		names[i] = method.Name
	}
	return strings.Join(names, ", ")
}
