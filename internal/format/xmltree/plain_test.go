package xmltree

import (
	"fmt"
	"reflect"
	"testing"
	"unicode/utf8"
)

func FuzzTheShortcutChangesNothing(f *testing.F) {
	const seed = "<!-- a --><a b=\"1\" c='2'>\r\n  <d.e x:y=\"&amp;\"/>t]]&gt;¿<f\n g=\"é\"h=\"\" >é</f ><_/>\n</a>\n"
	for at := range len(seed) {
		for _, odd := range []string{"", "<", ">", `"`, "&", "1", " ", ":", "\x01", "\uffff", "]]>", ` b="1"`} {
			f.Add(seed[:at] + odd + seed[at+1:])
		}
	}
	f.Fuzz(func(t *testing.T, input string) {
		if !utf8.ValidString(input) {
			t.Skip("Parse refuses it before")
		}
		var quick, slow parser
		got := fmt.Sprint(quick.run(input, quick.takePlain), quick.line)
		want := fmt.Sprint(slow.run(input, func(string) (int, error) { return 0, nil }), slow.line)
		if got != want || !reflect.DeepEqual(quick.root, slow.root) {
			t.Fatalf("%q gives %s with the shortcut, and %s or another tree without", input, got, want)
		}
	})
}
