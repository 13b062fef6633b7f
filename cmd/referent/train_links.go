package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/disjoint"
	"referent/internal/format"
	"referent/internal/score"
	"referent/internal/words"
)

// These recipes train a model for prelink: for entities with names, and for all.
const linksRecipe, allLinksRecipe = "links", "links-all"

func (c *trainCommand) trainLinks(ctx context.Context, con *console) error {
	base, err := c.baseLinker()
	if err != nil {
		return err
	}
	out, err := newFileOutput(c.Out, slices.Concat(c.Train, c.Dev)...)
	if err != nil {
		return err
	}
	defer out.discard()
	corpus, err := c.read(ctx, con)
	if err != nil {
		return err
	}
	all := c.Recipe == allLinksRecipe
	training, answers := identified(corpus.training, all)
	dev, key := identified(corpus.dev, all)
	training.Knowledge = c.sources(con)
	dev.Knowledge = training.Knowledge
	if countKnown(answers) == 0 {
		return errNoIdentifiers("--train")
	}
	if countKnown(key) == 0 {
		return errNoIdentifiers("--dev")
	}
	for i, answer := range answers {
		if e := &training.Entities[i]; answer >= 0 {
			e.Fixed, e.Confirmed = annotation.CorpusEntityID(strconv.Itoa(answer)), true
		}
	}
	con.note("Training %s on %s with %s.", c.Recipe,
		words.Count(len(corpus.training), "document"), words.Count(countKnown(answers), "identified entity"))
	model, err := autolink.Train(ctx, training, autolink.TrainOptions{Base: base, All: all, Seed: c.Seed, Progress: con.progress("Learning links")})
	if err != nil {
		return err
	}
	if err := saveModel(model.Write, out, filepath.Base(c.Out)); err != nil {
		return err
	}
	con.note("Wrote %s. Scoring it on %s.", c.Out, words.Count(len(corpus.dev), "dev document"))
	before, baseErr := base.Link(ctx, dev, autolink.LinkOptions{All: all})
	after, err := model.Link(ctx, dev, autolink.LinkOptions{All: all})
	if err := cmp.Or(baseErr, err); err != nil {
		return err
	}
	return cmp.Or(con.result("%-10s %9s %7s %7s\n%s\n%s\n%s", "B-cubed", "Precision", "Recall", "F1",
		linksRow("Exact rule", key, autolink.Exact(dev.Entities)), linksRow("Base", key, before), linksRow("Trained", key, after)), incomplete(corpus.faults))
}

func errNoIdentifiers(flag string) error {
	return errors.New("the entities of " + flag + " have no cross-document identifiers, such as APF's external_link or CoNLL-U's identity")
}

// baseLinker takes the default of --base for the built-in linker.
func (c *trainCommand) baseLinker() (*autolink.Model, error) {
	if c.Base == "general" {
		return autolink.Builtin()
	}
	return readLinker(c.Base)
}

func readLinker(path string) (*autolink.Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return autolink.ReadModel(path, file)
}

// identified numbers the entities, so that those with an identifier in common
// are equal. One has -1 if it lacks an identifier or, unless all count, a name.
func identified(items []format.Item, all bool) (*autolink.Corpus, []int) {
	corpus := new(autolink.Corpus)
	for _, item := range items {
		corpus.Add(autolink.Read(item.Document, item.Layer))
	}
	identifiers := func(e autolink.Entity) []annotation.Identifier {
		return items[e.Document].Layer.Entity(e.ID).Identifiers
	}
	sets, bearers := disjoint.New(len(corpus.Entities)), map[annotation.Identifier]int{}
	for i, e := range corpus.Entities {
		for _, identifier := range identifiers(e) {
			if bearer, seen := bearers[identifier]; seen {
				sets.Join(i, bearer)
			}
			bearers[identifier] = i
		}
	}
	numbers := make([]int, len(corpus.Entities))
	for i, e := range corpus.Entities {
		if numbers[i] = -1; len(identifiers(e)) > 0 && (all || len(e.Names) > 0) {
			numbers[i] = sets.Root(i)
		}
	}
	return corpus, numbers
}

func countKnown(numbers []int) (known int) {
	for _, number := range numbers {
		if number >= 0 {
			known++
		}
	}
	return known
}

func linksRow(title string, key []int, groups []autolink.Group) string {
	response := make([]int, len(key))
	for i := range response {
		response[i] = i
	}
	for _, group := range groups {
		for _, member := range group.Members {
			response[member] = group.Members[0]
		}
	}
	for i, number := range key {
		if number < 0 {
			response[i] = -1
		}
	}
	b := score.CountPartitions(key, response).Result().BCubed
	return fmt.Sprintf("%-10s %9.2f %7.2f %7.2f", title, 100*b.Precision, 100*b.Recall, 100*b.F1)
}
