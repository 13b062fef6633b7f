package wordnet

// Concepts numbers the usual senses of a noun. Synonyms have one in common, so
// they can be found among many words without comparing each two.
func (w Word) Concepts() []int {
	var concepts []int
	for _, sense := range w.usual() {
		concepts = append(concepts, int(sense.Concept))
	}
	return concepts
}
