package html

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/format"
)

func readPage(page, encoding string) (*annotation.Document, error) {
	in := &format.Input{FS: fstest.MapFS{"Page.HTM": {Data: []byte(page)}}}
	item, err := read(in, "Page.HTM", format.ReadOptions{Encoding: encoding})
	return item.Document, err
}

func slicesOf(doc *annotation.Document, ranges ...annotation.Range) (texts []string) {
	for _, r := range ranges {
		texts = append(texts, doc.Text.Slice(r))
	}
	return texts
}

func TestKeepsParagraphsAndEvidence(t *testing.T) {
	doc, err := readPage(`<!DOCTYPE html><HTML LANG="en-GB"><title> Ann
		Lee &amp; friends </title><style>p{}</style><script>var a = "<p>no</p>"</script>
		<h1>The <b>band</b></h1><!-- no --><p>Ann plays 🎷 <B>alto <i>sax</i></B>o&shy;phone<br>at
		<a href=" https://club.example/jazz ">the club</a>.<p hidden>no<p style="color:red; DISPLAY: none">no</p>
		One<br> <br>Two<a href="#top">!</a><a href="JavaScript:go()">!</a><a href="../home.html"><img alt="no"></a>
		<table><tr><td>Lee<td>11.36<tr><td>Roe<td>12</table><select><option>no</select><svg><title>no</title></svg>
		<pre>a
b

c</pre>`, "")
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"Ann Lee & friends", "The band", "Ann plays 🎷 alto saxophone\nat the club.", "One", "Two!!", "Lee 11.36", "Roe 12", "a\nb", "c"}
	if diff := cmp.Diff(want, slicesOf(doc, doc.Paragraphs...)); diff != "" || string(doc.Text) != strings.Join(want, "\n\n") {
		t.Errorf("%q\n%s", string(doc.Text), diff)
	}
	evidence := slices.Concat([]string{doc.Name, doc.Language}, slicesOf(doc, doc.Markup.Title), slicesOf(doc, doc.Markup.Bold...))
	for _, link := range doc.Markup.Links {
		evidence = append(evidence, doc.Text.Slice(link.Range)+" → "+link.Address)
	}
	want = []string{"Page", "en-GB", "Ann Lee & friends", "The band", "alto sax", "the club → https://club.example/jazz", " → ../home.html"}
	if diff := cmp.Diff(want, evidence); diff != "" {
		t.Error(diff)
	}
}

func TestEncodings(t *testing.T) {
	padding := "<!--" + strings.Repeat(" ", 2000) + "-->"
	for name, c := range map[string]struct{ page, flag string }{
		"UTF-8 after much ASCII":   {padding + "café", ""},
		"charset":                  {"<META CHARSET=latin1>caf\xe9", ""},
		"late http-equiv":          {padding + `<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">` + "caf\xe9", ""},
		"XML declaration":          {`<?xml version="1.0" encoding='iso-8859-1'?>` + "caf\xe9", ""},
		"flag":                     {"caf\xe9", "windows-1252"},
		"declaration before flag":  {"<meta charset=utf-8>café", "windows-1252"},
		"mark before declaration":  {"\ufeff<meta charset=latin1>café", ""},
		"UTF-16":                   {"\xff\xfec\x00a\x00f\x00\xe9\x00", ""},
		"UTF-16 declared in ASCII": {"<meta charset=utf-16>café", ""},
		"declaration in a comment": {"<!-- <meta charset=latin1> -->café", ""},
	} {
		if doc, err := readPage(c.page, c.flag); err != nil || string(doc.Text) != "café" {
			t.Errorf("%s: got %v, %v", name, doc, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	var fonts strings.Builder
	for i := range 400 {
		fmt.Fprintf(&fonts, "<font size=%d>", i)
	}
	for want, page := range map[string]string{
		"Page.HTM:2: the text is not UTF-8": "<p>\ncaf\xe9",
		"has no text":                       "<frameset><frame src=a.html></frameset>",
		"exceeds 512":                       strings.Repeat("<div>", 600),
		"limit of 20 MB":                    strings.Repeat("a", maxSize+1),
		"Page.HTM:2: too many tags":         "<p>" + fonts.String() + "\n" + strings.Repeat("<p>a", 20_000),
	} {
		if _, err := readPage(page, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSavedFolderBelongsToItsPage(t *testing.T) {
	units := find(nil, []string{"a.html", "a_files/deep/advert.html", "a_files/logo.png", "b_files/b.html", "c.txt"}, false)
	if len(units) != 2 || len(units[0].Companions) != 2 || units[1].Path != "b_files/b.html" {
		t.Errorf("got %+v", units)
	}
}

func TestAnyTagsGiveASoundDocumentThatCanBeWritten(t *testing.T) {
	pieces := strings.Fields(`<p> </p> <b> </b> <h2> </h2> <a/href=x> </a> <br> <table> <td> </table> <pre> <title> </title> word é &lt; &amp;`)
	rapid.Check(t, func(t *rapid.T) {
		page := "x" + strings.Join(rapid.SliceOf(rapid.SampledFrom(append(pieces, " ", "\r\n"))).Draw(t, "pieces"), "")
		doc, err := readPage(page, "")
		if err == nil {
			err = doc.Check()
		}
		if err != nil {
			t.Fatal(err)
		}
		if string(fileOf(doc)) != page {
			t.Fatal("the original was not written back")
		}
		doc.Source = annotation.Source{}
		again, err := readPage(string(fileOf(doc)), "")
		if err != nil || string(again.Text) != string(doc.Text) || !slices.Equal(again.Paragraphs, doc.Paragraphs) {
			t.Fatalf("%q came back as %v, %v", string(doc.Text), again, err)
		}
	})
}
