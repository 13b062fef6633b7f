package people

import "referent/annotation"

// Page is all that the methods see of a document: no name of a file, and no address.
type Page struct {
	// Text follows Title, and does not repeat it.
	Title, Text string
	Bold        []string
	Links       []Link
}

// Link is a link from a page.
type Link struct{ Address, Text string }

// PageOf takes a document's text and markup.
func PageOf(doc *annotation.Document) Page {
	if doc.Markup == nil {
		return Page{Text: string(doc.Text)}
	}
	page := Page{Title: doc.Text.Slice(doc.Markup.Title), Text: string(doc.Text[doc.Markup.Title.End:])}
	for _, bold := range doc.Markup.Bold {
		page.Bold = append(page.Bold, doc.Text.Slice(bold))
	}
	for _, link := range doc.Markup.Links {
		page.Links = append(page.Links, Link{link.Address, doc.Text.Slice(link.Range)})
	}
	return page
}

func (p Page) words() []word { return split(p.Title + "\n\n" + p.Text) }
