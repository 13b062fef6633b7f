package agreement

import "slices"

// Measure is a way to put agreement into one number.
type Measure struct {
	Key  string `json:"key"`
	Name string `json:"name"`
	// Meaning is one plain sentence.
	Meaning string `json:"meaning"`
}

// The keys of the measures.
const (
	MASI          = "masi"
	Passonneau    = "passonneau"
	Jaccard       = "jaccard"
	Dice          = "dice"
	Nominal       = "nominal"
	Spans         = "spans"
	Heads         = "heads"
	CoNLL         = "conll"
	LEA           = "lea"
	CrossDocument = "crossDocument"
	LinkVerdicts  = "linkVerdicts"
)

var distanceKeys = [distanceCount]string{masi: MASI, passonneau: Passonneau, jaccard: Jaccard, dice: Dice, nominal: Nominal}

// Measures lists those for files, in which each annotator has links of their own.
func Measures() []Measure { return without(LinkVerdicts) }

// ProjectMeasures lists those for a project, whose team shares its links.
func ProjectMeasures() []Measure { return without(CrossDocument) }

func without(key string) []Measure {
	return slices.DeleteFunc(slices.Clone(measures), func(m Measure) bool { return m.Key == key })
}

var measures = []Measure{
	{MASI, "Chains (α, MASI)", "How far annotators put each mention in the same chain, beyond chance, with some credit for chains that nearly match."},
	{Passonneau, "Chains (α, Passonneau)", "Agreement on chains beyond chance, with two thirds of the credit when one chain contains the other and a third when they overlap."},
	{Jaccard, "Chains (α, Jaccard)", "Agreement on chains beyond chance, with credit for the share of their mentions that two chains have in common."},
	{Dice, "Chains (α, Dice)", "Agreement on chains beyond chance, like Jaccard but more generous to chains that overlap."},
	{Nominal, "Chains (α, nominal)", "Agreement on chains beyond chance, with no credit unless the chains are identical."},
	{Spans, "Mentions, exact", "The share of one annotator's mentions that another also marked, with exactly the same words."},
	{Heads, "Mentions, by head", "The share of one annotator's mentions that another also marked, if only with the same head word."},
	{CoNLL, "CoNLL score", "The score that one annotator would get, on mentions and chains together, if another were right."},
	{LEA, "LEA score", "The share of one annotator's links that another also made, with larger entities counting for more."},
	{CrossDocument, "Across documents (α, MASI)", "How far annotators link an entity to the same entities of other documents, beyond chance."},
	{LinkVerdicts, "Across documents (α)", "How far people who judged the same link between documents both said yes or both said no, beyond chance."},
}

// Find returns the measure with this key.
func Find(key string) (Measure, bool) {
	if i := slices.IndexFunc(measures, func(m Measure) bool { return m.Key == key }); i >= 0 {
		return measures[i], true
	}
	return Measure{}, false
}

// MeasuresDocuments reports whether the measure with this key has a figure for
// a single document.
func MeasuresDocuments(key string) bool {
	_, found := Find(key)
	return found && key != CrossDocument && key != LinkVerdicts
}

// MeasuresKinds reports whether the measure with this key has a figure for a kind
// of mention.
func MeasuresKinds(key string) bool {
	_, found := Find(key)
	return found && key != CoNLL && key != LEA && key != LinkVerdicts
}

// Coefficient is one of the figures of an attribute.
type Coefficient struct {
	Measure
	Of func(AttributeFigures) *float64
}

// Coefficients lists the figures of an attribute.
func Coefficients() []Coefficient {
	return []Coefficient{
		{Measure{"observed", "Same value", "The share of answers that are equal, with no allowance for chance."},
			func(f AttributeFigures) *float64 { return f.Observed }},
		{Measure{"cohen", "Cohen's κ", "Agreement beyond what each annotator's own habits would give by chance, averaged over pairs."},
			func(f AttributeFigures) *float64 { return f.Cohen }},
		{Measure{"fleiss", "Fleiss' κ", "Agreement beyond what the team's habits as a whole would give by chance."},
			func(f AttributeFigures) *float64 { return f.Fleiss }},
		{Measure{"daviesFleiss", "Davies-Fleiss κ", "Cohen's κ for the whole team at once, rather than pair by pair."},
			func(f AttributeFigures) *float64 { return f.DaviesFleiss }},
		{Measure{"alpha", "α", "Krippendorff's measure, like Fleiss' κ but made for small samples and missing answers."},
			func(f AttributeFigures) *float64 { return f.Alpha }},
	}
}

// FindAny returns the measure with this key, or else the one that stands for the
// attribute with it.
func FindAny(key string, options Options) (Measure, bool) {
	for _, at := range attributesOf(options, false) {
		if at.key == key {
			return AttributeFigures{Key: at.key, Name: at.name}.Measure(), true
		}
	}
	return Find(key)
}

// Measure describes the attribute's Figure.
func (f AttributeFigures) Measure() Measure {
	return Measure{f.Key, f.Name + " (Cohen's κ)", "How often annotators give a mention the same value, beyond what their own habits would give by chance."}
}

// Figure is the one that stands for the attribute where there is room for one.
func (f AttributeFigures) Figure() Figure { return Figure{f.Cohen, f.Items, f.Disputed} }

// One gives the figure with a measure's or an attribute's key.
func One(tallies []*Tally, key string, selection Selection) Figure {
	if _, found := Find(key); found {
		return Sum(tallies, selection)[key]
	}
	for _, at := range Attributes(tallies, selection) {
		if at.Key == key {
			return at.Figure()
		}
	}
	return Figure{}
}
