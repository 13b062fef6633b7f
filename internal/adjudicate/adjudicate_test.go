package adjudicate_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/adjudicate"
)

const (
	heIsPutin = "[Putin|p] met [Bob|b]. [He|p] smiled."
	heIsBob   = "[Putin|p] met [Bob|b]. [He|b] smiled."
)

func TestIdsAndNamesPlayNoPart(t *testing.T) {
	begin(t, heIsPutin, "[Putin|b] met [Bob|p]. [He|b] smiled.").wantQuestions()
}

func TestOnePronounIsOneQuestion(t *testing.T) {
	s := begin(t, heIsPutin, heIsBob)
	s.wantQuestions("Is this “He” Putin or Bob?")
	s.answer(0, "B")
	s.wantChains("Putin | Bob He")
	s.answer(0, adjudicate.Both)
	s.wantChains("Putin He/Bob | Bob")
	s.answer(0, "A")
	s.wantChains("Putin He | Bob")
}

func TestAFusedChainIsOneQuestion(t *testing.T) {
	apart := strings.Repeat("[Putin|p] said [he|p] saw [Bob|b], and [he|b] left. ", 25)
	s := begin(t, strings.ReplaceAll(apart, "|b", "|p"), apart)
	s.wantQuestions("One entity or two: “Putin” and “Bob”?")
	for _, step := range []struct {
		answer   string
		entities int
	}{{adjudicate.AsItStands, 2}, {"A", 1}, {"B", 2}, {"A", 1}, {adjudicate.Both, 2}} {
		if s.answer(0, step.answer); len(s.result.Entities()) != step.entities {
			t.Fatalf("after %s there are %d entities, want %d", step.answer, len(s.result.Entities()), step.entities)
		}
	}
	var ambiguous []string
	for _, m := range s.result.Mentions() {
		if m.Ambiguous() {
			ambiguous = append(ambiguous, m.Span.String())
		}
	}
	if len(ambiguous) != 1 || ambiguous[0] != "18-21" {
		t.Errorf("the ambiguous mentions are at %v, want only the first Bob", ambiguous)
	}
}

func TestPronounsFarApartAreAskedApart(t *testing.T) {
	filler := " Rain fell. Night came. Nothing moved. "
	s := begin(t, heIsPutin+" [His|p] cat purred."+filler+"[He|p] left.", heIsBob+" [His|b] cat purred."+filler+"[He|b] left.")
	s.wantQuestions("Are these 2 mentions (“He”) Putin or Bob?", "Is this “He” Putin or Bob?")
	s.answer(1, "B")
	s.wantChains("Putin He His | Bob He")
}

func TestTheProposalFollowsTheMajority(t *testing.T) {
	s := begin(t, heIsPutin, heIsBob, heIsBob)
	s.wantChains("Putin | Bob He")
	if q := s.questions[0]; q.Majority != optionOf(q, "C").ID {
		t.Errorf("the majority is %q among %+v", q.Majority, q.Options)
	}
	if q := begin(t, heIsPutin, heIsBob).questions[0]; q.Majority != "" {
		t.Errorf("a tie has the majority %q", q.Majority)
	}
}

func TestAnswersComposeInAnyOrder(t *testing.T) {
	versions := []string{"[Ann|a] [Bea|a] [Cy|c] [Di|c]", "[Ann|a] [Bea|b] [Cy|b] [Di|d]"}
	for _, order := range [][]int{{0, 1, 2}, {2, 1, 0}, {1, 2, 0}} {
		s := begin(t, versions...)
		for _, question := range order {
			s.answer(question, []string{"A", "B", "A"}[question])
		}
		s.wantChains("Ann Bea Cy Di")
		s.answer(1, "A")
		s.wantChains("Ann Bea | Cy Di")
	}
}

