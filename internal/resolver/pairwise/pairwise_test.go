package pairwise

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestASampleFavoursNoPartOfItsStream(t *testing.T) {
	s, built := newSample[int](1000, 1), 0
	for item := range 100_000 {
		s.offer(func() int { built++; return item })
	}
	var quarters [4]int
	for _, item := range s.kept {
		quarters[item/25_000]++
	}
	for _, count := range quarters {
		if count < 200 || count > 300 || len(s.kept) != 1000 || built > 10_000 {
			t.Fatalf("it built %d and kept %v", built, quarters)
		}
	}
}

func TestDamagedClassifiersAreRefused(t *testing.T) {
	const spec = `"spec": {"extractors": ["FE_Gender"], "learner": "svm"}`
	for data, cause := range map[string]string{
		`{` + spec + `}`: "is missing",
		`{` + spec + `, "svm": {"kernel": {"degree": 1000000000}}}`:          "not that of its recipe",
		`{"spec": {"extractors": ["FE_Sex"], "learner": "c45"}, "tree": {}}`: "no extractor",
	} {
		var c Classifier
		if err := json.Unmarshal([]byte(data), &c); err != nil {
			t.Fatal(err)
		}
		if err := c.Check(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gave %v", data, err)
		}
	}
}
