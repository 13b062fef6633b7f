package search

import (
	"encoding/binary"
	"slices"
	"strings"
)

// id is a place in a table of a lexicon.
type id = int32

// table gives each distinct value an id. It only grows, so a copy's values stay
// safe to read while the original is added to. Only the one who adds reads ids.
type table[T any] struct {
	values []T
	ids    map[string]id
}

func (t *table[T]) add(key string, value func(key string) T) id {
	if known, ok := t.ids[key]; ok {
		return known
	}
	if t.ids == nil {
		t.ids = map[string]id{}
	}
	key = strings.Clone(key) // It may be a small part of a whole text.
	added := value(key)
	t.ids[key], t.values = id(len(t.values)), append(t.values, added)
	return t.ids[key]
}

// tag is a field with a value, such as type and PER.
type tag struct {
	field, value string
	// caseless is the tag that this one is in lower case, which may be itself.
	caseless id
}

// lexicon holds once all that a project's mentions repeat, so that a condition is
// decided for each distinct value and then only looked up.
type lexicon struct {
	words table[string]
	// phrases has where each starts in phraseWords. The word 0 follows each there.
	phrases     table[int32]
	phraseWords []id
	tags        table[tag]
	tagSets     table[[]id]
	// corpusEntities has the ids of those that are linked to.
	corpusEntities table[string]
}

// newLexicon gives the id 0 to no word, no phrase, no tags and no corpus entity.
func newLexicon() lexicon {
	var l lexicon
	l.words.add("", itself)
	l.phrase("")
	l.tagSet()
	l.corpusEntity("")
	return l
}

func itself(key string) string { return key }

func (l *lexicon) spell(spaced string) []id {
	words := make([]id, 0, strings.Count(spaced, " ")+1)
	for word := range strings.FieldsSeq(spaced) {
		words = append(words, l.words.add(word, itself))
	}
	return words
}

func (l *lexicon) phrase(spaced string) id {
	return l.phrases.add(spaced, func(spaced string) int32 {
		start := len(l.phraseWords)
		l.phraseWords = append(append(l.phraseWords, l.spell(spaced)...), 0)
		return int32(start)
	})
}

func (l *lexicon) wordsIn(phrase id) []id {
	words := l.phraseWords[l.phrases.values[phrase]:]
	return words[:slices.Index(words, 0)]
}

func (l *lexicon) corpusEntity(name string) id { return l.corpusEntities.add(name, itself) }

// tagSet takes each field followed by its value.
func (l *lexicon) tagSet(pairs ...string) id {
	return l.tagSets.add(strings.Join(pairs, "\x00"), func(string) (set []id) {
		for pair := range slices.Chunk(pairs, 2) {
			set = append(set, l.tag(pair[0], pair[1]))
		}
		return set
	})
}

// union joins the tags of a mention, its entity and its links.
func (l *lexicon) union(sets [3]id) id {
	key := []byte{0} // No field starts so.
	for _, set := range sets {
		key = binary.LittleEndian.AppendUint32(key, uint32(set))
	}
	return l.tagSets.add(string(key), func(string) []id {
		return slices.Concat(l.tagSets.values[sets[0]], l.tagSets.values[sets[1]], l.tagSets.values[sets[2]])
	})
}

func (l *lexicon) tag(field, value string) id {
	return l.tags.add(field+"\x00"+value, func(string) tag {
		if caseless(field) == field && caseless(value) == value {
			return tag{field, value, id(len(l.tags.values))}
		}
		return tag{field, value, l.tag(caseless(field), caseless(value))}
	})
}
