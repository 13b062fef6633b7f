package formattest

import (
	"fmt"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/format"
)

func TestCompareWantsEachDifferenceReportedAndEachLossReal(t *testing.T) {
	written := LongStory(t, 1)
	second := written.Layer.Mentions()[1].ID
	contract := Contract{Losses: map[string][]Aspect{"head": {Head}, "type": {Type}, "chain": {Chain}}}
	loss := func(what string, mentions ...annotation.MentionID) []format.Loss {
		return []format.Loss{{What: what, Count: 1, Mentions: mentions}}
	}
	behead := func(c *annotation.Contents) { c.Mentions[1].Head = nil }
	split := func(c *annotation.Contents) {
		c.Entities = append(c.Entities, annotation.Entity{ID: "split"})
		c.Mentions[len(c.Mentions)-1].Entity = "split"
	}
	for name, c := range map[string]struct {
		edit   func(*annotation.Contents)
		losses []format.Loss
		want   string
	}{
		"other ids":         {func(c *annotation.Contents) { c.Mentions[1].ID = "other" }, nil, "<nil>"},
		"reported":          {behead, loss("head left out", second), "<nil>"},
		"silent":            {behead, nil, "not reported: head"},
		"without its place": {behead, loss("head left out"), "not reported: head"},
		"unreal":            {func(*annotation.Contents) {}, loss("head left out", second), "not real"},
		"partly unreal":     {behead, loss("head left out", second, "s0m1"), "not real"},
		"unknown":           {behead, loss("something"), "does not list"},
		"silent type":       {func(c *annotation.Contents) { c.Entities[0].Type = "" }, nil, "not reported: type"},
		"silent split":      {split, nil, "not reported: chain"},
		"reported split":    {split, loss("chain cut"), "<nil>"},
		"moved":             {func(c *annotation.Contents) { c.Mentions[1].Span = annotation.Span{{}} }, nil, "has moved"},
	} {
		if got := fmt.Sprint(contract.Compare(written, Edited(t, written, c.edit), c.losses)); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
