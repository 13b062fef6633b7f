package agreement

import "testing"

// BenchmarkLongChains is the hard case for the conditions that give each mention
// a set of its own: 5,000 mentions in chains of 500.
func BenchmarkLongChains(b *testing.B) {
	doc := numbered(5_000)
	var sketches []*sketch
	for annotator := range 3 {
		chains := make([][]int, 10)
		for word := range doc.Tokens {
			chain := word % 10
			if word%97 == annotator {
				chain = (chain + 1) % 10
			}
			chains[chain] = append(chains[chain], word)
		}
		sketches = append(sketches, chained(doc, chains...))
	}
	versions := versionsOf(b, sketches...)
	for _, condition := range []Condition{Inclusive, ExclusiveBoth, Partial} {
		b.Run(string(condition), func(b *testing.B) {
			for b.Loop() {
				aligned(b, Options{Chains: condition}, versions).Tally()
			}
		})
	}
}
