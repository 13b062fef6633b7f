package wikipedia

import (
	"iter"
	"strings"
	"unicode/utf8"

	"referent/internal/knowledge/dump"
	"referent/internal/knowledge/noun"
)

// listStarts start the titles of lists, in the languages of the largest wikis.
var listStarts = []string{
	"List of ", "Liste der ", "Liste von ", "Liste des ", "Liste de ", "Lista de ", "Lista di ", "Lijst van ", "Lista över ", "Список ",
}

// listEnds end them in Chinese and Japanese, where the head comes last.
var listEnds = []string{"列表", "の一覧", "一覧"}

// listSubject returns what a page lists, or "" if it is no list. In English that
// is the key of the head. Elsewhere it is the rest of the title.
func listSubject(site *dump.Site, title string) string {
	for _, start := range listStarts {
		if subject, found := strings.CutPrefix(title, start); found && site.IsEnglish() {
			return noun.Key(noun.Head(subject))
		} else if found {
			return strings.ToLower(subject)
		}
	}
	for _, end := range listEnds {
		if subject, found := strings.CutSuffix(title, end); found {
			return subject
		}
	}
	return ""
}

// names reports whether a list's subject is the thing that a term names.
func (t *Term) names(subject string) bool {
	if t.key == "" || subject == t.key || t.store.site.IsEnglish() {
		return t.key != "" && subject == t.key
	}
	if !strings.Contains(subject, " ") {
		return utf8.RuneCountInString(t.key) > 1 && strings.HasSuffix(subject, t.key)
	}
	return strings.HasPrefix(subject, t.key+" ")
}

func (b *builder) readList(page *dump.Page) {
	b.summary.Lists++
	for item := range items(page) {
		if item.Target != "" {
			b.titles.Add(1, item.Target, isListed, page.Name)
		} else {
			b.add(item.Shown, isListed, page.Name, 1)
		}
	}
}

// items yields what starts each bulleted or numbered line, and the first link in
// each row of a table. An item without an article has no Target.
func items(page *dump.Page) iter.Seq[dump.Link] {
	return func(yield func(dump.Link) bool) {
		inRow, inAppendix := false, false
		for line := range strings.Lines(page.Text) {
			var item dump.Link
			switch {
			case strings.HasPrefix(line, "=="):
				inAppendix = isAppendix(strings.ToLower(strings.Trim(line, "= \r\n")))
			case inAppendix:
			case strings.HasPrefix(line, "|-"), strings.HasPrefix(line, "|}"):
				inRow = line[1] == '-'
			case line[0] == '*' || line[0] == '#':
				item = firstOf(page, strings.TrimLeft(line, "*#:'\" "))
			case inRow && (line[0] == '|' || line[0] == '!' && strings.Contains(line, "row")):
				item = firstLink(page, line)
				inRow = item.Target == ""
			}
			if item.Shown+item.Target != "" && listSubject(page.Site, item.Target) == "" && !yield(item) {
				return
			}
		}
	}
}

func isAppendix(heading string) bool {
	switch heading {
	case "see also", "references", "notes", "external links", "further reading", "sources", "bibliography",
		"siehe auch", "weblinks", "literatur", "voir aussi", "liens externes", "参见", "參見", "外部链接", "外部連結":
		return true
	}
	return false
}

func firstLink(page *dump.Page, line string) dump.Link {
	for link := range page.Links(line) {
		if link.Namespace == dump.Article {
			return link
		}
	}
	return dump.Link{}
}

// firstOf returns the link or the plain name that a line starts with.
func firstOf(page *dump.Page, line string) dump.Link {
	const longestName = 6 // In words.
	// A flag or the like.
	if strings.HasPrefix(line, "{{") {
		_, line, _ = strings.Cut(line, "}}")
		line = strings.TrimLeft(line, "' ")
	}
	if link := firstLink(page, line); link.Target != "" && link.Start == 0 {
		return link
	}
	name := line
	for _, end := range []string{",", "(", " - ", "–", "—", ":", "<", "''", "（", "，"} {
		name, _, _ = strings.Cut(name, end)
	}
	if name = dump.Spaced(name); strings.Count(name, " ") >= longestName || page.Title(name) == "" {
		return dump.Link{}
	}
	return dump.Link{Shown: name}
}
