package mmax2

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"referent/internal/format"
)

// roles says what a project's levels and attributes mean, which MMAX2 leaves to
// each project. It is stored with the document, so that an export goes by what
// the import did. ARRAU's attributes keep their meaning in any project.
type roles struct {
	// Mentions are the levels that hold mentions. New ones go on the first.
	Mentions []string `json:"mentions,omitempty"`
	// Set is the set attribute that makes entities. It lies on the mentions, or
	// on the markables of SetLevel that have the same spans.
	Set      string `json:"set,omitempty"`
	SetLevel string `json:"setLevel,omitempty"`
	// Identity points to antecedents. With PointerKind, that attribute says
	// whether it means identity, bridging or something else.
	Identity    string `json:"identity,omitempty"`
	PointerKind string `json:"pointerKind,omitempty"`
	// Bridge points to bridging anchors.
	Bridge         string `json:"bridge,omitempty"`
	BridgeRelation string `json:"bridgeRelation,omitempty"`
	// ARRAU is set when ARRAU's attributes are the project's own way to point.
	ARRAU bool `json:"arrau,omitempty"`
	// Homonyms are ARRAU's names that the project uses in a sense of its own.
	Homonyms []string `json:"homonyms,omitempty"`
	// Type gives the entity's type, and HeadWords the words of the head.
	Type      string `json:"type,omitempty"`
	HeadWords string `json:"headWords,omitempty"`

	Sentences  string `json:"sentences,omitempty"`
	Paragraphs string `json:"paragraphs,omitempty"`
}

// Names of levels, the likeliest first.
var (
	mentionLevels   = []string{"phrase", "coref", "primmark", "np", "coreference", "mention", "mentions", responseLevel, "markable"}
	sentenceLevels  = []string{"sentence", "sentences", "sent", "utterance", "utterances"}
	paragraphLevels = []string{"paragraph", "paragraphs", "turn", "turns", "section"}
	discourseLevels = slices.Concat([]string{"unit", "segment", "clause"}, sentenceLevels, paragraphLevels)
)

var (
	identityHint = regexp.MustCompile(`ante|anaph|coref|ident|^ref$|^refers?_?to$`)
	setHint      = regexp.MustCompile(`coref|chain|entity|member|ident`)
	bridgeHint   = regexp.MustCompile(`bridg|assoc`)
)

// judge works out the roles, and warns of each guess.
func (p *project) judge(options format.ReadOptions) (roles, error) {
	r := roles{Sentences: p.firstFilled(sentenceLevels), Paragraphs: p.firstFilled(paragraphLevels)}
	candidates := p.mentionCandidates()
	main, err := p.chooseLevel(candidates, options)
	if main == nil || err != nil {
		return r, err
	}
	r.Mentions = []string{main.name}
	r.Type = main.scheme.firstOf(category, "semantic_class")
	r.HeadWords = main.scheme.firstOf(minWords, "head")
	for _, t := range firstTerms {
		if t.name != nonRefType && main.usesOtherwise(t) || main.scheme.lookup(homonymPrefix+t.name) != nil {
			r.Homonyms = append(r.Homonyms, t.name)
		}
	}
	guessed := p.judgeLinks(&r, main)
	if twins := p.level("coref"); r.Set == "" && r.ARRAU && twins != nil {
		if sets := twins.links(setType, &r); len(sets) > 0 {
			r.Set, r.SetLevel = sets[0].name, twins.name
		}
	}
	if p.chooseChain(&r, main, options) {
		guessed = slices.DeleteFunc(guessed, func(g guess) bool { return g.meaning != bridging || r.Bridge == "" })
	}
	p.warnOfLinks(&r, main, guessed)
	main.judgeLinkValues(&r)
	r.Mentions = append(r.Mentions, p.furtherMentionLevels(&r, main)...)
	for _, other := range candidates {
		if len(other.markables) > 0 && other.hasLinks() && other.name != r.SetLevel && !slices.Contains(r.Mentions, other.name) {
			p.warnAt(other.path, "the mentions were taken from the level %q; the level %q is only carried along", main.name, other.name)
		}
	}
	return r, nil
}

func (p *project) firstFilled(names []string) string {
	for _, name := range names {
		if len(p.markablesOf(name)) > 0 {
			return p.level(name).name
		}
	}
	return ""
}

// mentionCandidates returns the levels that may hold the mentions, the likeliest first.
func (p *project) mentionCandidates() []*level {
	rank := map[*level]int{}
	var candidates []*level
	for _, l := range p.levels {
		known := slices.IndexFunc(mentionLevels, equalFold(l.name))
		if slices.ContainsFunc(discourseLevels, equalFold(l.name)) || known < 0 && !l.hasLinks() {
			continue
		}
		if rank[l] = known; known < 0 {
			rank[l] = len(mentionLevels)
		}
		if !l.hasLinks() {
			rank[l] += 100
		}
		if len(l.markables) == 0 {
			rank[l] += 50
		}
		candidates = append(candidates, l)
	}
	slices.SortStableFunc(candidates, func(a, b *level) int { return cmp.Compare(rank[a], rank[b]) })
	return candidates
}

func (l *level) hasLinks() bool {
	return slices.ContainsFunc(l.scheme.list, (*declaration).isLink) || l.scheme.lookup(reference) != nil
}

