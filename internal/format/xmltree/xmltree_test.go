package xmltree_test

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/internal/annotationtest"
	"referent/internal/format"
	"referent/internal/format/xmltree"
)

func parse(data, encoding string) (*xmltree.Element, error) {
	return xmltree.Parse(&format.Input{}, "a.xml", []byte(data), encoding)
}

func TestWritingKeepsWhatWasRead(t *testing.T) {
	const file = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE x:a SYSTEM "/no/such.dtd">
<?style sheet?>
<x:a z="1" xmlns:x="urn:x" b="&quot;&#10;">
 <!-- note -->
 <b>one <i>&amp;</i> <i>two&#13;</i></b><c/>
</x:a>
`
	root, err := parse("\n"+strings.ReplaceAll(file, "\n", "\r\n"), "")
	if err != nil {
		t.Fatal(err)
	}
	if got := string(root.Bytes()); got != file {
		t.Errorf("wrote\n%s", got)
	}
	if b := root.Child("b"); b.Line != 7 || b.Text() != "one & two\r" {
		t.Errorf("<b> is at line %d with the text %q", b.Line, b.Text())
	}
	root.Unindent()
	want := ">\n  <!-- note -->\n  <b>one <i>&amp;</i> <i>two&#13;</i></b>\n  <c/>\n</x:a>\n"
	if got := string(root.Bytes()); !strings.HasSuffix(got, want) {
		t.Errorf("laid out as\n%s", got)
	}
}

func TestEncodings(t *testing.T) {
	for name, c := range map[string]struct{ data, given string }{
		"declared beats given": {"<?xml version='1.0' encoding='ISO-8859-1'?><a>\xe9</a>", "gbk"},
		"given":                {"<a>\xe9</a>", "latin1"},
		"mark beats declared":  {"\ufeff<?xml version='1.0' encoding='ISO-8859-1'?><a>é</a>", ""},
		"UTF-16":               {"\xff\xfe<\x00a\x00>\x00\xe9\x00<\x00/\x00a\x00>\x00", ""},
	} {
		if root, err := parse(c.data, c.given); root.Text() != "é" {
			t.Errorf("%s: read %q, %v", name, root.Text(), err)
		}
	}
}

func TestProblemsNameLineAndCause(t *testing.T) {
	for _, c := range []struct {
		data, cause string
		line        int
	}{
		{"", "no XML element", 1},
		{"<a>\n<b>\n</a>", "<b> of line 2 is closed by </a>", 3},
		{"<a>\n<b/>", "ends inside <a>", 2},
		{"\n<?xml version='1.0'?>\n<a>R&D</a>", "entity", 3},
		{"<a/>\n<b/>", "follows the end", 2},
		{"<a/>\n\nrest", "outside the root", 3},
		{"</a>", "closes nothing", 1},
		{"<a b='1' b='2'/>", "b twice", 1},
		{"<!DOCTYPE a [<!ENTITY e SYSTEM 'other.xml'>]>\n<a>&e;</a>", "&e;", 2},
		{"<a>\n\xe9</a>", "not UTF-8", 2},
		{strings.Repeat("<a>", xmltree.MaxDepth+1), "limit of 100", 1},
	} {
		_, err := parse(c.data, "")
		problem, ok := errors.AsType[*format.Problem](err)
		if !ok || problem.Line != c.line || !strings.Contains(problem.Cause, c.cause) {
			t.Errorf("%q gave %v, want line %d and %q", c.data, err, c.line, c.cause)
		}
	}
}

func TestAnyTextReadsBack(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("a <>&\"']\t\r\n\x00\x1b\uffff\u0085😀"))).Draw(t, "text")
		root, err := parse(string(xmltree.New("a", "b", text).Append(xmltree.Text(text)).Bytes()), "")
		if want := xmltree.Clean(text); err != nil || root.Text() != want || root.Attr("b") != want {
			t.Fatalf("read %q and %q, %v", root.Text(), root.Attr("b"), err)
		}
	})
}
