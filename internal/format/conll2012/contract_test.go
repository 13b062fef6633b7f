package conll2012_test

import (
	"testing"

	"referent/internal/format/conll2012"
	kit "referent/internal/format/formattest"
)

var contract = kit.WordwiseContract(conll2012.Format, kit.ChainLosses, map[string][]kit.Aspect{
	"mention that crosses": {kit.Span},
	"speaker changed":      {kit.Speakers},
})

// task has the shared task's columns, aligned with spaces.
const task = `#begin document (bc/harbour/0001); part 000
bc/harbour/0001  0  0  Zoé      NNP   (TOP(S(NP*)  -     -  -  Host    (PERSON)  (4)
bc/harbour/0001  0  1  sold     VBD   (VP*         sell  -  -  Host    *         -
bc/harbour/0001  0  2  her      PRP$  (NP*         -     -  -  Host    *         (9|(4)
bc/harbour/0001  0  3  boat     NN    *))          -     -  -  Host    *         9)
bc/harbour/0001  0  4  /.       .     *))          -     -  -  Host    *         -

bc/harbour/0001  0  0  It       PRP   (TOP(S(NP*)  -     -  -  Guest1  *         (9)
bc/harbour/0001  0  1  sank     VBD   (VP*)))      sink  -  -  Guest1  *         -

#end document
#begin document (bc/harbour/0001); part 002
bc/harbour/0001  2  0  #        SYM   *            -     -  -  -       *         (4
bc/harbour/0001  2  1  (        SYM   *            -     -  -  -       *         4)

#end document
`

// typed has GUM's labels and three columns.
const typed = "# begin document trip\n0\tOslo\t(object-2(place-1-Oslo_%28by%29)\n1\tfjord\tobject-2)\n2\tnear\t_\n3\tit\t(place-1-Oslo_%28by%29)\n# end document\n"

// bare has LitBank's empty last cell.
const bare = "#begin document (tale); part 0\ntale\t0\t0\tAnn\t_\t(0)\ntale\t0\t1\tsaw\t_\t\ntale\t0\t2\therself\t_\t(0)\n\n#end document\n"

var sources = []kit.Files{
	{"task.v4_gold_conll": task}, {"typed.conll": typed}, {"bare.conll": bare},
}

func TestRoundTrips(t *testing.T) {
	contract.RoundTrips(t, sources...)
}

func TestRealDocumentsOfOtherFormatsSurvive(t *testing.T) { contract.Converts(t) }

func TestVariations(t *testing.T) {
	kit.Variations(t, kit.Sample{Files: kit.Files{"task.conll": task}})
}

func FuzzFiles(f *testing.F) {
	kit.Fuzz(f, conll2012.Format, append(sources, kit.Files{"tree.conll": dependencies})...)
}

func BenchmarkFormat(b *testing.B) { kit.Benchmark(b, conll2012.Format) }

func BenchmarkEdited(b *testing.B) { kit.BenchmarkEdited(b, conll2012.Format) }

func TestSamplesHaveTheirCounts(t *testing.T) {
	for pattern, want := range map[string]kit.Counts{
		"litbank/*":                   {2, 4192, 545, 114},
		"gum/gum/*":                   {3, 3356, 1002, 575},
		"gum/ontogum/*":               {3, 3356, 406, 110},
		"pcc/*":                       {3, 540, 71, 50},
		"dkpro/*":                     {1, 53, 16, 11},
		"reference-scorer/*":          {14, 454, 87, 30},
		"corefconversion/singe.conll": {1, 1988, 562, 388},
		"corefconversion/testing*":    {5, 780, 232, 124},
	} {
		contract.Reprints(t, contract.Samples(t, "formats/conll2012/samples", want, pattern).Items...)
	}
}
