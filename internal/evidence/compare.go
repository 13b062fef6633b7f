package evidence

import "referent/internal/firstorder"

var (
	vocabulary = &firstorder.Vocabulary{}

	sameDocument = vocabulary.Leading("same document")
	wordCosine   = vocabulary.Scale("words", 0.02, 0.04, 0.07, 0.11, 0.16, 0.24, 0.4)
	topTerms     = vocabulary.Scale("top terms shared", 1, 2, 4)
	windowCosine = vocabulary.Scale("window", 0.02, 0.05, 0.1, 0.18, 0.3, 0.5)
	chunkCosine  = vocabulary.Scale("chunks", 0.002, 0.01, 0.03, 0.1)
	nameCosine   = vocabulary.Scale("names", 0.02, 0.06, 0.12, 0.25, 0.45)
	nearbyCosine = vocabulary.Scale("nearby names", 0.03, 0.15, 0.4)
	titleCosine  = vocabulary.Scale("title", 0.05, 0.2, 0.5)
	titleChunks  = vocabulary.Scale("title 2-grams shared", 1, 2)
	boldCosine   = vocabulary.Scale("bold", 0.05, 0.2)
	linkCosine   = vocabulary.Scale("links", 0.02, 0.15)
	topicCosine  = vocabulary.Scale("topics", 0.1, 0.4, 0.8)
	topTopic     = vocabulary.Fact("same top topic")
	topTwoTopics = vocabulary.Fact("one of two top topics shared")
)

// Vocabulary returns the facts that Compare gives, for the caller to add its own to.
func Vocabulary() *firstorder.Vocabulary { return vocabulary.Extend() }

// Compare returns what holds of the contexts of two items.
func (c *Contexts) Compare(a, b int) (facts firstorder.Facts) {
	x, y := &c.items[a], &c.items[b]
	if x.Document == y.Document {
		facts.Set(sameDocument, true)
		return facts
	}
	facts.Grade(windowCosine, x.Window.dot(y.Window))
	facts.Grade(nearbyCosine, x.Nearby.dot(y.Nearby))

	d, e := &c.documents[x.Document], &c.documents[y.Document]
	facts.Grade(wordCosine, d.Words.dot(e.Words))
	facts.Grade(chunkCosine, d.Chunks.dot(e.Chunks))
	facts.Grade(nameCosine, d.Names.dot(e.Names))
	facts.Grade(titleCosine, d.Title.dot(e.Title))
	facts.Grade(boldCosine, d.Bold.dot(e.Bold))
	facts.Grade(linkCosine, d.Links.dot(e.Links))
	_, shared := d.selected.Overlap(e.selected)
	facts.Grade(topTerms, float64(shared))
	_, shared = d.TitleChunks.Overlap(e.TitleChunks)
	facts.Grade(titleChunks, float64(shared))

	if len(d.mixture) > 0 && len(e.mixture) > 0 {
		facts.Grade(topicCosine, d.mixture.Cosine(e.mixture))
		facts.Set(topTopic, d.mixture[0].Topic == e.mixture[0].Topic)
		for _, s := range d.mixture[:min(len(d.mixture), 2)] {
			for _, t := range e.mixture[:min(len(e.mixture), 2)] {
				facts.Set(topTwoTopics, s.Topic == t.Topic)
			}
		}
	}
	return facts
}

// Likeness is the greater of the cosines of two items' windows and of their documents.
func (c *Contexts) Likeness(a, b int) float64 {
	x, y := &c.items[a], &c.items[b]
	return max(x.Window.dot(y.Window), c.documents[x.Document].Words.dot(c.documents[y.Document].Words))
}