func TestEachKindOfDifference(t *testing.T) {
	for _, c := range []struct{ a, b, question, options, afterB string }{
		{"[Ann|a] has [a cat|c]", "[Ann|a] has a cat", "Is “a cat” a mention?", "Yes, and it is something new; No", "Ann"},
		{"[Ann|a] fed her cat", "[Ann|a] fed [her|a] cat", "Is “her” a mention?", "Yes, and it is Ann; No", "Ann her"},
		{"a cat ate; it slept", "[a cat|c] ate; [it|c] slept", "Is “a cat” an entity, with its 2 mentions?", "Yes; No", "a cat it"},
		{"[the port of call|p]", "[the port|p] of call", "Where does “the port of call” begin and end?", "the port of call; the port", "the port"},
		{"[a barn|b]; [it|b] was cold", "[a barn|b]; [it|-] was cold", "Does “it” refer to “a barn” or nothing?", "a barn; non-referring", "a barn"},
		{"[a barn|b]; [it|b] was cold", "[a barn|b]; [it|c] was cold", "Does “it” refer to “a barn” or something new?", "a barn; something new", "a barn | it"},
		{"[Halder|h:place]", "[Halder|h:person]", "What is the type of “Halder”?", "place; person", "Halder"},
		{"[Crown|a] won. [Crown|a] lost.", "[Crown|a] won. [Crown|b] lost.", "One entity or two: “Crown” in sentences 1 and 2?", "One entity; Two entities", "Crown | Crown"},
		{heIsPutin, "[Putin|p] met [Bob|b]. [He|p/b] smiled.", "Is this “He” Putin, or Putin or Bob?", "Putin; Putin or Bob", "Putin He/Bob | Bob"},
		{"[Bob|a] left. [Bob|b] came. [He|a] sat.", "[Bob|a] left. [Bob|b] came. [He|b] sat.",
			"Is this “He” Bob (sentence 1) or Bob (sentence 2)?", "Bob (sentence 1); Bob (sentence 2)", "Bob | Bob He"},
	} {
		s := begin(t, c.a, c.b)
		s.wantQuestions(c.question)
		if got := s.questions[0].Options[0].Text + "; " + s.questions[0].Options[1].Text; got != c.options {
			t.Errorf("%s has the options %q, want %q", c.question, got, c.options)
		}
		s.answer(0, "B")
		s.wantChains(c.afterB)
	}
}

func TestAValueThatOnlyOneGaveIsTaken(t *testing.T) {
	s := begin(t, "[Halder|h]", "[Halder|h:place]")
	s.wantQuestions()
	if got := s.result.Entities()[0].Type; got != "place" {
		t.Errorf("the type is %q, want place", got)
	}
}

func TestWhatNobodyConfirmedStaysASuggestion(t *testing.T) {
	doc, sources := sourcesOf([]string{"[Putin|p] met Bob. He smiled.", heIsBob})
	contents := sources[1].Layer.Contents()
	for i := range contents.Mentions {
		contents.Mentions[i].Status = annotation.Suggested
	}
	sources[1].Layer = must(annotation.NewLayer(len(doc.Text), contents))
	var statuses []annotation.Status
	for _, m := range must(adjudicate.Compare(doc, sources).Proposal()).Mentions() {
		statuses = append(statuses, m.Status)
	}
	if want := []annotation.Status{annotation.Confirmed, annotation.Suggested, annotation.Suggested}; !slices.Equal(statuses, want) {
		t.Errorf("the statuses are %q, want %q", statuses, want)
	}
}

func TestAFlagReachesTheAdjudicator(t *testing.T) {
	doc, sources := sourcesOf([]string{heIsPutin, heIsPutin})
	must(sources[1].Layer.Apply(annotation.Edit{Op: annotation.OpDescribeMentions, Mentions: []annotation.MentionID{"B2"}, Values: annotation.Values{Doubtful: new(true)}}))
	if he := must(adjudicate.Compare(doc, sources).Proposal()).Mention("A2"); !he.Doubtful {
		t.Errorf("the proposal has %+v", he)
	}
}

