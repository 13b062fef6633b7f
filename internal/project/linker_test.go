package project

import (
	"fmt"
	"strings"
	"testing"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/wikipedia"
	"referent/internal/knowledge/wikipedia/wikipediatest"
)

func (f *fixture) linkLearned() {
	must(f.Prelink(f.Context(), f.project, Prelinking{Method: LearnedMethod}, quietly))
}

// addVoyages adds documents in which a ship's name means another ship each time,
// and a port's name the same port. The built-in linker joins both.
func (f *fixture) addVoyages(stem string, documents int) {
	for i := range documents {
		id := fmt.Sprint(strings.ToLower(stem), i)
		f.add(id, fmt.Sprintf("[%[1]sia|ship-%[2]s VEH] left [Q%[1]sburg|port-%[2]s GPE] with cargo%[2]s.", stem, id))
	}
}

func TestALinkerTrainedOnTheReviewIsPutToUseAndCanBeSwitchedOff(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	refused(t, f.UseOwnLinker(t.Context(), f.project, true), "has not trained a linker")
	for stem := range strings.FieldsSeq("Brev Cald Dorm Elst Farn Gorl Hask Jund Kelm Lorv Sarn Tulm Vask Welt Yorn") {
		f.addVoyages(stem, 4)
	}
	f.linkLearned()
	refused(t, errorOf(f.trainLinker(t.Context(), f.project, quietly)), "too little to learn from")
	for item := f.next(SuggestedLinks); item != nil; item = f.next(SuggestedLinks) {
		if members := strings.Fields(asks(item)); strings.HasPrefix(members[0], "ship") {
			f.divide(item, members[1:]...)
		} else {
			f.divide(item)
		}
	}
	reviewed := f.links()

	job := f.start().await(must(f.QueueLinkerTraining(t.Context(), f.project)), ended)
	if !strings.Contains(job.Outcome.Summary, "The new linker is in use") {
		t.Fatalf("the job ended as %+v", job)
	}
	f.wantLinks("after training", reviewed)

	f.restart()
	f.addVoyages("Mard", 2)
	const ports, ships = "port-mard0? port-mard1?", "ship-mard0? ship-mard1?"
	for _, own := range []bool{true, false, true} {
		if own != must(f.Linking(t.Context(), f.project)).Own.InUse {
			check(f.UseOwnLinker(t.Context(), f.project, own))
		}
		f.linkLearned()
		links := f.links()
		same(t, fmt.Sprint("ports and ships linked, with the own linker ", own),
			[]bool{strings.Contains(links, ports), strings.Contains(links, ships)}, []bool{true, !own})
	}
	other := f.inNewProject("")
	other.addVoyages("Mard", 2)
	other.linkLearned()
	other.wantLinks("in another project", ports+" | "+ships)
}

func TestTheLinkerAsksTheWikipediaStore(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.add("one", "[Halden Works|a ORG] raised wages.")
	f.add("two", "[Big Onion|b ORG] raised prices.")
	f.linkLearned()
	f.wantLinks("without Wikipedia", "")
	same(t, "the question without Wikipedia", asks(f.next(MissedLinks)), "")

	dump := wikipediatest.File(t, "dump.xml", wikipediatest.Dump("@ Halden Works\nA foundry.\n@ Big Onion\n#REDIRECT [[Halden Works]]\n"))
	must(f.shelf.Build(t.Context(), wikipedia.Input{Sources: bulk.Sources{Paths: []string{dump}}}, nil))
	f.linkLearned()
	f.wantLinks("with Wikipedia", "a? b?")
}
