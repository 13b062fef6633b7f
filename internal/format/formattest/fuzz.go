package formattest

import (
	"errors"
	"maps"
	"math/rand/v2"
	"testing"

	"referent/internal/format"
	"referent/internal/nlp/segment"
)

// Fuzz replaces one file of a seed at a time. Whatever it holds, the reader
// gives valid documents or a Problem, and each document can be written and read
// again. Plain "go test" runs the seeds and some hundred seeded mutations.
func Fuzz(f *testing.F, of format.Format, seeds ...Files) {
	type target struct {
		files Files
		path  string
	}
	var targets []target
	for _, files := range seeds {
		for _, path := range files.Paths() {
			targets = append(targets, target{files, path})
		}
	}
	const mutations = 300
	random := rand.New(rand.NewPCG(1, 0))
	for i := range len(targets) + mutations {
		which := i % len(targets)
		data := targets[which].files[targets[which].path]
		if i >= len(targets) {
			data = mutated(random, data)
		}
		f.Add(uint(which), data)
	}
	f.Fuzz(func(t *testing.T, which uint, data string) {
		chosen := targets[which%uint(len(targets))]
		files := maps.Clone(chosen.files)
		files[chosen.path] = data
		items, faults := readBare(of, files.FS(), files.Paths())
		for _, fault := range faults {
			if problem, ok := errors.AsType[*format.Problem](fault); !ok || problem.File == "" || problem.Cause == "" {
				t.Fatalf("the fault %q does not name a file and a cause", fault)
			}
		}
		for _, item := range items {
			writeAndReadAgain(t, of, item)
		}
	})
}

func writeAndReadAgain(t T, of format.Format, item format.Item) {
	if len(item.Document.Tokens) == 0 {
		if err := segment.Document(item.Document); err != nil {
			return // An import refuses it too.
		}
	}
	if err := item.Document.Check(); err != nil {
		t.Fatalf("the reader gave an invalid document: %v", err)
	}
	written, losses := Write(t, of, item)
	back, faults := readBare(of, written.FS(), written.Paths())
	if len(faults) > 0 {
		t.Fatalf("faults %q in the written files\n%s", faults, written)
	}
	if len(losses) == 0 && (len(back) != 1 || len(back[0].Layer.Mentions()) != len(item.Layer.Mentions())) {
		t.Fatalf("no loss is reported, yet the mentions did not come back from\n%s", written)
	}
}

// mutated drops, repeats or overwrites a few short stretches of text.
func mutated(random *rand.Rand, text string) string {
	for range 1 + random.IntN(3) {
		stretch := func() (from, to int) {
			from = random.IntN(len(text) + 1)
			return from, min(from+random.IntN(1<<random.IntN(7)+1), len(text))
		}
		from, to := stretch()
		otherFrom, otherTo := stretch()
		text = text[:from] + []string{"", text[from:to] + text[from:to], text[otherFrom:otherTo]}[random.IntN(3)] + text[to:]
	}
	return text
}
