package formattest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

// difference is one aspect that came back changed.
type difference struct {
	aspect Aspect
	// mentions are those of which a loss must name one, unless anywhere is set.
	mentions []annotation.MentionID
	anywhere bool
	// follows says that another difference caused it, so it needs no report.
	follows       bool
	written, read []string
}

// report is a loss with the aspects that it claims.
type report struct {
	format.Loss
	aspects []Aspect
}

func (r report) covers(d difference) bool {
	return slices.Contains(r.aspects, d.aspect) && (d.anywhere && (len(r.Mentions) == 0 || len(d.mentions) == 0) ||
		slices.ContainsFunc(d.mentions, func(id annotation.MentionID) bool { return slices.Contains(r.Mentions, id) }))
}

// comparison looks for a pairing of written and read mentions under which the
// differences are those that were reported.
type comparison struct {
	Contract
	written, read *side
	reports       []report
	mentions      []*annotation.Mention
	candidates    [][]*annotation.Mention
	partners      map[annotation.MentionID]*annotation.Mention
	document      []difference
	steps         int
	keepsChains   bool
	// best is the shortest list of faults that any pairing gave.
	best []error
}

// Compare returns an error unless read differs from written in exactly what losses name.
func (c Contract) Compare(written, read format.Item, losses []format.Loss) error {
	k := &comparison{Contract: c, written: newSide(written, read), read: newSide(read, written)}
	k.partners = map[annotation.MentionID]*annotation.Mention{}
	for _, loss := range losses {
		aspects, known := c.aspectsOf(loss.What)
		if !known {
			return fmt.Errorf("the contract does not list the loss %q", loss.What)
		}
		k.reports = append(k.reports, report{loss, aspects})
	}
	k.document = k.differences(k.written.documentFacts(), k.read.documentFacts(), difference{anywhere: true})
	if err := k.findCandidates(); err != nil {
		return err
	}
	// Mentions that look alike are paired far sooner when only their chains' mentions are tried.
	for _, k.keepsChains = range []bool{true, false} {
		if k.steps = 0; k.pair(0) {
			return nil
		}
	}
	if k.best == nil {
		return errors.New("the mentions that came back cannot be paired with those that were written")
	}
	return errors.Join(k.best...)
}

func (c Contract) aspectsOf(what string) (aspects []Aspect, known bool) {
	for _, start := range slices.Sorted(maps.Keys(c.Losses)) {
		if strings.HasPrefix(what, start) {
			aspects, known = c.Losses[start], true // The longest comes last.
		}
	}
	return aspects, known
}

func (k *comparison) reported(d difference) bool {
	return d.follows || slices.ContainsFunc(k.reports, func(r report) bool { return r.covers(d) })
}

func about(m *annotation.Mention, aspect Aspect) difference {
	return difference{aspect: aspect, mentions: []annotation.MentionID{m.ID}}
}

func (k *comparison) findCandidates() error {
	all, byPlace := k.read.Layer.Mentions(), map[string][]*annotation.Mention{}
	for _, m := range all {
		byPlace[k.read.place(m.Span)] = append(byPlace[k.read.place(m.Span)], m)
	}
	for _, m := range k.written.Layer.Mentions() {
		if k.reported(about(m, Mention)) {
			continue
		}
		near := byPlace[k.written.place(m.Span)]
		if k.reported(about(m, Span)) || slices.Contains(k.Unchecked, Span) {
			near = all
		}
		if len(near) == 0 {
			return fmt.Errorf("not reported: mention %s at %s is gone or has moved", m.ID, m.Span)
		}
		fitting := slices.DeleteFunc(slices.Clone(near), func(other *annotation.Mention) bool {
			return slices.ContainsFunc(k.ownDifferences(m, other), func(d difference) bool { return !k.reported(d) })
		})
		if len(fitting) == 0 {
			fitting = near
		}
		k.mentions, k.candidates = append(k.mentions, m), append(k.candidates, fitting)
	}
	if len(k.mentions) != len(all) {
		return fmt.Errorf("by the report %d mentions are left, and %d came back", len(k.mentions), len(all))
	}
	return nil
}

func (k *comparison) pair(i int) bool {
	const maxSteps = 200_000 // Mentions that look alike can be paired in very many ways.
	if i == len(k.mentions) {
		k.steps += 1 + i
		faults := k.faults()
		if k.best == nil || len(faults) < len(k.best) {
			k.best = faults
		}
		return len(faults) == 0
	}
	m := k.mentions[i]
	for _, other := range k.candidates[i] {
		if k.steps++; k.read.common[other.ID] != "" || k.steps > maxSteps || k.keepsChains && k.regroups(i, other) {
			continue
		}
		k.partners[m.ID], k.written.common[m.ID], k.read.common[other.ID] = other, m.ID, m.ID
		if k.pair(i + 1) {
			return true
		}
		delete(k.read.common, other.ID)
	}
	return false
}

