package e2e

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/chromedp/chromedp/kb"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/project"
)

// annotator knows the gold annotation, and goes through a document once to make it, with keys alone.
type annotator struct {
	page  *tab
	d     document
	words wordGrid

	// layer and selected are what it last saw.
	layer    *annotation.Layer
	selected annotation.MentionID
	// settled has the latest finished mention of each gold entity.
	settled map[annotation.EntityID]annotation.MentionID
	// typedFor and pins are by gold entity too.
	typedFor map[annotation.EntityID]bool
	pins     map[annotation.EntityID]string

	count keyCount
	// charged is the kind of task that pays for the next keys.
	charged taskKind
}

const pinKeys = "67890"

func correct(page *tab, d document, gold format.Item) keyCount {
	a := &annotator{
		page: page, d: d, words: gridOf(gold.Document), layer: d.layer(),
		settled:  map[annotation.EntityID]annotation.MentionID{},
		typedFor: map[annotation.EntityID]bool{},
		pins:     map[annotation.EntityID]string{},
	}
	a.act("move", kb.Enter)
	for _, t := range tasksFor(a.layer.Mentions(), gold, a.words) {
		if t.suggested != nil {
			a.goTo(t.suggested.ID) // The task that left the selection elsewhere pays for the way back.
		}
		a.charged = t.kind
		a.count[t.kind].cases++
		switch t.kind {
		case noMention:
			a.act("delete", kb.Delete)
			continue
		case wrongEdges:
			a.act("edges", a.words.edgeKeys(t.suggested.Span.Extent(), t.gold.Span.Extent()))
		case missedMention:
			a.mark(t.gold.Span.Extent())
		}
		id := a.selected
		check(d.tb, differs("the selected span", a.layer.Mention(id).Span, t.gold.Span))
		a.decide(t.gold.Entity)
		a.settled[t.gold.Entity] = id
	}
	return a.count
}

func (a *annotator) press(purpose, keys string, held ...kb.Modifier) {
	a.count[a.charged].press(purpose, utf8.RuneCountInString(keys))
	a.page.press(keys, held...)
}

// The address names the selected mention, 150 ms after the selection has come to rest.
const selectionInAddress = `async () => {
	await new Promise((done) => setTimeout(done, 160));
	return decodeURIComponent(location.hash.slice(1));
}`

// act presses keys, and looks at what they did.
func (a *annotator) act(purpose, keys string) {
	a.press(purpose, keys)
	a.selected = ask[annotation.MentionID](a.page, selectionInAddress)
	a.page.saved()
	a.layer = a.d.layer()
}

func (a *annotator) position(id annotation.MentionID) int {
	return slices.Index(a.layer.Mentions(), a.layer.Mention(id))
}

func (a *annotator) goTo(id annotation.MentionID) {
	if a.selected == id {
		return
	}
	from, to := a.position(a.selected), a.position(id)
	ordered := a.layer.Mentions()
	onwards := slices.Concat(ordered[from+1:], ordered[:from+1])
	next := slices.IndexFunc(onwards, func(m *annotation.Mention) bool { return m.Status != annotation.Confirmed })
	if next >= 0 && onwards[next].ID == id {
		a.act("move", ".")
	} else {
		a.act("move", repeated(to-from, kb.ArrowRight, kb.ArrowLeft))
	}
	check(a.d.tb, differs("the selection", a.selected, id))
}

func (a *annotator) mark(r annotation.Range) {
	if a.selected == "" {
		a.act("move", kb.ArrowLeft)
	}
	move, extend := a.words.selectionKeys(a.words.first(a.layer.Mention(a.selected).Span.Extent()), r)
	a.press("begin and end", "w")
	a.press("reach", move)
	a.press("extend", extend, kb.ModifierShift)
	a.act("begin and end", kb.Enter)
}