// links returns the attributes of one type that are not ARRAU's.
func (l *level) links(kind string, r *roles) []*declaration {
	return slices.DeleteFunc(slices.Clone(l.scheme.list), func(d *declaration) bool {
		return d.kind != kind || r.isTerm(d.name) || strings.HasPrefix(d.name, "ellipsis_")
	})
}

func (s *scheme) firstOf(names ...string) string {
	for _, name := range names {
		if d := s.lookup(name); d != nil && !d.isLink() {
			return name
		}
	}
	return ""
}

// usesOtherwise reports whether the level has an attribute with the name of t
// and none of its values.
func (l *level) usesOtherwise(t term) bool {
	d := l.scheme.lookup(t.name)
	if d == nil || d.isLink() {
		return d != nil
	}
	values := slices.Clone(d.values)
	for _, m := range l.markables {
		values = append(values, m.get(t.name))
	}
	values = slices.DeleteFunc(values, func(value string) bool { return value == "" || value == unmarked })
	return len(values) > 0 && !slices.ContainsFunc(values, func(value string) bool { return slices.ContainsFunc(t.values, equalFold(value)) })
}

// guess is a meaning that was given to an attribute without good grounds.
type guess struct{ attribute, meaning string }

const bridging = "bridging"

func (p *project) judgeLinks(r *roles, main *level) (guessed []guess) {
	sets, pointers := main.links(setType, r), main.links(pointerType, r)
	hasARRAU := main.scheme.lookup(r.term(reference, 1)) != nil || main.scheme.lookup(singleAntecedent) != nil
	pick := func(from *[]*declaration, hint *regexp.Regexp, orFirst bool, meaning string) string {
		i := slices.IndexFunc(*from, func(d *declaration) bool { return hint.MatchString(d.name) })
		if i < 0 && (!orFirst || len(*from) == 0) {
			return ""
		}
		d := (*from)[max(i, 0)]
		if i < 0 || d.inferred && !setName.MatchString(d.name) && d.name != dirAntecedent {
			guessed = append(guessed, guess{d.name, meaning})
		}
		*from = slices.Delete(*from, max(i, 0), max(i, 0)+1)
		return d.name
	}
	r.Bridge = pick(&pointers, bridgeHint, false, bridging)
	r.Set = pick(&sets, setHint, !hasARRAU, "coreference")
	r.Identity = pick(&pointers, identityHint, r.Set == "" && !hasARRAU, "the antecedent")
	r.ARRAU = hasARRAU && (r.Identity == "" || main.scheme.lookup(category) != nil)
	if main.isResponse() && len(main.markables) == 0 {
		r.Set, r.Identity = cmp.Or(r.Set, corefSet), cmp.Or(r.Identity, dirAntecedent)
	}
	return guessed
}

func (p *project) warnOfLinks(r *roles, main *level, guessed []guess) {
	for _, g := range guessed {
		p.warnAt(main.path, "nothing says what the attribute %q means; it was taken for %s", g.attribute, g.meaning)
	}
	for _, d := range slices.Concat(main.links(setType, r), main.links(pointerType, r)) {
		isRead := d.name == r.Set || d.name == r.Identity || d.name == r.Bridge
		if !isRead && slices.ContainsFunc(main.markables, func(m *markable) bool { return m.link(d.name) != "" }) {
			p.warnAt(main.path, "the links in the attribute %q have no known meaning, and are only carried along", d.name)
		}
	}
}

// judgeLinkValues finds the attributes that say more of a pointer.
func (l *level) judgeLinkValues(r *roles) {
	for _, d := range l.scheme.list {
		switch {
		case d.isLink() || d.alias != "":
		case r.Bridge != "" && r.BridgeRelation == "" && bridgeHint.MatchString(d.name):
			r.BridgeRelation = d.name
		case r.Identity != "" && r.PointerKind == "" && l.tellsPointerKind(d):
			r.PointerKind = d.name
		}
	}
}

// tellsPointerKind recognises an attribute such as COREA's "type", which says
// of each pointer whether it is identity.
func (l *level) tellsPointerKind(d *declaration) bool {
	if d.name != "type" && d.name != "relation" {
		return false
	}
	return d.spelt(identKind) != "" || slices.ContainsFunc(l.markables, func(m *markable) bool {
		return slices.Contains([]string{identKind, bridgeKind, "pred", "bound"}, m.choice(d.name))
	})
}

// furtherMentionLevels returns the levels that serve as antecedents, as the
// Potsdam corpus's secondary markables do.
func (p *project) furtherMentionLevels(r *roles, main *level) []string {
	targeted := map[*level]bool{p.level("secmark"): true}
	for _, m := range main.markables {
		for _, reference := range slices.Concat(m.references(r.Identity), m.references(r.Bridge)) {
			if target := p.resolve(main, reference); target != nil {
				targeted[target.level] = true
			}
		}
	}
	var names []string
	for _, l := range p.levels {
		holdsMentions := targeted[l] || l.scheme.lookup(mentionID) != nil
		if holdsMentions && l != main && l.name != r.SetLevel && !slices.ContainsFunc(discourseLevels, equalFold(l.name)) {
			names = append(names, l.name)
		}
	}
	return names
}
