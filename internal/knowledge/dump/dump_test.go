package dump

import (
	"bufio"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/internal/knowledge/bulk"
)

var german = &Site{Language: "de", namespaces: map[string]Namespace{"kategorie": Category, "datei": Other}}

func TestLinks(t *testing.T) {
	for text, want := range map[string][]string{
		"[[Bill Clinton|Clinton]] and [[bill_Clinton]]":                  {"Bill Clinton|Clinton", "Bill Clinton|bill Clinton"},
		"[[America]]n, [[ AT&amp;T | ''Ma  Bell'' ]]":                    {"America|American", "AT&T|Ma Bell"},
		"[[Datei:x.png|thumb|A [[Hund|Köter]] barks]] [[File:y.png]]":    {"Hund|Köter"},
		"[[kategorie: ärzte|Sort key]] [[Category:B]] [[:Kategorie:C]]":  {"category Ärzte|", "category B|"},
		"[[fr:Chien]] [[:wikt:dog|dog]] [[Star Trek: Voyager]]":          {"Star Trek: Voyager|Star Trek: Voyager"},
		"[[Hund#Name|its name]] [[#Top]] [[{{PAGENAME}}]] [[A|{{b|c}}]]": {"A|"},
		"<!-- [[A]] --> <nowiki>[[B]]</nowiki> ]] [[ [[C]] <!-- [[":      {"C|C"},
		"[[თბილისი]] [[北京|首都]]是":                                         {"თბილისი|თბილისი", "北京|首都"},
	} {
		var got []string
		for link := range german.Links(withoutHidden(text)) {
			got = append(got, map[Namespace]string{Category: "category "}[link.Namespace]+link.Target+"|"+link.Shown)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestProseIsWhatAReaderSees(t *testing.T) {
	page := Page{Site: german, Text: "{{Box|a={{b|[[C]]}}}}'''Dogs'''<ref name=a>A [[book]]</ref> such as [[poodle]]s<ref name=a/> &amp; " +
		"[[Pug (dog)|pugs]][[Datei:x.png|A [[pug]]]] <b>bark</b>.\n{|\n| cell\n|}[[Kategorie:Dogs]]"}
	if got, want := page.Prose(), "Dogs such as poodles & pugs bark.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnyMarkupGivesTitlesThatCanBeKeys(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"[[", "]]", "[", "]", "{", "}", "|", ":", "<", ">", "<ref>", "</ref>", "<!--", "-->", "a", "É", " ", "\t", "\n", "&#0;", "&#9;", "_"})
	rapid.Check(t, func(r *rapid.T) {
		page := Page{Site: german, Text: withoutHidden("[[" + strings.Join(rapid.SliceOf(pieces).Draw(r, "text"), "") + "]]")}
		for link := range page.Links(page.Text) {
			if link.Target != page.Title(link.Target) || strings.ContainsAny(link.Target+link.Shown, "\x00\t\n") {
				r.Errorf("got %+v", link)
			}
		}
		if prose := page.Prose(); len(prose) > len(page.Text) {
			r.Errorf("the prose %q is longer than its markup", prose)
		}
	})
}

func read(xml string) (pages []string, err error) {
	err = Read(bulk.Source{Name: "d.xml", Reader: bufio.NewReader(strings.NewReader(xml))}, func(p *Page) error {
		pages = append(pages, fmt.Sprint(p.Namespace, " ", p.Name, ">", p.Target, ":", p.Text))
		return nil
	})
	return pages, err
}

const head = `<mediawiki xml:lang="de"><siteinfo><namespaces><namespace key="0"/><namespace key="2">Benutzer</namespace>
<namespace key="14">Kategorie</namespace></namespaces></siteinfo>
<page><title>Hund</title><revision><text>old</text></revision><revision><text>new</text><content><text>slot</text></content></revision></page>
`

func TestPagesGoByTheDumpsOwnNamespaces(t *testing.T) {
	got, err := read(head + `<page><title>Kategorie:Hunde</title><revision><text/></revision></page>
<page><title>Benutzer:Hund</title><revision><text>mine</text></revision></page>
<page><title>Köter</title><redirect title="Hund"/><revision><text>#WEITERLEITUNG [[hund#Namen]]</text></revision></page>
<page><title>Dog</title><revision><text>#redirect:[[Hund]]</text></revision></page>
<page><title>Hilfe</title><redirect title="Benutzer:Hund"/></page>
<page><title>Folge</title><revision><text>#Erst [[Hund]]</text></revision></page></mediawiki>`)
	want := []string{"0 Hund>:new", "1 Hunde>:", "0 Köter>Hund#Namen:", "0 Dog>Hund:", "0 Hilfe>:", "0 Folge>:#Erst [[Hund]]"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q: %v", got, want, err)
	}
}

func TestABadDumpSaysWhereAndWhy(t *testing.T) {
	for xml, want := range map[string]string{
		head + "<page><title>Kat":              fmt.Sprintf(`d.xml:4: the dump is cut short, after %d B of XML and 1 page, the last of them "Hund"`, len(head)+16),
		head:                                   "d.xml:4: the dump is cut short",
		"<mediawiki>":                          "d.xml:1: the dump is cut short, before its first page",
		head + "<page></title>":                "d.xml:4: the XML is broken: element <page> closed by </title>",
		head + "<page><title>K\xf6ter</title>": "d.xml:4: the XML is broken: invalid UTF-8",
		head + strings.Repeat("<a>", 99):       "d.xml:4: elements nest more than 16 deep",
		"<html></html>":                        "d.xml: it is not a MediaWiki XML dump",
		"":                                     "d.xml: it is not a MediaWiki XML dump",
		head + "<page><text>" + strings.Repeat("a", MaxText+1): "d.xml:4: a page can have at most 16 MB",
	} {
		if _, err := read(xml); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
