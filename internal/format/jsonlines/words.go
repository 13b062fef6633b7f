package jsonlines

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"referent/internal/format/wordwise"
)

// word is a token as any of the variants gives it.
type word struct {
	text, speaker, tag string
	sentence           int
	// units are what the file's spans count: the word itself, or its pieces.
	units wordwise.Run
}

// wording is a record's words, with the word of each unit.
type wording struct {
	words  []word
	wordAt []int
}

func (w *wording) add(next word) {
	next.units = wordwise.Run{First: len(w.wordAt), Last: len(w.wordAt)}
	w.words, w.wordAt = append(w.words, next), append(w.wordAt, len(w.words))
}

// isFlat recognises wl-coref's variant.
func (r *record) isFlat() bool { return r.raw("cased_words") != "" }

func (r *record) wording() (*wording, error) {
	switch {
	case r.isFlat():
		return r.flatWords()
	case r.raw("sentences") == "":
		return nil, errors.New("the object has neither sentences nor cased_words, so it has no words")
	}
	w, err := r.nestedWords()
	if err != nil || r.raw("subtoken_map") == "" {
		return w, err
	}
	return r.joinPieces(w.words)
}

func (r *record) nestedWords() (*wording, error) {
	var sentences, speakers, tags [][]string
	const shape = "a list of strings for each sentence"
	if err := errors.Join(r.decode("sentences", shape, &sentences), r.decode("speakers", shape, &speakers)); err != nil {
		return nil, err
	}
	fits := func(values [][]string) bool {
		return slices.EqualFunc(values, sentences, func(a, b []string) bool { return len(a) == len(b) })
	}
	if len(speakers) > 0 && !fits(speakers) {
		return nil, errors.New("speakers does not have one name for each word of sentences")
	}
	if !r.optional("pos", &tags, func() bool { return fits(tags) }) {
		tags = nil
	}
	count := 0
	for _, sentence := range sentences {
		count += len(sentence)
	}
	w := &wording{make([]word, 0, count), make([]int, 0, count)}
	for s, sentence := range sentences {
		for i, text := range sentence {
			next := word{text: text, sentence: s}
			if len(speakers) > 0 {
				next.speaker = speakers[s][i]
			}
			if tags != nil {
				next.tag = tags[s][i]
			}
			w.add(next)
		}
	}
	return w, nil
}

// optional decodes a key that has no fixed meaning. One of another shape stays
// unread, like any key that is unknown.
func (r *record) optional(key string, into any, fits func() bool) bool {
	if r.raw(key) == "" {
		return false
	}
	r.fields[key].read = r.decode(key, "", into) == nil && fits()
	return r.fields[key].read
}

func (r *record) flatWords() (*wording, error) {
	var texts, speakers, tags []string
	var sentences []int
	const shape = "a list of strings"
	err := errors.Join(r.decode("cased_words", shape, &texts), r.decode("speaker", shape, &speakers), r.decode("sent_id", "a list of numbers", &sentences))
	if err != nil {
		return nil, err
	}
	if len(sentences) != len(texts) || len(speakers) > 0 && len(speakers) != len(texts) {
		return nil, fmt.Errorf("cased_words has %d words, sent_id %d and speaker %d", len(texts), len(sentences), len(speakers))
	}
	tagged := r.optional("pos", &tags, func() bool { return len(tags) == len(texts) })
	w := &wording{}
	for i, text := range texts {
		next := word{text: text, sentence: sentences[i]}
		if len(speakers) > 0 {
			next.speaker = speakers[i]
		}
		if tagged {
			next.tag = tags[i]
		}
		w.add(next)
	}
	return w, nil
}

// joinPieces makes words of SpanBERT's pieces. It goes by the map, since not
// every continuation starts with ##.
func (r *record) joinPieces(pieces []word) (*wording, error) {
	var numbers, sentences []int
	const shape = "a list of numbers"
	if err := errors.Join(r.decode("subtoken_map", shape, &numbers), r.decode("sentence_map", shape, &sentences)); err != nil {
		return nil, err
	}
	if len(numbers) != len(pieces) || len(sentences) != len(pieces) {
		return nil, fmt.Errorf("sentences has %d pieces, subtoken_map %d and sentence_map %d", len(pieces), len(numbers), len(sentences))
	}
	w, previous := &wording{}, -1
	var text strings.Builder
	for i, piece := range pieces {
		if piece.text == "[CLS]" || piece.text == "[SEP]" {
			w.wordAt = append(w.wordAt, noWord)
			continue
		}
		if len(w.words) == 0 || numbers[i] != previous {
			piece.sentence, previous = sentences[i], numbers[i]
			w.add(piece)
			text.Reset()
			text.WriteString(piece.text)
			continue
		}
		text.WriteString(strings.TrimPrefix(piece.text, "##"))
		last := &w.words[len(w.words)-1]
		last.text, last.units.Last, w.wordAt = text.String(), i, append(w.wordAt, len(w.words)-1)
	}
	return w, nil
}

// noWord is the word of a piece that only marks the edge of a segment.
const noWord = -1

// run returns the words from unit first to unit last.
func (w *wording) run(first, last int) (run wordwise.Run, found bool) {
	if first < 0 || last < first || last >= len(w.wordAt) {
		return run, false
	}
	// A segment's [SEP] stands beside the next one's [CLS].
	for skipped := 0; skipped < 2 && first < last; skipped++ {
		if w.wordAt[first] == noWord {
			first++
		}
		if w.wordAt[last] == noWord && first < last {
			last--
		}
	}
	run = wordwise.Run{First: w.wordAt[first], Last: w.wordAt[last]}
	return run, run.First != noWord && run.Last != noWord
}
