package apf_test

import (
	"fmt"
	"regexp"
	"testing"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/apf"
	"referent/internal/format/catalog"
	kit "referent/internal/format/formattest"
)

// withIDs makes a document for each list of entity IDs.
func withIDs(documents ...[]string) kit.Files {
	files := kit.Files{}
	for i, ids := range documents {
		name, entities := fmt.Sprint("d", i+1), ""
		for at, id := range ids {
			span := fmt.Sprintf(`<charseq START="%d" END="%[1]d">x</charseq>`, 2*at)
			entities += fmt.Sprintf(`<entity ID="%s" TYPE="PER" SUBTYPE="Individual" CLASS="SPC"><entity_mention ID="m%d" TYPE="NAM">`+
				`<extent>%s</extent><head>%[3]s</head></entity_mention></entity>`, id, at, span)
		}
		files[name+".sgm"] = "x x x"
		files[name+".apf.xml"] = `<source_file URI="` + name + `.sgm" TYPE="text"><document DOCID="` + name + `">` + entities + `</document></source_file>`
	}
	return files
}

func identifiers(items []format.Item) (all []string) {
	for _, item := range items {
		for _, e := range item.Layer.Entities() {
			for _, identifier := range e.Identifiers {
				all = append(all, fmt.Sprint(item.Document.Name, " ", e.ID, " ", identifier.Resource, ":", identifier.ID))
			}
		}
	}
	return all
}

func TestIDsThatHoldForACorpus(t *testing.T) {
	named, counted := withIDs([]string{"d1-E1", "d1-E2"}, []string{"d1-E2"}), withIDs([]string{"E1"}, []string{"E1"})
	copies := withIDs([]string{"d1-E1"})
	copies["b/d1.sgm"], copies["b/d1.apf.xml"] = copies["d1.sgm"], copies["d1.apf.xml"]
	for _, c := range []struct {
		files  kit.Files
		chosen string
		want   []string
	}{
		{named, "", []string{"d1 d1-E2 ACE-corpus:d1-E2", "d2 d1-E2 ACE-corpus:d1-E2"}},
		{named, "document", nil},
		{named, "corpus", []string{"d1 d1-E1 ACE-corpus:d1-E1", "d1 d1-E2 ACE-corpus:d1-E2", "d2 d1-E2 ACE-corpus:d1-E2"}},
		{counted, "", nil},
		{counted, "shared", []string{"d1 E1 ACE-corpus:E1", "d2 E1 ACE-corpus:E1"}},
		{copies, "", nil},
	} {
		var options catalog.Options
		if c.chosen != "" {
			options.Choices = map[string]string{"apf.ids": c.chosen}
		}
		same(t, c.want, identifiers(kit.Import(t, c.files, options).Items))
	}
	same(t, 3, len(kit.Import(t, counted, catalog.Options{}).Choices[0].Options))
}

func TestCorpusIDsFollowTheLinks(t *testing.T) {
	items := kit.Read(t, withIDs([]string{"G7"}, []string{"G7", "d2-E2"}))
	said := func(file string) []string {
		return regexp.MustCompile(`entity ID="[^"]*"|EID="[^"]*"`).FindAllString(file, -1)
	}
	files, losses := kit.Write(t, apf.Format, items...)
	same(t, []string{`entity ID="G7"`, `entity ID="d2-E2"`}, said(files["d2.apf.xml"]))
	same(t, 0, len(losses))

	relinked := kit.Edited(t, items[1], func(c *annotation.Contents) {
		c.Entities[0].Identifiers, c.Entities[1].Identifiers = nil, c.Entities[0].Identifiers
	})
	files, _ = kit.Write(t, apf.Format, items[0], relinked)
	same(t, []string{`entity ID="d2-G7"`, `entity ID="G7"`}, said(files["d2.apf.xml"]))
	same(t, []string{"d1 G7 ACE-corpus:G7", "d2 d2-E2 ACE-corpus:G7"}, identifiers(kit.Read(t, files)))
	validate(t, 2005, files["d2.apf.xml"])

	foreign := kit.Read(t, kit.Files{"a.txt": "x x", "a.ann": "T1\tPER 0 1\tx\nT2\tPER 2 3\tx\n" +
		"N1\tReference T1 ACE-corpus:G7\tx\nN2\tReference T2 ACE-corpus:G7\tx"})
	foreign[0] = kit.Edited(t, foreign[0], func(c *annotation.Contents) {
		c.Entities = append(c.Entities[:1], annotation.Entity{ID: "e2", Identifiers: c.Entities[0].Identifiers})
		c.Mentions[1].Entity, c.Mentions[1].Readings = "e2", nil
	})
	files, _ = kit.Write(t, apf.Format, foreign...)
	same(t, []string{`entity ID="G7"`, `EID="G7"`, `entity ID="e2"`, `EID="G7"`}, said(files["a.apf.xml"]))
	validate(t, 2005, files["a.apf.xml"])
}

func BenchmarkFormat(b *testing.B) { kit.Benchmark(b, apf.Format) }
