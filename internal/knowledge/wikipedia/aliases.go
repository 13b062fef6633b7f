package wikipedia

import (
	"fmt"
	"strings"
)

// Alias is the feature of section 4.2.
type Alias struct {
	// Score is the cosine of the two phrases' bags of articles, weighted by how often they link to each.
	Score float64

	a, b *Term
	// page adds most to the score.
	page string
}

// Alias compares the pages that two phrases link to.
func (t *Term) Alias(other *Term) Alias {
	result, most := Alias{a: t, b: other}, 0.0
	for as, bs := t.targets, other.targets; len(as) > 0 && len(bs) > 0; {
		order := strings.Compare(as[0].title, bs[0].title)
		if order == 0 {
			share := as[0].weight * bs[0].weight / (t.norm * other.norm)
			if result.Score = min(1, result.Score+share); share > most {
				most, result.page = share, as[0].title
			}
		}
		if order <= 0 {
			as = as[1:]
		}
		if order >= 0 {
			bs = bs[1:]
		}
	}
	return result
}

// Reason gives "America and USA both link to United States".
func (r Alias) Reason() string {
	const rare = 0.1
	switch {
	case r.Score == 0:
		return ""
	case r.Score < rare:
		return fmt.Sprintf("%s and %s both link to %s, but seldom", r.a.phrase, r.b.phrase, r.page)
	case r.page == r.b.phrase:
		return r.a.phrase + " links to " + r.page
	case r.page == r.a.phrase:
		return r.b.phrase + " links to " + r.page
	}
	return fmt.Sprintf("%s and %s both link to %s", r.a.phrase, r.b.phrase, r.page)
}

// Redirect is the feature of section 4.2.1.
type Redirect struct {
	// Same says that both phrases lead to one page. A page leads to itself.
	Same bool

	a, b *Term
}

// Redirect compares the pages that two phrases lead to as titles.
func (t *Term) Redirect(other *Term) Redirect {
	return Redirect{Same: t.page != "" && t.page == other.page, a: t, b: other}
}

// Reason gives "NBA redirects to National Basketball Association".
func (r Redirect) Reason() string {
	if !r.Same {
		return ""
	}
	switch page := r.a.page; {
	case strings.EqualFold(r.a.phrase, r.b.phrase):
		return "both lead to the page " + page
	case strings.EqualFold(page, r.b.phrase):
		return r.a.phrase + " redirects to " + page
	case strings.EqualFold(page, r.a.phrase):
		return r.b.phrase + " redirects to " + page
	}
	return fmt.Sprintf("%s and %s both redirect to %s", r.a.phrase, r.b.phrase, r.a.page)
}

// List is the feature of section 4.2.2.
type List struct {
	// Listed says that one phrase is in a list of what the other names.
	Listed bool

	item, title string
}

// List looks for either phrase in the lists of the other.
func (t *Term) List(other *Term) List {
	if found := t.listedAs(other); found.Listed {
		return found
	}
	return other.listedAs(t)
}

func (t *Term) listedAs(class *Term) List {
	for _, lists := range [][]list{t.lists, t.senseBeside(class).lists} {
		for _, l := range lists {
			if class.names(l.subject) {
				return List{Listed: true, item: t.phrase, title: l.title}
			}
		}
	}
	return List{}
}

// Reason gives "Bijeljina is in the List of cities in Bosnia and Herzegovina".
func (r List) Reason() string {
	if !r.Listed {
		return ""
	}
	return r.item + " is in the " + r.title
}
