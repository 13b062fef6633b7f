package annotation

import (
	"maps"
	"slices"
)

// CorpusEntityID is unique in a project, and random, so that it can also tell
// corpus entities apart once exported.
type CorpusEntityID string

// CorpusEntity is one thing in the world, across documents.
type CorpusEntity struct {
	ID          CorpusEntityID `json:"id"`
	Label       string         `json:"label"`
	Type        string         `json:"type,omitempty"`
	Description string         `json:"description,omitempty"`
	Identifiers []Identifier   `json:"identifiers,omitempty"`
}

// Exported returns the identifiers that stand for c in a file.
func (c *CorpusEntity) Exported() []Identifier {
	if len(c.Identifiers) > 0 {
		return c.Identifiers
	}
	return []Identifier{{Resource: OwnResource, ID: string(c.ID)}}
}

// ExportedAs returns the identifiers that stand for a link to c in a file.
func (c *CorpusEntity) ExportedAs(state LinkState) []Identifier {
	identifiers := c.Exported()
	if state == LinkSuggested {
		return append(slices.Clip(identifiers), identifiers[0].Doubt())
	}
	return identifiers
}

// LinkState is what has been decided about a link.
type LinkState string

// The states of a link.
const (
	LinkSuggested LinkState = "suggested"
	LinkConfirmed LinkState = "confirmed"
	// LinkRejected records "not the same".
	LinkRejected LinkState = "rejected"
)

// Link says that an entity of a document is, or is not, a corpus entity. It
// names the entity by anchors, so it outlives merges, splits and a change of
// layer.
type Link struct {
	ID           string         `json:"id"`
	Document     int64          `json:"document"`
	Anchors      []Anchor       `json:"anchors"`
	CorpusEntity CorpusEntityID `json:"corpusEntity"`
	State        LinkState      `json:"state"`
	// Origin is what made the link: "import", "imported suggestion", "person" or a linking method.
	Origin string `json:"origin"`
	// DecidedBy is the account that confirmed or rejected it, if one did.
	DecidedBy int64 `json:"decidedBy,omitempty"`
	// Verdicts hold what each account last said, for measuring agreement.
	Verdicts map[int64]LinkState `json:"verdicts,omitempty"`
}

// Anchor finds a mention again: by id, or in an unrelated layer by its head.
type Anchor struct {
	Mention MentionID `json:"mention"`
	Head    Range     `json:"head"`
}

// Anchors returns anchors for an entity, the most telling first. The later ones
// stand in when earlier mentions are deleted.
func (l *Layer) Anchors(id EntityID) []Anchor {
	const enough = 5
	telling := l.Telling(id)
	anchors := make([]Anchor, min(len(telling), enough))
	for i := range anchors {
		anchors[i] = Anchor{Mention: telling[i].ID, Head: telling[i].HeadOrSpan().Extent()}
	}
	return anchors
}

// Anchored returns the entity of the first anchor that l still has, or "".
func (l *Layer) Anchored(anchors []Anchor) EntityID { return l.Anchorer()(anchors) }

// Anchorer returns Anchored for many links at once. It holds until l changes.
func (l *Layer) Anchorer() func([]Anchor) EntityID {
	var byHead map[Range]EntityID
	return func(anchors []Anchor) EntityID {
		for _, anchor := range anchors {
			// The place is checked too, as unrelated layers can share an id by chance.
			if m := l.mentions[anchor.Mention]; m != nil && m.Entity != "" {
				if m.Span.Extent().Overlaps(anchor.Head) || m.HeadOrSpan().Extent() == anchor.Head {
					return m.Entity
				}
			}
		}
		if byHead == nil {
			byHead = make(map[Range]EntityID, len(l.ordered))
			for _, m := range l.ordered {
				if head := m.HeadOrSpan().Extent(); byHead[head] == "" {
					byHead[head] = m.Entity
				}
			}
		}
		for _, anchor := range anchors {
			if entity := byHead[anchor.Head]; entity != "" {
				return entity
			}
		}
		return ""
	}
}

// Decide returns the change that records a person's decision about an entity
// whose links are existing. The decision replaces the entity's earlier links to
// that corpus entity. A confirmation also rejects its other live links, since
// an entity is one thing.
func Decide(existing []Link, decision Link) Change {
	var change Change
	recorded := false
	for _, old := range existing {
		link := old
		switch {
		case old.CorpusEntity == decision.CorpusEntity:
			link.State, recorded = decision.State, true
		case decision.State == LinkConfirmed:
			link.State = LinkRejected
		}
		// Agreeing with someone else's decision is a verdict too.
		seconded := old.CorpusEntity == decision.CorpusEntity && old.DecidedBy != 0 && old.Verdicts[decision.DecidedBy] != link.State
		if link.State != old.State || seconded {
			link.decide(decision.DecidedBy)
			change.Links = append(change.Links, Delta[Link]{Before: &old, After: &link})
		}
	}
	if !recorded {
		decision.decide(decision.DecidedBy)
		change.Links = append(change.Links, Delta[Link]{After: &decision})
	}
	return change
}

// decide records that an account gave l its state.
func (l *Link) decide(account int64) {
	verdicts := map[int64]LinkState{}
	maps.Copy(verdicts, l.Verdicts)
	verdicts[account] = l.State
	l.DecidedBy, l.Verdicts = account, verdicts
}