// decide puts the selected mention with the finished mentions of its gold entity, and with no others.
func (a *annotator) decide(gold annotation.EntityID) {
	m := a.layer.Mention(a.selected)
	isRight := func() bool {
		own := a.layer.Mention(m.ID).Entity
		for entity, id := range a.settled {
			if (a.layer.Mention(id).Entity == own) != (entity == gold) {
				return false
			}
		}
		return true
	}
	switch antecedent := a.layer.Mention(a.settled[gold]); {
	case isRight():
		// The last key stays free for linkByPin.
		if a.typedFor[gold] && a.pins[gold] == "" && len(a.pins) < len(pinKeys)-1 {
			a.pins[gold] = string(pinKeys[len(a.pins)])
			a.press("pin", "p")
		}
		if m.Status != annotation.Confirmed {
			a.act("accept", kb.Enter)
		}
	case antecedent == nil:
		a.act("new", "n")
		if !isRight() { // On the first mention of a suggested chain, n only accepts.
			a.goTo(m.ID)
			a.act("new", "n")
		}
	case a.pins[gold] != "":
		a.act("digit", a.pins[gold])
	default:
		if digit, listed := a.digitFor(m, antecedent.Entity); listed {
			if a.act("digit", digit); isRight() {
				break
			}
			a.act("undo", "u")
			a.goTo(m.ID)
		}
		a.typedFor[gold] = true
		if !a.linkByTyping(antecedent.Entity) {
			a.linkByPin(m.ID, antecedent.ID)
		}
	}
	if !isRight() {
		a.d.tb.Fatalf("%q at %v is in the wrong entity; the last steps were %+v", a.d.text.Phrase(m.Span), m.Span,
			get[[]project.Happening](a.d.server, "/documents/%d/history?limit=5", a.d.id))
	}
}

// digitFor reads the numbered labels on the page. Entities of one label, which a
// person tells apart by colour, stand in the resolver's order and then the most recent first.
func (a *annotator) digitFor(m *annotation.Mention, wanted annotation.EntityID) (digit string, listed bool) {
	var offered []annotation.EntityID
	for _, candidate := range get[[]project.Candidate](a.d.server, "/documents/%d/candidates?mention=%s", a.d.id, m.ID) {
		offered = append(offered, candidate.Entity)
	}
	for _, earlier := range slices.Backward(a.layer.Mentions()[:a.position(m.ID)]) {
		offered = append(offered, earlier.Entity)
	}
	label := a.layer.Label(a.d.text, wanted)
	var namesakes []annotation.EntityID
	for _, entity := range offered {
		if entity != "" && entity != m.Entity && a.layer.Label(a.d.text, entity) == label && !slices.Contains(namesakes, entity) {
			namesakes = append(namesakes, entity)
		}
	}
	a.page.see(candidatesListed, "")
	for row, shown := range ask[[]string](a.page, "probe.texts", ".candidates .clipped") {
		if shown != label || len(namesakes) == 0 {
			continue
		}
		if namesakes[0] == wanted {
			return strconv.Itoa(row + 1), true
		}
		namesakes = namesakes[1:]
	}
	return "", false
}

// linkByTyping types the words of an entity's label, the longest first, until it is among the first three found.
func (a *annotator) linkByTyping(entity annotation.EntityID) bool {
	words := strings.Fields(strings.ToLower(a.layer.Label(a.d.text, entity)))
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	a.press("type", "l")
	row := -1
	for _, letter := range strings.Join(words, " ") {
		a.press("type", string(letter))
		if row = a.foundRow(entity); row >= 0 && row < 3 {
			break
		}
	}
	if row < 0 {
		a.press("type", kb.Escape)
		return false
	}
	a.act("type", strings.Repeat(kb.ArrowDown, row)+kb.Enter)
	return true
}

const foundExcerpts = `() => [...document.querySelectorAll(".found mark")].map((mark) => ({
	before: mark.previousSibling?.textContent.replace(/^… /, ""),
	text: mark.textContent,
	after: mark.nextSibling?.textContent.replace(/ …$/, ""),
}))`

// foundRow recognises an entity in the finder by the quotation of one of its mentions.
func (a *annotator) foundRow(entity annotation.EntityID) int {
	type excerpt struct{ Before, Text, After string }
	return slices.IndexFunc(ask[[]excerpt](a.page, foundExcerpts), func(e excerpt) bool {
		return slices.ContainsFunc(a.layer.Members(entity), func(m *annotation.Mention) bool {
			r, text := m.Span.Extent(), a.d.text
			return text.Phrase(m.Span) == e.Text &&
				strings.HasSuffix(string(text[:r.Start]), e.Before) && strings.HasPrefix(string(text[r.End:]), e.After)
		})
	})
}

// linkByPin fetches an entity that typing does not find, and frees the key again.
func (a *annotator) linkByPin(id, antecedent annotation.MentionID) {
	a.goTo(antecedent)
	a.press("pin", "p")
	a.goTo(id)
	a.act("digit", string(pinKeys[len(a.pins)]))
	a.goTo(id)
	a.press("pin", "p")
}
