package corefud

import (
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"referent/annotation"
	"referent/internal/format"
)

// failer is what testing.TB and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// conllu expands rows of "ID FORM MISC" or "ID FORM UPOS HEAD DEPREL MISC".
func conllu(lines ...string) string {
	var file strings.Builder
	for _, line := range lines {
		switch c := strings.Fields(line); {
		case strings.HasPrefix(line, "#"):
		case len(c) == 3:
			line = strings.Join([]string{c[0], c[1], "_", "_", "_", "_", "_", "_", "_", c[2]}, "\t")
		case len(c) == 6:
			line = strings.Join([]string{c[0], c[1], "_", c[2], "_", "_", c[3], c[4], "_", c[5]}, "\t")
		}
		file.WriteString(line + "\n")
	}
	return file.String() + "\n"
}

const declared = "# global.Entity = eid-etype-head-other"

func readAll(file string) (items []format.Item, problems, warnings []string) {
	in := &format.Input{FS: fstest.MapFS{"in.conllu": {Data: []byte(file)}}}
	options := format.ReadOptions{Warn: func(p *format.Problem) { warnings = append(warnings, p.Error()) }}
	for item, err := range Format.Find(in, []string{"in.conllu"}, false)[0].Read(options) {
		if err != nil {
			problems = append(problems, err.Error())
		} else {
			items = append(items, item)
		}
	}
	return items, problems, warnings
}

func readClean(t failer, file string) []format.Item {
	t.Helper()
	items, problems, warnings := readAll(file)
	if len(problems)+len(warnings) > 0 {
		t.Fatalf("problems %q and warnings %q in\n%.3000s", problems, warnings, file)
	}
	for _, item := range items {
		if err := item.Document.Check(); err != nil {
			t.Fatalf("%s: %v", item.Document.Name, err)
		}
	}
	return items
}

// joined gathers the files of an export one after the other.
type joined struct{ strings.Builder }

func (j *joined) WriteFile(_ string, data []byte) error {
	_, err := j.Write(data)
	return err
}

func export(t failer, items ...format.Item) (string, []format.Loss) {
	t.Helper()
	var out joined
	var losses format.Losses
	err := Format.Write(&out, func(yield func(format.Item, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}, &losses)
	if err != nil {
		t.Fatalf("writing: %v", err)
	}
	return out.String(), losses.List
}

func withContents(t failer, doc *annotation.Document, contents annotation.Contents) format.Item {
	t.Helper()
	layer, err := annotation.NewLayer(len(doc.Text), contents)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return format.Item{Document: doc, Layer: layer}
}

// survives writes item, reads it back, and checks that the text and all the
// annotation that Losses does not name are the same. Mention ids are not kept,
// so each mention first gets its id as an attribute.
func survives(t failer, item format.Item) string {
	t.Helper()
	want := item.Layer.Contents()
	for i, m := range want.Mentions {
		want.Mentions[i].Attributes = annotation.Attributes{"was": string(m.ID)}
		maps.Copy(want.Mentions[i].Attributes, m.Attributes)
	}
	file, losses := export(t, withContents(t, item.Document, want))
	for _, loss := range losses {
		if loss.What == "relation left out" {
			want.Relations = want.Relations[loss.Count:]
		}
		for i, m := range want.Mentions {
			if strings.HasPrefix(loss.What, "white space trimmed") && slices.Contains(loss.Mentions, m.ID) {
				want.Mentions[i].Span = format.TrimSpan(item.Document.Text, m.Span)
			}
		}
	}
	back := readClean(t, file)[0]
	if string(back.Document.Text) != string(item.Document.Text) {
		t.Fatalf("the text %q came back as %q", string(item.Document.Text), string(back.Document.Text))
	}
	got := back.Layer.Contents()
	was := func(id annotation.MentionID) annotation.MentionID {
		return annotation.MentionID(back.Layer.Mention(id).Attributes["was"])
	}
	for i, m := range got.Mentions {
		got.Mentions[i].ID = was(m.ID)
		for _, reading := range m.Readings {
			for j, id := range reading.Antecedents {
				reading.Antecedents[j] = was(id)
			}
			for j, bridge := range reading.Bridges {
				reading.Bridges[j].Anchor = was(bridge.Anchor)
			}
		}
	}
	for i, m := range want.Mentions {
		if cmp.Equal(m.Readings, []annotation.Reading{{}}, cmpopts.EquateEmpty()) {
			want.Mentions[i].Readings = nil
		}
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(),
		cmpopts.SortSlices(func(a, b annotation.Mention) bool { return a.ID < b.ID }),
		cmpopts.SortSlices(func(a, b annotation.Entity) bool { return a.ID < b.ID })); diff != "" {
		t.Fatalf("the layer came back changed (-written +read):\n%s\n%.3000s", diff, file)
	}
	return file
}
