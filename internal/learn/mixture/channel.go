package mixture

import (
	"math"
	"math/rand/v2"

	"referent/internal/learn/topics"
)

// channel counts what each cluster has given rise to in one class of evidence.
// Its symbols are tokens, or topics in the Topical model.
type channel struct {
	// Tally has a cluster for each of its topics.
	topics.Tally
	prior float64
	// symbols has one for each token of each document, or global.
	symbols [][]int32
	// hidden is nil when the symbols are simply the tokens.
	hidden interface {
		resample(document int, cluster int32)
	}

	// ofSymbol and ofAll give equation 2.3 its numerators and its denominators.
	ofSymbol, ofAll rising
	// lifted are the distinct symbols of the document that is being moved, and repeats their counts.
	lifted, repeats []int32
}

// global is the symbol of a token that its cluster did not give rise to.
const global = -1

func newChannel(class Evidence, settings Settings, random *rand.Rand) *channel {
	vocabulary, tokens, total := topics.Vocabulary{}, make([][]int32, len(class.Documents)), 0
	for d, document := range class.Documents {
		tokens[d] = vocabulary.Number(document)
		total += len(document)
	}
	ch, kinds := &channel{prior: class.Prior, symbols: tokens}, len(vocabulary)
	switch settings.Model {
	case Topical:
		ch.hidden, kinds = newTopical(ch, kinds, settings, random), settings.Topics
	case SelfStopping:
		ch.hidden = newStopping(ch, kinds, settings, random)
	}
	ch.Tally, ch.repeats = topics.NewTally(kinds, len(tokens)), make([]int32, kinds)
	ch.ofSymbol, ch.ofAll = newRising(class.Prior, total), newRising(class.Prior*float64(kinds), total)
	for d, symbols := range ch.symbols {
		for _, symbol := range symbols {
			if symbol != global {
				ch.Add(symbol, int32(d), 1)
			}
		}
	}
	return ch
}

// lift takes a document out of its cluster, until drop.
func (ch *channel) lift(document int, cluster int32) {
	for _, symbol := range ch.symbols[document] {
		if symbol == global {
			continue
		}
		if ch.repeats[symbol]++; ch.repeats[symbol] == 1 {
			ch.lifted = append(ch.lifted, symbol)
		}
	}
	for _, symbol := range ch.lifted {
		ch.Add(symbol, cluster, -ch.repeats[symbol])
	}
}

func (ch *channel) drop(cluster int32) {
	for _, symbol := range ch.lifted {
		ch.Add(symbol, cluster, ch.repeats[symbol])
		ch.repeats[symbol] = 0
	}
	ch.lifted = ch.lifted[:0]
}

// addLogLikelihoods adds for each cluster the Pólya likelihood of the lifted
// document. It leaves out the numerators of an empty cluster, which all share,
// and so visits only the clusters that have a symbol.
func (ch *channel) addLogLikelihoods(logs []float64) {
	length := int32(0)
	for _, symbol := range ch.lifted {
		n := ch.repeats[symbol]
		length += n
		for _, use := range ch.Uses[symbol] {
			logs[use.Topic] += ch.ofSymbol.from(use.Count, n) - ch.ofSymbol.from(0, n)
		}
	}
	for cluster, size := range ch.Sizes {
		logs[cluster] -= ch.ofAll.from(size, length)
	}
}

// rising has the logarithms of base, base × (base+1) and so on, after a 0.
type rising []float64

func newRising(base float64, most int) rising {
	r := make(rising, most+1)
	for i := range most {
		r[i+1] = r[i] + math.Log(base+float64(i))
	}
	return r
}

// from returns the logarithm of the product of n factors from base+start on.
func (r rising) from(start, n int32) float64 { return r[start+n] - r[start] }
