package annotation

import "slices"

// HeadToken returns the position in Tokens of the word that heads m, or -1
// when m touches no token. It is the highest word of the head, or of the span
// when m has no head inside it. Without a tree it is the last word of the head,
// or of the span's first phrase.
func (d *Document) HeadToken(m *Mention) int {
	if m.Span.Contains(m.Head) {
		if tokens := d.tokensOf(m.Head); len(tokens) > 0 {
			return d.highest(tokens)
		}
	}
	tokens := d.tokensOf(m.Span)
	if len(tokens) == 0 {
		return -1
	}
	if !d.parsed(tokens) {
		if end := slices.IndexFunc(tokens[1:], d.startsModifier); end >= 0 {
			tokens = tokens[:end+1]
		}
	}
	return d.highest(tokens)
}

func (d *Document) tokensOf(s Span) []int {
	var tokens []int
	for _, r := range s {
		from, to := d.TokensIn(r)
		for i := from; i < to; i++ {
			tokens = append(tokens, i)
		}
	}
	return slices.Compact(tokens)
}

func (d *Document) parsed(tokens []int) bool {
	return slices.ContainsFunc(tokens, func(i int) bool { return d.Tokens[i].Dependency != "" })
}

func (d *Document) highest(tokens []int) int {
	for _, i := range tokens {
		token := d.Tokens[i]
		_, governedInside := slices.BinarySearch(tokens, i+token.Parent)
		if token.Dependency != "" && token.Dependency != "punct" && (token.Parent == 0 || !governedInside) {
			return i
		}
	}
	return tokens[len(tokens)-1]
}

// postmodifiers open what follows the head of an English noun phrase.
var postmodifiers = []string{
	",", "(", "'s", "’s", "of", "in", "on", "at", "for", "from", "with", "to", "by",
	"that", "which", "who", "whose", "where",
}

func (d *Document) startsModifier(token int) bool {
	return slices.Contains(postmodifiers, d.Word(token))
}
