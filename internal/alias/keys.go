package alias

import "slices"

// Shortenings returns the cores that a shorter name of the same thing may have.
func (n *Name) Shortenings() []string {
	short := slices.Clone(n.initials)
	if letters := []rune(n.Core); n.han {
		letters = letters[:min(len(letters), mostWords)]
		for end := 1; end < len(letters); end++ {
			short = append(short, string(letters[:end]), string(letters[end:]), string([]rune{letters[0], letters[end]}))
		}
	}
	if last := len(n.Words) - 1; last > 0 {
		short = append(short, n.Words...)
		if last > 1 {
			short = append(short, n.Words[0]+n.Words[1], n.Words[last-1]+n.Words[last], n.Words[0]+n.Words[last], initialsOf(n.Words[:2])+n.Words[last])
		}
	}
	slices.Sort(short)
	return slices.DeleteFunc(slices.Compact(short), func(core string) bool { return core == n.Core })
}

// Pieces returns what it may have in common with a related name: each word,
// the two ends, which outlast an ending or a slip, and pairs of Han characters.
func (n *Name) Pieces() []string {
	const end = 4
	pieces := slices.Clone(n.Words)
	letters := []rune(n.Core)
	if n.han {
		pieces = append(pieces, string(letters[0])+"-"+string(letters[len(letters)-1]))
		return append(pieces, bigrams(string(letters[:min(len(letters), mostWords)]))...)
	}
	if len(letters) >= end {
		pieces = append(pieces, string(letters[:end])+"-", "-"+string(letters[len(letters)-end:]))
	}
	if len(n.Words) > 2 {
		pieces = append(pieces, initialsOf(n.Words[:3])+".")
	} else if n.capitals && len(letters) > 2 {
		pieces = append(pieces, string(letters[:3])+".")
	}
	if len(n.Words) == 1 && len(letters) > 1 { // For abbreviations.
		pieces = append(pieces, string(letters[:2])+".")
	}
	return pieces
}
