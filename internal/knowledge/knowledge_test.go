package knowledge_test

import (
	"errors"
	"strings"
	"testing"

	"referent/internal/knowledge"
	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/wikipedia/wikipediatest"
)

// phrase reads "large green melon from:India". A word with a capital is a name, and any other but the head an adjective.
func phrase(text string) (p knowledge.Phrase) {
	word := func(text string, form knowledge.Form) knowledge.Phrase {
		if text = strings.ReplaceAll(text, "_", " "); text != strings.ToLower(text) {
			form = knowledge.Name
		}
		return knowledge.Phrase{Text: text, Form: form}
	}
	var modifiers []knowledge.Modifier
	for field := range strings.FieldsSeq(text) {
		if preposition, object, isRelation := strings.Cut(field, ":"); isRelation {
			modifiers = append(modifiers, knowledge.Modifier{Preposition: preposition, Phrase: word(object, knowledge.Noun)})
			continue
		}
		if p.Text != "" {
			modifiers = append(modifiers, knowledge.Modifier{Phrase: word(p.Text, knowledge.Adjective)})
		}
		p = word(field, knowledge.Noun)
	}
	p.Modifiers = modifiers
	return p
}

func TestModifiersByWordNet(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want knowledge.Fit
	}{
		{"large green obtuse melon", "tiny jade melon", knowledge.Incompatible},
		{"green melon", "jade melon", knowledge.Compatible},
		{"yellow car", "violet car", knowledge.Incompatible},
		{"tiny car", "small car", knowledge.Compatible},
		{"smart dog", "bony dog", knowledge.PossiblyCompatible},
		{"fast car", "car", knowledge.PossiblyCompatible},
		{"black white film", "black white film", knowledge.Compatible},
		{"software from:India", "software from:United_States", knowledge.Incompatible},
		{"software from:America", "software from:United_States", knowledge.Compatible},
		{"flight from:India", "flight to:United_States", knowledge.PossiblyCompatible},
		{"snow in:Vancouver", "snow in:Canada", knowledge.PossiblyCompatible},
		{"large car", "small house", knowledge.OtherHeads},
		{"", "", knowledge.OtherHeads},
	} {
		a, b := knowledge.Sources{}.Look(phrase(c.a)), knowledge.Sources{}.Look(phrase(c.b))
		if got, back := a.ModifiersByWordNet(b).Fit, b.ModifiersByWordNet(a).Fit; got != c.want || back != c.want {
			t.Errorf("%s, %s: got %d and back %d, want %d", c.a, c.b, got, back, c.want)
		}
	}
}

func spelled(sources knowledge.Sources, a, b knowledge.Phrase) string {
	var texts []string
	for _, r := range knowledge.Reasons(sources.Look(a), sources.Look(b)) {
		texts = append(texts, map[bool]string{true: "against: "}[r.Against]+r.Text+" ("+string(r.Source)+")")
	}
	return strings.Join(texts, "; ")
}

func TestReasonsFromWordNet(t *testing.T) {
	for _, c := range [][3]string{
		{"FCC", "agency", "FCC is an agency (WordNet)"},
		{"agency", "FCC", "FCC is an agency (WordNet)"},
		{"shop", "store", "store is another word for shop (WordNet)"},
		{"United_States", "America", "America is another name for United States (WordNet)"},
		{"animal", "poodle", "poodle is a kind of animal (WordNet)"},
		{"husband", "wife", "against: husband is the opposite of wife (WordNet)"},
		{"large car", "tiny car", "against: large is not tiny (WordNet)"},
		{"India", "China", ""},
		{"car", "car", ""},
	} {
		if got := spelled(knowledge.Sources{}, phrase(c[0]), phrase(c[1])); got != c[2] {
			t.Errorf("%s, %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestASurnameAloneIsNobodyFamous(t *testing.T) {
	for name, want := range map[string]string{"Keynes": "", "John Maynard Keynes": "John Maynard Keynes is an economist (WordNet)"} {
		if got := spelled(knowledge.Sources{}, knowledge.Phrase{Text: name, Form: knowledge.PersonName}, phrase("economist")); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestWordNetKnowsOnlyEnglish(t *testing.T) {
	for language, want := range map[string]bool{"": true, "en": true, "de": false} {
		if got := (knowledge.Sources{}).For(language).Look(phrase("gift")).Words.Known(); got != want {
			t.Errorf("in %q: got %v", language, got)
		}
	}
}

func allSources(t *testing.T) knowledge.Sources {
	counts := patterns.Memory{}
	counts.Add(patterns.Pair{Member: patterns.Key("Acme"), Group: patterns.Key("retailer")}, 3)
	return knowledge.Sources{Wikipedia: wikipediatest.Open(t), Patterns: patterns.Counts{counts}}
}

func TestReasonsFromEverySource(t *testing.T) {
	sources := allSources(t)
	for _, c := range [][3]string{
		{"FCC", "agency", "FCC is an agency (WordNet)"},
		{"AT&T", "company", "AT&T is a company (Wikipedia)"},
		{"NBA", "National_Basketball_Association", "NBA redirects to National Basketball Association (Wikipedia)"},
		{"violinist", "Jerry_Holland", "Jerry Holland is in the List of violinists (Wikipedia)"},
		{"British", "England", "British links to England (Wikipedia)"},
		{"British", "United_States", ""},
		{"retailer", "Acme", "Acme is named as a retailer 3 times (pattern counts)"},
		{"song by:John_Zorn", "song by:Fela_Kuti", "against: John Zorn is not Fela Kuti (Wikipedia)"},
		{"wine from:California", "wine from:United_States", ""},
		{"Jerry_Holland", "", ""},
	} {
		if got := spelled(sources, phrase(c[0]), phrase(c[1])); got != c[2] {
			t.Errorf("%s, %s: got %q, want %q", c[0], c[1], got, c[2])
		}
		if got := spelled(sources.For("de"), phrase(c[0]), phrase(c[1])); got != "" {
			t.Errorf("%s, %s in German: got %q", c[0], c[1], got)
		}
	}
	a, b := sources.Look(phrase("song by:John_Zorn")), sources.Look(phrase("song by:Fela_Kuti"))
	if got := a.ModifiersByWordNet(b).Fit; got != knowledge.PossiblyCompatible {
		t.Errorf("Wikipedia changed WordNet's answer to %d", got)
	}
}

func TestOnlyAbsentSourcesAreMissed(t *testing.T) {
	every := []knowledge.Source{knowledge.WordNet, knowledge.Wikipedia, knowledge.Patterns}
	if err := (knowledge.Sources{}).Require("it", every); err == nil || !strings.HasPrefix(err.Error(), "it needs knowledge that is absent: Wikipedia and pattern counts;") {
		t.Errorf("with none: %v", err)
	}
	if err := errors.Join(knowledge.Sources{}.Require("it", every[:1]), allSources(t).Require("it", every)); err != nil {
		t.Error(err)
	}
}
