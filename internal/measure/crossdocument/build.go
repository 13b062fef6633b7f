package main

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"slices"

	"referent/autolink"
)

// build trains the built-in model on the train sets whose licences allow it.
func build(ctx context.Context, data, out string) error {
	gum, err := readGUM(ctx, data, "train")
	if err != nil {
		return err
	}
	gum = slices.DeleteFunc(gum, func(d goldDocument) bool { return nonCommercial.MatchString(d.Document.Name) })
	model, err := trainNamed(ctx, data, gumLesson(gum))
	if err != nil {
		return err
	}
	ecb, err := readArticles(ctx, data, "ecbplus", "train")
	if err != nil {
		return err
	}
	if model, err = trainAll(ctx, model, ecb); err != nil {
		return err
	}
	var file bytes.Buffer
	if err := model.Write(&file); err != nil {
		return err
	}
	return os.WriteFile(out, file.Bytes(), 0o644)
}

// trainNamed learns from nothing, on some of GUM and the train sets of MEANTIME and ECB+.
func trainNamed(ctx context.Context, data string, gum *autolink.Corpus) (*autolink.Model, error) {
	meantime, meantimeErr := readArticles(ctx, data, "meantime", "train")
	ecb, ecbErr := readArticles(ctx, data, "ecbplus", "train")
	if err := cmp.Or(meantimeErr, ecbErr); err != nil {
		return nil, err
	}
	// Neither says whether an entity of one topic is that of another, so each topic is a corpus.
	options := autolink.TrainOptions{Fresh: true, Seed: 1}
	for _, topic := range slices.Concat(byTopic(meantime), byTopic(ecb)) {
		documents, err := documentsOf(ctx, topic, (*article).withGoldChains)
		if err != nil {
			return nil, err
		}
		options.Also = append(options.Also, lessonOf(documents))
	}
	return autolink.Train(ctx, gum, options)
}

func byTopic(articles []*article) [][]*article {
	var topics [][]*article
	numbers := numbering{}
	for _, a := range articles {
		number := numbers.of(a.Topic)
		if number == len(topics) {
			topics = append(topics, nil)
		}
		topics[number] = append(topics[number], a)
	}
	return topics
}

// trainAll learns the classifier for all entities from nothing, and keeps the other of base.
func trainAll(ctx context.Context, base *autolink.Model, articles []*article) (*autolink.Model, error) {
	documents, err := documentsOf(ctx, articles, (*article).withResolvedChains)
	if err != nil {
		return nil, err
	}
	return autolink.Train(ctx, lessonOf(documents), autolink.TrainOptions{Base: base, Fresh: true, All: true, Seed: 1})
}
