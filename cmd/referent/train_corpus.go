package main

import (
	"context"
	"fmt"

	"referent/internal/format"
	"referent/internal/resolver"
	"referent/internal/words"
)

// corpusFlags belong to every command that trains on some documents and scores on others.
type corpusFlags struct {
	Train []string `required:"" sep:"none" placeholder:"PATH" help:"Documents to learn from. Repeat it for several paths."`
	Dev   []string `required:"" sep:"none" placeholder:"PATH" help:"Documents to score on. Repeat it for several paths."`
	knowledgeFlags
	readFlags
}

type splitCorpus struct {
	training, dev []format.Item
	// mentions counts those of training, and faults the errors that reading reported.
	mentions, faults int
}

func (f corpusFlags) read(ctx context.Context, con *console) (corpus splitCorpus, err error) {
	trainInput, devInput := f.input(con, f.Train...), f.input(con, f.Dev...)
	if corpus.training, err = trainInput.readAll(ctx); err != nil {
		return corpus, err
	}
	if corpus.dev, err = devInput.readAll(ctx); err != nil {
		return corpus, err
	}
	warnOfOverlap(con, corpus.training, corpus.dev)
	corpus.mentions, corpus.faults = trainInput.tally.Mentions, trainInput.faults()+devInput.faults()
	return corpus, nil
}

func warnOfOverlap(con *console, training, dev []format.Item) {
	learnt := map[string]bool{}
	for _, item := range training {
		learnt[string(item.Document.Text)] = true
	}
	seen := 0
	for _, item := range dev {
		if learnt[string(item.Document.Text)] {
			seen++
		}
	}
	if seen > 0 {
		con.warn(fmt.Sprintf("--train also holds %s of --dev, so the scores will be too high", words.Count(seen, "document")))
	}
}

func examplesOf(items []format.Item) []resolver.Example {
	examples := make([]resolver.Example, len(items))
	for i, item := range items {
		examples[i] = resolver.Example{Document: item.Document, Layer: item.Layer}
	}
	return examples
}

func (f corpusFlags) trainOptions(con *console, seed uint64) resolver.TrainOptions {
	return resolver.TrainOptions{
		Seed:      seed,
		Knowledge: f.sources(con),
		Progress:  func(stage string, done, total int) { con.progress("Learning "+stage)(done, total) },
	}
}
