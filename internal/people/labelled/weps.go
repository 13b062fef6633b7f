package labelled

import (
	"context"
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"referent/internal/format"
	"referent/internal/format/xmltree"
	"referent/internal/people"
	"referent/internal/words"
)

const goldExtension = ".clust.xml"

func isGoldFile(file string) bool {
	_, is := format.CutExtension(file, goldExtension)
	return is
}

func (t *tree) readWePS(ctx context.Context, golds []string) ([]people.Labelled, error) {
	files := sync.OnceValues(func() ([]filedPage, error) { return t.pages(ctx) })
	names := make([]people.Labelled, len(golds))
	for i, gold := range golds {
		l := &names[i]
		stem, _ := format.CutExtension(path.Base(gold), goldExtension)
		peopleOf, err := t.readGold(gold)
		if err != nil {
			return nil, err
		}
		if l.Name, err = people.ParseName(strings.ReplaceAll(stem, "_", " ")); err != nil {
			return nil, t.Problem(gold, 0, "%v", err)
		}
		var pages map[int]people.Page
		if lines, found := t.Locate(path.Dir(gold), stem+".jsonl"); found {
			pages, err = t.readLines(lines)
		} else {
			pages, err = t.rankedFiles(stem, files)
		}
		if err != nil {
			return nil, err
		}
		for _, rank := range slices.Sorted(maps.Keys(peopleOf)) {
			if page, found := pages[rank]; found {
				l.Pages, l.People = append(l.Pages, page), append(l.People, peopleOf[rank])
			}
		}
		if len(l.Pages) == 0 {
			return nil, t.Problem(gold, 0, "none of its pages was found, in %s.jsonl or as files such as %[1]s/001.html", stem)
		} else if missing := len(peopleOf) - len(l.Pages); missing > 0 {
			t.Warn(t.Problem(gold, 0, "%s that it labels could not be found", words.Count(missing, "page")))
		}
	}
	return names, nil
}

// readGold returns the people of each rank. A discarded page has none.
func (t *tree) readGold(file string) (map[int][]string, error) {
	data, err := t.ReadFile(file)
	if err != nil {
		return nil, err
	}
	root, err := xmltree.Parse(t.Input, file, data, t.Encoding)
	if err != nil {
		return nil, err
	}
	peopleOf := map[int][]string{}
	for number, entity := range slices.Collect(root.Elements("entity")) {
		person := strconv.Itoa(number)
		for doc := range entity.Elements("doc") {
			rank, err := strconv.Atoi(strings.TrimSpace(doc.Attr("rank")))
			if err != nil {
				return nil, t.Problem(file, doc.Line, "the rank %q is not a whole number", doc.Attr("rank"))
			}
			if !slices.Contains(peopleOf[rank], person) {
				peopleOf[rank] = append(peopleOf[rank], person)
			}
		}
	}
	if len(peopleOf) == 0 {
		return nil, t.Problem(file, 0, "it has no <entity> with a <doc>, so it labels no page")
	}
	return peopleOf, nil
}

func (t *tree) readLines(file string) (map[int]people.Page, error) {
	data, err := t.ReadFile(file)
	if err != nil {
		return nil, err
	}
	text, err := t.Decode(file, data, t.Encoding)
	if err != nil {
		return nil, err
	}
	pages := map[int]people.Page{}
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var record struct {
			Rank        *int
			Title, Text string
			Bold, Links []string
		}
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			return nil, t.Problem(file, i+1, "the line is not a page in JSON: %v", err)
		}
		if record.Rank == nil {
			return nil, t.Problem(file, i+1, `the page has no "rank"`)
		} else if _, taken := pages[*record.Rank]; taken {
			return nil, t.Problem(file, i+1, "an earlier page has the rank %d too", *record.Rank)
		}
		page := people.Page{Title: record.Title, Text: record.Text, Bold: record.Bold}
		for _, address := range record.Links {
			page.Links = append(page.Links, people.Link{Address: address})
		}
		pages[*record.Rank] = page
	}
	return pages, nil
}

// rankedFiles finds NAME_001.html, NAME/001.html and NAME/…/001/index.html.
func (t *tree) rankedFiles(stem string, files func() ([]filedPage, error)) (map[int]people.Page, error) {
	all, err := files()
	if err != nil {
		return nil, err
	}
	pattern := regexp.MustCompile(`(?i)(?:^|/)` + regexp.QuoteMeta(stem) + `(?:_|/(?:.*/)?)(\d{1,9})(?:/index)?\.\w+$`)
	pages := map[int]people.Page{}
	for _, page := range all {
		if match := pattern.FindStringSubmatch(path.Base(t.root) + "/" + page.file); match != nil {
			rank, _ := strconv.Atoi(match[1]) // It is a few digits.
			if _, taken := pages[rank]; taken {
				return nil, t.Problem(page.file, 0, "another file is page %d of %s too", rank, stem)
			}
			pages[rank] = page.Page
		}
	}
	return pages, nil
}
