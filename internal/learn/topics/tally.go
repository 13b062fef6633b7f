package topics

// Tally counts the words of each topic.
type Tally struct {
	// Uses has for each word the topics that it occurs in, which are few.
	Uses [][]Use
	// Sizes has the number of words in each topic.
	Sizes []int32
}

// Use is how often a word occurs in a topic.
type Use struct{ Topic, Count int32 }

// NewTally counts nothing yet.
func NewTally(words, topics int) Tally { return Tally{make([][]Use, words), make([]int32, topics)} }

// Add counts a word n times more, or fewer if n is negative.
func (t *Tally) Add(word, topic, n int32) {
	t.Sizes[topic] += n
	uses := t.Uses[word]
	for i := range uses {
		if uses[i].Topic != topic {
			continue
		}
		if uses[i].Count += n; uses[i].Count == 0 {
			uses[i] = uses[len(uses)-1]
			t.Uses[word] = uses[:len(uses)-1]
		}
		return
	}
	t.Uses[word] = append(uses, Use{topic, n})
}

// Count returns how often a word occurs in a topic.
func (t *Tally) Count(word, topic int32) int32 {
	for _, use := range t.Uses[word] {
		if use.Topic == topic {
			return use.Count
		}
	}
	return 0
}
