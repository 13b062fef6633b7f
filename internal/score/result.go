package score

// Metric is one measure. Each figure is from 0 to 1.
type Metric struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// ACEValue is NIST's value, which is at most 1 and may be negative, with the
// precision and recall that its script derives.
type ACEValue struct {
	Value float64 `json:"value"`
	Metric
}

// Result holds the measures, micro-averaged over documents. The pointers are
// nil without Options.AllMeasures.
type Result struct {
	Mentions Metric `json:"mentions"`
	MUC      Metric `json:"muc"`
	BCubed   Metric `json:"bcubed"`
	CEAFe    Metric `json:"ceafe"`
	LEA      Metric `json:"lea"`
	// CoNLL is the mean of the F1 of MUC, BCubed and CEAFe.
	CoNLL float64 `json:"conll"`

	CEAFm *Metric `json:"ceafm,omitempty"`
	// BLANC is the mean of Pairwise and NonLinks. It leaves out one of them when
	// the key has no such pair, and BLANCCorefUD only when neither side has.
	BLANC        *Metric `json:"blanc,omitempty"`
	BLANCCorefUD *Metric `json:"blanc_corefud,omitempty"`
	Pairwise     *Metric `json:"pairwise,omitempty"`
	NonLinks     *Metric `json:"non_links,omitempty"`

	MUCSingletons      *Metric `json:"muc_singletons,omitempty"`
	PairwiseSingletons *Metric `json:"pairwise_singletons,omitempty"`
	Purity             *Metric `json:"purity,omitempty"`
	Entropy            *Metric `json:"entropy,omitempty"`
	// MutualInformation is in bits, and NMI the same from 0 to 1.
	MutualInformation *float64 `json:"mutual_information,omitempty"`
	NMI               *float64 `json:"nmi,omitempty"`
	ACEUniform        *float64 `json:"ace_uniform,omitempty"`
	MentionOverlap    *Metric  `json:"mor,omitempty"`

	// These are also nil when the data has nothing for them to count.
	ACELevel            *ACEValue `json:"ace_level,omitempty"`
	ACEMention          *ACEValue `json:"ace_mention,omitempty"`
	Zeros               *Metric   `json:"zeros,omitempty"`
	NonReferring        *Metric   `json:"non_referring,omitempty"`
	BridgingRecognition *Metric   `json:"bridging_recognition,omitempty"`
	BridgingMention     *Metric   `json:"bridging_mention,omitempty"`
	BridgingEntity      *Metric   `json:"bridging_entity,omitempty"`
	// SplitAntecedents and Deixis have the measures from Mentions to NonLinks.
	SplitAntecedents *Result `json:"split_antecedents,omitempty"`
	Deixis           *Result `json:"deixis,omitempty"`

	// Warnings name what was left out or counted as empty. Only a total has them.
	Warnings []string `json:"warnings,omitzero"`
}

// Prominence says when a table should show a measure.
type Prominence int

// The degrees of prominence.
const (
	// Usual measures are those that papers report.
	Usual Prominence = iota
	// Special measures exist only for data with what they count.
	Special
	// OnRequest is the rest.
	OnRequest
)

// Figure is the one number that stands for a measure.
type Figure struct {
	// Key is the measure's JSON key, and Name its name in a table.
	Key, Name  string
	Prominence Prominence
	// Value is the F1 of a measure that has a Metric.
	Value  float64
	Metric *Metric
	// InBits marks a value that is no share of anything.
	InBits bool
}

// Figures lists the measures that r has, the most prominent first.
func (r *Result) Figures() []Figure {
	figures := make([]Figure, 0, 32)
	prominence := Usual
	number := func(key, name string, value *float64) {
		if value != nil {
			figures = append(figures, Figure{Key: key, Name: name, Prominence: prominence, Value: *value, InBits: value == r.MutualInformation})
		}
	}
	metric := func(key, name string, m *Metric) {
		if m != nil {
			figures = append(figures, Figure{Key: key, Name: name, Prominence: prominence, Value: m.F1, Metric: m})
		}
	}
	metric("mentions", "Mentions", &r.Mentions)
	metric("muc", "MUC", &r.MUC)
	metric("bcubed", "B-cubed", &r.BCubed)
	metric("ceafm", "CEAF-m", r.CEAFm)
	metric("ceafe", "CEAF-e", &r.CEAFe)
	metric("blanc", "BLANC", r.BLANC)
	metric("lea", "LEA", &r.LEA)
	number("conll", "CoNLL", &r.CoNLL)

	prominence = Special
	if r.ACELevel != nil {
		number("ace_level", "ACE value by level", &r.ACELevel.Value)
		number("ace_mention", "ACE value by mention", &r.ACEMention.Value)
	}
	metric("zeros", "Zeros", r.Zeros)
	metric("non_referring", "Non-referring", r.NonReferring)
	metric("bridging_recognition", "Bridging anaphors", r.BridgingRecognition)
	metric("bridging_mention", "Bridging to a mention", r.BridgingMention)
	metric("bridging_entity", "Bridging to an entity", r.BridgingEntity)
	if r.SplitAntecedents != nil {
		number("split_antecedents", "Split antecedents, CoNLL", &r.SplitAntecedents.CoNLL)
	}
	if r.Deixis != nil {
		number("deixis", "Deixis, CoNLL", &r.Deixis.CoNLL)
	}

	prominence = OnRequest
	metric("pairwise", "Pairwise", r.Pairwise)
	metric("non_links", "Non-links", r.NonLinks)
	metric("blanc_corefud", "BLANC as in CorefUD", r.BLANCCorefUD)
	metric("muc_singletons", "MUC with singletons", r.MUCSingletons)
	metric("pairwise_singletons", "Pairwise with singletons", r.PairwiseSingletons)
	metric("purity", "Purity", r.Purity)
	metric("entropy", "Entropy", r.Entropy)
	number("mutual_information", "Mutual information, bits", r.MutualInformation)
	number("nmi", "Normalised information", r.NMI)
	number("ace_uniform", "ACE value, uniform", r.ACEUniform)
	metric("mor", "Mention overlap", r.MentionOverlap)
	return figures
}