func TestAnswersFindMentionsThatWereEditedByHand(t *testing.T) {
	s := begin(t, "[Putin|p] met [Bob|b]. [the tall man|p] smiled.", "[Putin|p] met [Bob|b]. [the tall man|b] smiled.")
	man := s.result.Mentions()[2]
	must(s.result.Apply(annotation.Edit{Op: annotation.OpResize, Mentions: []annotation.MentionID{man.ID}, Span: annotation.Span{{Start: 19, End: 27}}}))
	s.answer(0, "B")
	s.wantChains("Putin | Bob tall man")
}

func TestUndoingAnAnswerOpensItsQuestion(t *testing.T) {
	s := begin(t, heIsPutin, heIsBob)
	change := s.answer(0, "B")
	if ruling := s.result.Ruling(s.questions[0].ID); ruling == nil || ruling.Answer != "Bob" || len(ruling.From) != 1 || ruling.From[0] != "B" {
		t.Fatalf("the ruling is %+v", ruling)
	}
	must(s.result.Revert(change))
	s.wantChains("Putin He | Bob")
	if ruling := s.result.Ruling(s.questions[0].ID); ruling != nil {
		t.Errorf("the ruling %+v is left", ruling)
	}
}

func TestABadAnswerChangesNothing(t *testing.T) {
	s := begin(t, heIsPutin+" [Ann|a:x]", heIsBob+" [Ann|a:y]")
	good := adjudicate.Answer{Question: s.questions[0].ID, Option: optionOf(s.questions[0], "B").ID}
	if _, err := adjudicate.Settle(s.result, s.questions, []adjudicate.Answer{good, {Question: "old", Option: "x"}}); !errors.Is(err, adjudicate.ErrGone) {
		t.Errorf("an unknown question gives %v", err)
	}
	if _, err := adjudicate.Settle(s.result, s.questions, []adjudicate.Answer{good, {Question: s.questions[1].ID, Option: adjudicate.Both}}); err == nil {
		t.Error("two types were kept as an ambiguity")
	}
	s.wantChains("Putin He | Bob | Ann")
}

// change gives the first source a new version.
func (s *session) change(before string, now ...string) {
	doc, sources := sourcesOf(now)
	_, earlier := read("A", before)
	states := make([]adjudicate.Earlier, len(sources))
	states[0] = adjudicate.Earlier{Layer: earlier, Version: "A1"}
	s.questions = adjudicate.Compare(doc, sources).Since(states)
}

func (s *session) open() (texts []string) {
	for _, q := range s.questions {
		if s.result.Ruling(q.ID) == nil {
			texts = append(texts, q.ChangedBy+": "+q.Text)
		}
	}
	return texts
}

func TestALaterChangeIsOneNewQuestion(t *testing.T) {
	for name, c := range map[string]struct {
		now    []string
		open   string
		chains string
	}{
		"a new disagreement": {
			[]string{heIsPutin + " [Ann|a] [left|l]", heIsBob + " [Ann|a] left"}, "A: Is “left” a mention?", "Putin He | Bob | Ann | left"},
		"coming to agree, against the ruling": {
			[]string{heIsBob + " [Ann|a] left", heIsBob + " [Ann|a] left"}, "A: Is this “He” Bob or Putin?", "Putin | Bob He | Ann"},
		"a value where there was none": {
			[]string{heIsPutin + " [Ann|a:person] left", heIsBob + " [Ann|a] left"}, "A: What is the type of “Ann”?", "Putin He | Bob | Ann"},
	} {
		t.Run(name, func(t *testing.T) {
			s := begin(t, heIsPutin+" [Ann|a] left", heIsBob+" [Ann|a] left")
			s.answer(0, "A")
			s.change(heIsPutin+" [Ann|a] left", c.now...)
			if open := s.open(); len(open) != 1 || open[0] != c.open {
				t.Fatalf("the open questions are %q, want %q", open, c.open)
			}
			last := len(s.questions) - 1
			s.answer(last, s.questions[last].Options[0].ID)
			s.wantChains(c.chains)
		})
	}
}
