package mention

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
)

// nameLinks may stand between the capitalised words of a name.
var nameLinks = []string{"de", "di", "da", "del", "van", "von", "der", "bin", "al", "la", "upon", "&", "-"}

// nameAdjectives are part of a name even where a capital says little.
var nameAdjectives = []string{"New", "North", "South", "East", "West", "Great", "National", "International", "European", "Royal", "White"}

// wholeName widens the anchor to the name that it is part of, as in "Bank of
// England". A person's name has no title and no origin: it is "Bill Clinton" in
// "President Bill Clinton of Arkansas".
func (m *Model) wholeName(tree *nlp.Tree, p Phrase, personal bool) Words {
	if m.Lexicon.IsChinese() {
		return chineseName(tree, p, personal)
	}
	name := Words{p.Anchor, p.Anchor}
	for i := p.Anchor - 1; i >= p.First; i-- {
		w := tree.At(i)
		describes := personal && (w.Dependency.Name == "nmod:desc" || w.UPOS.Name == "ADJ")
		joins := w.Text == "-" || w.Text == "&" || w.XPOS.Name == "POS" && !personal
		if inName(tree, i) && !describes {
			name.First = i
		} else if !joins || name.First != i+1 {
			break
		}
	}
	for i := p.Anchor + 1; i <= p.Last; i++ {
		w := tree.At(i)
		joins := slices.Contains(nameLinks, w.Text) || w.Text == "the" && name.Last < i-1 ||
			!personal && (w.Text == "of" || w.Text == "for" || w.Text == "and" && tree.At(w.Parent).Parent != p.Anchor)
		if inName(tree, i) || w.UPOS.Name == "NUM" && name.Last == i-1 {
			name.Last = i
		} else if !joins {
			break
		}
	}
	for i := name.Last - 1; personal && i >= name.First; i-- {
		if lexicon.IsTitle(tree.At(i).Lower.Name) && inName(tree, i+1) {
			name.First = i + 1
		}
	}
	return name
}

func inName(tree *nlp.Tree, i int) bool {
	w := tree.At(i)
	switch w.UPOS.Name {
	case "PROPN":
		return true
	case "DET", "PRON", "ADP":
		return false
	}
	initial, _ := utf8.DecodeRuneInString(w.Text)
	opensSentence := i == 0 || i == 1 && tree.At(0).UPOS.Name == "PUNCT"
	return unicode.IsUpper(initial) && (!opensSentence || w.XPOS.Name == "NNP" || slices.Contains(nameAdjectives, w.Text))
}
