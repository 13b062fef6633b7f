package evidence

import (
	"context"
	"slices"
	"strconv"

	"referent/internal/learn/topics"
)

// Document is what a text says, as counts. Any bag may be empty.
type Document struct {
	Words, Chunks Bag
	// Names has one term for each whole name.
	Names Bag
	// Title has the words of the title or first sentence, and TitleChunks its Chunks.
	Title, TitleChunks Bag
	// Bold has the words that stand out, and Links the places that the text links to.
	Bold, Links Bag
}

// NewDocument counts the words and chunks of a text and of its title.
func NewDocument(title, text []Term) Document {
	return Document{Words: Count(text), Chunks: Count(Chunks(text)), Title: Count(title), TitleChunks: Count(Chunks(title))}
}

// Item is a thing to compare.
type Item struct {
	// Document is the position of its document.
	Document int
	// Window has the words around its mentions, and Nearby the other names there.
	Window, Nearby Bag
}

// Contexts are items, weighted by the corpus that they are in. They are safe for concurrent use.
type Contexts struct {
	documents    []weighted
	items        []Item
	words, names frequencies
}

type weighted struct {
	Document
	// selected are the few words of greatest TF-IDF.
	selected Bag
	// keywords and keyNames have the greatest first.
	keywords, keyNames Bag
	mixture            topics.Mixture
}

// Weigh prepares items for comparison. With a positive number of topics it
// finds that many by LDA; with none, no fact about topics holds.
func Weigh(ctx context.Context, documents []Document, items []Item, topicCount int) (*Contexts, error) {
	const mostWords, mostPhrases, mostNear, selected, keys = 128, 48, 40, 10, 3
	c := &Contexts{
		documents: make([]weighted, len(documents)), items: make([]Item, len(items)),
		words: frequenciesOf(documents, func(d *Document) Bag { return d.Words }),
		names: frequenciesOf(documents, func(d *Document) Bag { return d.Names }),
	}
	chunks := frequenciesOf(documents, func(d *Document) Bag { return d.Chunks })
	titles := frequenciesOf(documents, func(d *Document) Bag { return d.Title })
	links := frequenciesOf(documents, func(d *Document) Bag { return d.Links })
	for i, d := range documents {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		d.Words, d.Bold = c.words.weigh(d.Words, mostWords), c.words.weigh(d.Bold, mostPhrases)
		d.Chunks, d.Names = chunks.weigh(d.Chunks, mostPhrases), c.names.weigh(d.Names, mostPhrases)
		d.Title, d.Links = titles.weigh(d.Title, mostPhrases), links.weigh(d.Links, mostPhrases)
		c.documents[i] = weighted{Document: d, selected: d.Words.cut(selected), keywords: slices.Clone(d.Words.heaviest(keys)), keyNames: slices.Clone(d.Names.heaviest(keys))}
	}
	for i, item := range items {
		c.items[i] = Item{item.Document, c.words.weigh(item.Window, mostNear), c.names.weigh(item.Nearby, mostNear)}
	}
	if topicCount > 0 {
		return c, c.findTopics(ctx, documents, topicCount)
	}
	return c, ctx.Err()
}

// findTopics reads each document's weightiest words, and a word that is repeated only a few times.
func (c *Contexts) findTopics(ctx context.Context, documents []Document, count int) error {
	const mostRepeats, sweeps = 3, 30
	texts := make([][]string, len(documents))
	for i, d := range c.documents {
		for _, w := range d.Words {
			word := strconv.FormatUint(uint64(w.Term), 36)
			for range min(int(documents[i].Words.Weight(w.Term)), mostRepeats) {
				texts[i] = append(texts[i], word)
			}
		}
	}
	mixtures, err := topics.Fit(ctx, texts, topics.Settings{Topics: count, MixturePrior: 0.1, WordPrior: 0.05, Sweeps: sweeps, Seed: 1})
	if err != nil {
		return err
	}
	for i, mixture := range mixtures {
		c.documents[i].mixture = mixture[:min(len(mixture), 6)]
	}
	return nil
}

// Keywords returns the few words and names that best tell a document from the others.
func (c *Contexts) Keywords(document int) (words, names Bag) {
	return c.documents[document].keywords, c.documents[document].keyNames
}

// Spread returns how many documents hold a name.
func (c *Contexts) Spread(name Term) int { return int(c.names.of[name]) }
