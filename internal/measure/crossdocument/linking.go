package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/score"
)

func printGUM(ctx context.Context, data string) error {
	folds, err := gumFolds(ctx, data)
	if err != nil {
		return err
	}
	return printNamed(ctx, "GUM train and dev", folds)
}

func printMEANTIME(ctx context.Context, data string) error {
	articles, err := readArticles(ctx, data, "meantime", "dev")
	if err != nil {
		return err
	}
	documents, err := documentsOf(articles, (*article).withGoldChains)
	if err != nil {
		return err
	}
	model, err := autolink.Builtin()
	if err != nil {
		return err
	}
	return printNamed(ctx, "MEANTIME dev", []gumFold{{documents, model}})
}

// hasExactType reports whether the exact rule would link an entity.
func hasExactType(e autolink.Entity) bool {
	return slices.Contains([]string{"PER", "ORG", "GPE", "LOC"}, annotation.ACEType(e.Type))
}

func printNamed(ctx context.Context, title string, folds []gumFold) error {
	methods := []string{"Exact rule", "Learned, greedy", "Learned, with Metropolis-Hastings"}
	counts := make([][2]score.Counts, len(methods))
	for _, fold := range folds {
		corpus := corpusOf(fold.Documents)
		for i := range methods {
			groups := autolink.Exact(corpus.Entities)
			if i > 0 {
				var err error
				if groups, err = fold.Model.Link(ctx, corpus, autolink.LinkOptions{Greedy: i == 1}); err != nil {
					return err
				}
			}
			counts[i][0].Add(countNamed(fold.Documents, corpus, groups, hasExactType))
			counts[i][1].Add(countNamed(fold.Documents, corpus, groups, func(autolink.Entity) bool { return true }))
		}
	}
	printHeader(title, "Precision", "Recall", "F1", "Error saved", "F1, all types", "Error saved")
	for i, method := range methods {
		saved := func(scope int) string {
			return fmt.Sprintf("%.0f%%", 100-100*(1-counts[i][scope].Result().BCubed.F1)/(1-counts[0][scope].Result().BCubed.F1))
		}
		b := counts[i][0].Result().BCubed
		printRow(method, figure(b.Precision), figure(b.Recall), figure(b.F1), saved(0), figure(counts[i][1].Result().BCubed.F1), saved(1))
	}
	return nil
}

func printECB(ctx context.Context, data string) error {
	articles, err := readArticles(ctx, data, "ecbplus", "dev")
	if err != nil {
		return err
	}
	model, err := autolink.Builtin()
	if err != nil {
		return err
	}
	return printMentions(ctx, "ECB+ dev", articles, model)
}

// printMentions scores the linking of every mention, from the resolver's chains.
func printMentions(ctx context.Context, title string, articles []*article, model *autolink.Model) error {
	documents, err := documentsOf(articles, (*article).withResolvedChains)
	if err != nil {
		return err
	}
	printHeader(title, "Precision", "Recall", "F1", "MUC", "CEAF-e")
	row := func(method string, cluster func(document int, mention annotation.MentionID) string) {
		var key, response []int
		identities, clusters := numbering{}, numbering{}
		for d, a := range articles {
			for i, m := range a.Mentions {
				key, response = append(key, identities.of(m.Entity)), append(response, clusters.of(cluster(d, mentionID(i))))
			}
		}
		r := score.CountPartitions(key, response).Result()
		printRow(method, figure(r.BCubed.Precision), figure(r.BCubed.Recall), figure(r.BCubed.F1), figure(r.MUC.F1), figure(r.CEAFe.F1))
	}
	row("Same head lemma", func(d int, id annotation.MentionID) string { return strings.ToLower(articles[d].lemmas[id]) })
	corpus := corpusOf(documents)
	for i, method := range []string{"Learned, greedy", "Learned, with Metropolis-Hastings"} {
		groups, err := model.Link(ctx, corpus, autolink.LinkOptions{All: true, Greedy: i == 0})
		if err != nil {
			return err
		}
		clusterOf := map[string]string{}
		for position, first := range clustersOf(len(corpus.Entities), groups) {
			e := corpus.Entities[position]
			clusterOf[fmt.Sprint(e.Document, " ", e.ID)] = fmt.Sprint(first)
		}
		row(method, func(d int, id annotation.MentionID) string {
			return clusterOf[fmt.Sprint(d, " ", documents[d].Layer.Mention(id).Entity)]
		})
	}
	return nil
}
