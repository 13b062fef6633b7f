package main

import (
	"context"
	"fmt"
	"strings"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/score"
)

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
	documents, err := documentsOf(ctx, articles, (*article).withResolvedChains)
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
	row("Same head lemma", func(d int, id annotation.MentionID) string {
		a := articles[d]
		return strings.ToLower(a.parsed.Tokens[a.parsed.HeadToken(a.resolved.Mention(id))].Lemma)
	})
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
