package relation_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"referent/internal/relation"
)

// backing has two relations that only the chain of "They" tells apart.
func backing(t *testing.T, from, to int) (examples []relation.Example) {
	const text = "We met [the %s|a %s]. [They|a] back [%s|b ORG]. [%s|c PER] ignored [%[3]s|b]."
	for i := from; i < to; i++ {
		examples = append(examples,
			example(t, fmt.Sprintf(text, "twins", "PER", firms[i], people[i]), "a2 FAN b1"),
			example(t, fmt.Sprintf(text, "banks", "ORG", firms[i], people[i]), "a2 MONEY/Loan b1"))
	}
	return examples
}

func saved(m *relation.Model) []byte {
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func TestTrainingLearnsAUsersOwnTypesAndNeedsChainsForThem(t *testing.T) {
	train := func() []byte {
		return saved(must(relation.Train(t.Context(), backing(t, 0, 4), relation.TrainOptions{Seed: 1})))
	}
	file := train()
	if !bytes.Equal(file, train()) {
		t.Error("the same seed gave another model")
	}
	model := must(relation.Read("own", bytes.NewReader(file)))
	same(t, extracted(t, model, backing(t, 4, 5)[1]), "a MONEY/Loan b ×1")
	rows := must(model.Evaluate(t.Context(), backing(t, 4, 8)))
	if all := rows[len(rows)-1]; all.Chains.F1() != 1 || all.NoChains.Right > 4 || all.Baseline.Found != 16 {
		t.Errorf("got %+v", all)
	}
	if !model.Supports("en-GB") || model.Supports("zh") {
		t.Errorf("it has the languages %v", model.Languages)
	}
}

func TestABaseLendsWhatItKnowsOfTheSameLabelsOnly(t *testing.T) {
	few := []relation.Example{example(t, "[Ann|a PER] wed [Bob|b PER]. [Carl|c PER] saw [Dora|d PER].", "a1 PER-SOC/Family b1")}
	text := example(t, "[Emma|a PER] is the daughter of [Fred|b PER]. [She|a] works for [Acme|c ORG].")
	same(t, extracted(t, must(relation.Train(t.Context(), few, relation.TrainOptions{Base: must(relation.Builtin())})), text), "a PER-SOC/Family b ×1")

	few[0].Document.Language = "de"
	if !bytes.Equal(saved(must(relation.Train(t.Context(), few, relation.TrainOptions{Base: must(relation.Builtin())}))), saved(must(relation.Train(t.Context(), few, relation.TrainOptions{})))) {
		t.Error("an English base went into a German model")
	}
}

func TestHarvestLearnsANewWordingFromNamesThatAreKnownToBeRelated(t *testing.T) {
	var labelled, related, strangers []relation.Example
	const wording = "[%s|a PER] toiled at [%s|b ORG]."
	for i := range 6 {
		labelled = append(labelled, example(t, fmt.Sprintf("[%s|a PER] works for [%s|b ORG]. [%s|c PER] complained about [%[2]s|b]. [%[3]s|c] laughed at [%[2]s|b].", people[i], firms[i], people[6]), "a1 JOB b1"))
		related = append(related, example(t, fmt.Sprintf(wording, people[i], firms[i])))
		strangers = append(strangers, example(t, fmt.Sprintf(wording, people[i], firms[i+1])))
	}
	after := func(unlabelled []relation.Example) []string {
		model := must(relation.Train(t.Context(), labelled, relation.TrainOptions{Seed: 1, Unlabelled: unlabelled}))
		return extracted(t, model, example(t, fmt.Sprintf(wording, people[7], firms[7])))
	}
	same(t, after(nil))
	same(t, after(strangers))
	same(t, after(related), "a JOB/ b ×1")
}

func TestTrainingNeedsARelationWithinASentence(t *testing.T) {
	apart := example(t, "[Ann|a PER] left. [Acme|b ORG] stayed.", "a1 JOB b1")
	if _, err := relation.Train(t.Context(), []relation.Example{apart}, relation.TrainOptions{}); !errors.Is(err, relation.ErrNoRelations) {
		t.Errorf("got %v", err)
	}
}

func TestBadModelFilesAreRefusedWithTheirCause(t *testing.T) {
	good := saved(must(relation.Builtin()))
	for cause, file := range map[string][]byte{
		"not a model file":     []byte("referent-model 1\n"),
		"cut short":            good[:len(good)/2],
		"use a newer Referent": bytes.Replace(good, []byte("relations 1"), []byte("relations 2"), 1),
		"missing or malformed": saved(&relation.Model{}),
	} {
		if _, err := relation.Read("x.model", bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "x.model") {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