// regroups reports whether pairing mention i with other parts or joins any that are paired already.
func (k *comparison) regroups(i int, other *annotation.Mention) bool {
	return slices.ContainsFunc(k.mentions[:i], func(m *annotation.Mention) bool {
		return (m.Entity == k.mentions[i].Entity) != (k.partners[m.ID].Entity == other.Entity)
	})
}

// differences compares two sets of facts, and completes like for each aspect that differs.
func (k *comparison) differences(written, read facts, like difference) (found []difference) {
	aspects := slices.AppendSeq(slices.Collect(maps.Keys(written)), maps.Keys(read))
	for _, aspect := range slices.Compact(slices.Sorted(slices.Values(aspects))) {
		d := like
		d.aspect, d.written, d.read = aspect, lacking(written[aspect], read[aspect]), lacking(read[aspect], written[aspect])
		if len(d.written)+len(d.read) == 0 {
			continue
		}
		mayBeAdded := len(d.read) == 0 || aspect == Antecedent || slices.Contains(k.Derived, aspect)
		onlyDangling := !slices.ContainsFunc(d.written, func(fact string) bool { return !strings.Contains(fact, gone) })
		d.follows = d.follows || mayBeAdded && onlyDangling || slices.Contains(k.Unchecked, aspect)
		found = append(found, d)
	}
	return found
}

// lacking returns those of facts that others does not have as often.
func lacking(facts, others []string) (rest []string) {
	counts := map[string]int{}
	for _, fact := range others {
		counts[fact]++
	}
	for _, fact := range facts {
		if counts[fact]--; counts[fact] < 0 {
			rest = append(rest, fact)
		}
	}
	return rest
}

func (k *comparison) ownDifferences(m, other *annotation.Mention) []difference {
	return k.differences(k.written.ownFacts(m), k.read.ownFacts(other), about(m, ""))
}

func (k *comparison) mentionDifferences(m *annotation.Mention) []difference {
	own, ofEntity, other := about(m, Mention), about(m, Chain), k.partners[m.ID]
	ofEntity.anywhere = true
	for _, member := range k.written.Layer.Members(m.Entity) {
		ofEntity.mentions = append(ofEntity.mentions, member.ID)
	}
	if other == nil {
		own.follows, ofEntity.follows = true, true
		return slices.Concat([]difference{own}, k.differences(k.written.ownFacts(m), nil, own),
			k.differences(k.written.pointerFacts(m), nil, own), k.differences(k.written.entityFacts(m), nil, ofEntity))
	}
	for _, name := range k.read.chain(other) {
		ofEntity.mentions = append(ofEntity.mentions, annotation.MentionID(name))
	}
	regrouped := k.differences(facts{Chain: k.written.chain(m)}, facts{Chain: k.read.chain(other)}, ofEntity)
	ofEntity.follows = len(regrouped) > 0
	return slices.Concat(regrouped, k.ownDifferences(m, other),
		k.differences(k.written.pointerFacts(m), k.read.pointerFacts(other), own),
		k.differences(k.written.entityFacts(m), k.read.entityFacts(other), ofEntity))
}

func (k *comparison) faults() (faults []error) {
	all := slices.Concat(k.document, k.differences(k.written.relationFacts(), k.read.relationFacts(), difference{anywhere: true}))
	for _, m := range k.written.Layer.Mentions() {
		all = append(all, k.mentionDifferences(m)...)
	}
	for _, d := range all {
		if !k.reported(d) {
			faults = append(faults, fmt.Errorf("not reported: %s of %v lost %.200q and gained %.200q",
				d.aspect, d.mentions[:min(len(d.mentions), 1)], d.written[:min(len(d.written), 5)], d.read[:min(len(d.read), 5)]))
		}
	}
	for _, r := range k.reports {
		claims := []report{r}
		for _, id := range r.Mentions {
			claims = append(claims, report{format.Loss{Mentions: []annotation.MentionID{id}}, r.aspects})
		}
		for _, claim := range claims {
			if len(r.aspects) > 0 && !slices.ContainsFunc(all, claim.covers) {
				faults = append(faults, fmt.Errorf("not real: %q at %v", r.What, claim.Mentions))
				break
			}
		}
	}
	return faults
}
