// Command builtin rebuilds and measures the relation model that Referent embeds.
// Run it from the root of the repository; docs/relations.md has the commands.
package main

import (
	"bytes"
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"referent/internal/relation"
)

func main() {
	var b builder
	flag.StringVar(&b.data, "data", "../shared/data", "the folder of corpora")
	flag.StringVar(&b.work, "work", filepath.Join(os.TempDir(), "referent-relation-work"), "the file that keeps the resolver's output; delete it when the resolver changes")
	flag.StringVar(&b.out, "out", "internal/relation/open.model", "the model file to write and to measure")
	flag.BoolVar(&b.tuning, "tuning", false, "measure on the tuning part, and learn from neither that nor the test part")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/relation/builtin [flags] STEP...\nThe steps are train, measure and harvest.")
		flag.PrintDefaults()
	}
	flag.Parse()

	steps := map[string]func(context.Context) error{"train": b.train, "measure": b.measure, "harvest": b.harvest}
	if flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), func(name string) bool { return steps[name] == nil }) {
		flag.Usage()
		os.Exit(2)
	}
	err := b.read()
	for _, name := range flag.Args() {
		if err == nil {
			err = steps[name](context.Background())
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (b *builder) train(ctx context.Context) error {
	training, _ := b.all()
	model, err := relation.Train(ctx, training, relation.TrainOptions{Seed: 1})
	if err != nil {
		return err
	}
	var file bytes.Buffer
	return cmp.Or(model.Save(&file), os.WriteFile(b.out, file.Bytes(), 0o644))
}

// measure scores the stored model, and one that has never seen a broken chain.
func (b *builder) measure(ctx context.Context) error {
	training, test := b.all()
	model, openErr := relation.Open(b.out)
	reliant, err := relation.Train(ctx, training, relation.TrainOptions{Seed: 1, AlwaysChains: true})
	if err := cmp.Or(openErr, err); err != nil {
		return err
	}
	rows, rowsErr := model.Evaluate(ctx, test)
	reliantRows, err := reliant.Evaluate(ctx, test)
	if err := cmp.Or(rowsErr, err); err != nil {
		return err
	}
	for _, s := range b.sets {
		own, err := model.Evaluate(ctx, s.test)
		if err != nil {
			return err
		}
		own[len(own)-1].Type = s.name
		rows = append(rows, own[len(own)-1])
	}
	fmt.Printf("%s\n\nTrained only with chains:\n\n%s\n\n", relation.Markdown(rows), relation.Markdown(reliantRows))
	fmt.Printf("%d documents to learn from and %d to score on. %d of KnowledgeNet's %d facts have mentions that fit.\n", len(training), len(test), b.usedFacts, b.facts)
	return nil
}

// harvest keeps the labels of a share of the training documents, and harvests from the text of them all.
func (b *builder) harvest(ctx context.Context) error {
	training, test := b.all()
	fmt.Println("| Labelled | Statements | Recall | Harvested | Precision | Harvested | F1 | Harvested |\n| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |")
	for _, percent := range []int{2, 10, 100} {
		// Each row is the mean of several shares that do not overlap.
		shares := min(100/percent, 3)
		var relations float64
		var recall, precision, f1 [2]float64
		for share := range shares {
			labelled := slices.DeleteFunc(slices.Clone(training), func(e relation.Example) bool { return lot(e)/10%100/percent != share })
			for i, unlabelled := range [][]relation.Example{nil, training} {
				model, err := relation.Train(ctx, labelled, relation.TrainOptions{Seed: 1, Unlabelled: unlabelled})
				if err != nil {
					return err
				}
				rows, err := model.Evaluate(ctx, test)
				if err != nil {
					return err
				}
				all, weight := rows[len(rows)-1].Chains, 100/float64(shares)
				recall[i], precision[i], f1[i] = recall[i]+weight*all.Recall(), precision[i]+weight*all.Precision(), f1[i]+weight*all.F1()
			}
			for _, e := range labelled {
				relations += float64(len(e.Layer.Relations())) / float64(shares)
			}
		}
		fmt.Printf("| %d%% | %.0f | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f |\n", percent, relations, recall[0], recall[1], precision[0], precision[1], f1[0], f1[1])
	}
	return nil
}
