package wikipedia

// Destinations returns the titles that the phrase leads to, or often links to.
// Aliases have one in common, so they can be found among many phrases without comparing each two.
func (t *Term) Destinations() []string {
	const often = 0.25
	var titles []string
	if t.page != "" {
		titles = append(titles, t.page)
	}
	for _, target := range t.targets {
		if target.weight >= often && target.title != t.page {
			titles = append(titles, target.title)
		}
	}
	return titles
}
