package apf_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/format"
)

// roundTrip checks that an export equals the files read, and returns its XML.
func roundTrip(t *testing.T, files folder, apfName string) string {
	t.Helper()
	item := files.read(t)
	out, losses := export(t, item)
	name := item.Document.Name
	same(t, []format.Loss{}, losses)
	same(t, files[name+".sgm"], out[name+".sgm"])
	same(t, tree(t, files[apfName]), tree(t, out[name+".apf.xml"]))
	return out[name+".apf.xml"]
}

func TestFixturesLoseNothing(t *testing.T) {
	mill := fixture(t, "mill")
	validate(t, 2005, roundTrip(t, mill, "mill.apf.xml"), roundTrip(t, withWideLineEnds(t, mill), "mill.apf.xml"))
	validate(t, 2004, roundTrip(t, fixture(t, "port"), "port.apf.xml"))
	roundTrip(t, mill.changed("mill.apf.xml",
		`TYPE="GPE"`, `x:sure="no" TYPE="TOWN"`, `TYPE="PRO">`, `TYPE="ZERO" GENDER="f"><x:why>a <b>c</b></x:why>`,
		"</document>", `<quote REFID="E1"/></document>`), "mill.apf.xml")
}

// outline lists what the elements with these names point to or cover.
func outline(t *testing.T, xml string, names ...string) (lines []string) {
	for parent := range tree(t, xml).Walk() {
		for e := range parent.Elements(names...) {
			lines = append(lines, strings.Join(strings.Fields(e.Attr("ROLE")+" "+e.Attr("REFID")+" "+e.Text()), " "))
		}
	}
	return lines
}

func names(t *testing.T, xml string) (lines []string) {
	for entity := range tree(t, xml).Child("document").Elements("entity") {
		for name := range entity.Child("entity_attributes").Elements() {
			lines = append(lines, entity.Attr("ID")+" "+name.Attr("NAME"))
		}
	}
	return lines
}

func TestReferencesFollowEdits(t *testing.T) {
	deleting := func(id annotation.MentionID) func(*annotation.Contents) {
		return func(c *annotation.Contents) {
			c.Mentions = slices.DeleteFunc(c.Mentions, func(m annotation.Mention) bool { return m.ID == id })
		}
	}
	for name, c := range map[string]struct {
		edit                               func(*annotation.Contents)
		arguments, mentions, names, losses string
	}{
		"merge": {
			edit:      func(c *annotation.Contents) { mention(c, "ada").Entity, mention(c, "she").Entity = "E4", "E4" },
			arguments: "Arg-2 E2|Arg-1 E4|Time-Starting T1|Buyer E4|Artifact E2|Price V1",
			mentions:  "Buyer ada Ada Quill|Buyer quill|Artifact reed Reed &amp; Sons|Price V1-1",
			names:     "E2 Reed and Sons|E4 Quill|E4 Ada Quill",
		},
		"split": {
			edit: func(c *annotation.Contents) {
				mention(c, "reed").Entity = "E5"
				c.Entities = append(c.Entities, annotation.Entity{ID: "E5", Type: "ORG", Subtype: "Media", Class: "SPC"})
			},
			arguments: "Arg-2 E2|Arg-1 E1|Time-Starting T1|Buyer E1|Buyer E4|Artifact E5|Price V1",
			mentions:  "Buyer ada Ada Quill|Buyer quill|Artifact reed Reed &amp; Sons|Price V1-1",
			names:     "E1 Ada Quill|E4 Quill|E5 Reed and Sons",
		},
		"resize": {
			edit: func(c *annotation.Contents) {
				m := mention(c, "ada")
				m.Span = annotation.Span{{Start: m.Span[0].Start, End: m.Span[0].Start + 3}}
				m.Head = m.Span
			},
			arguments: "Arg-2 E2|Arg-1 E1|Time-Starting T1|Buyer E1|Buyer E4|Artifact E2|Price V1",
			mentions:  "Buyer ada Ada|Buyer quill|Artifact reed Reed &amp; Sons|Price V1-1",
			names:     "E1 Ada|E2 Reed and Sons|E4 Quill",
		},
		"delete a mention": {
			edit:      deleting("reed"),
			arguments: "Arg-2 E2|Arg-1 E1|Time-Starting T1|Buyer E1|Buyer E4|Artifact E2|Price V1",
			mentions:  "Buyer ada Ada Quill|Buyer quill|Price V1-1",
			names:     "E1 Ada Quill|E4 Quill",
			losses:    "1 <event_mention_argument> left out, as what it points to is gone",
		},
		"delete an entity and a relation": {
			edit:      func(c *annotation.Contents) { deleting("quill")(c); c.Relations = nil },
			arguments: "Buyer E1|Artifact E2|Price V1",
			mentions:  "Buyer ada Ada Quill|Artifact reed Reed &amp; Sons|Price V1-1",
			names:     "E1 Ada Quill|E2 Reed and Sons",
			losses: "1 <event_argument> left out, as what it points to is gone|" +
				"1 <event_mention_argument> left out, as what it points to is gone",
		},
		"mark afresh": {
			edit:      func(c *annotation.Contents) { mention(c, "ada").ID, mention(c, "city").ID = "m1", "m2" },
			arguments: "Arg-2 E2|Arg-1 E1|Time-Starting T1|Buyer E1|Buyer E4|Artifact E2|Price V1",
			mentions:  "Buyer m1 Ada Quill|Buyer quill|Artifact reed Reed &amp; Sons|Price V1-1",
			names:     "E1 Ada Quill|E2 Reed and Sons|E3 北京|E4 Quill",
		},
	} {
		t.Run(name, func(t *testing.T) {
			item := edited(t, fixture(t, "mill").read(t), c.edit)
			out, losses := export(t, item)
			xml := out["mill.apf.xml"]
			same(t, c.arguments, strings.Join(outline(t, xml, "relation_argument", "event_argument"), "|"))
			same(t, c.mentions, strings.Join(outline(t, xml, "event_mention_argument"), "|"))
			same(t, c.names, strings.Join(names(t, xml), "|"))
			same(t, c.losses, strings.Join(described(losses), "|"))
			same(t, item.Layer.Contents(), out.read(t).Layer.Contents())
			validate(t, 2005, xml)
		})
	}
}

func TestEditsOf2004StayValid(t *testing.T) {
	item := edited(t, fixture(t, "port").read(t), func(c *annotation.Contents) {
		mention(c, "1-1").Entity = "new"
		c.Entities = append(c.Entities, annotation.Entity{
			ID: "new", Type: "PER", Subtype: "Individual", Class: "SPC",
			Identifiers: []annotation.Identifier{{Resource: annotation.OwnResource, ID: "k1"}},
		})
	})
	out, losses := export(t, item)
	same(t, []string{
		"1 entity SUBTYPE Individual kept only in a note for Referent",
		"1 entity link kept only in a note for Referent, as ACE 2004 has no external_link",
	}, described(losses))
	same(t, 2, strings.Count(out["port.apf.xml"], `ENTITYID="new"`))
	same(t, item.Layer.Contents(), out.read(t).Layer.Contents())
	validate(t, 2004, out["port.apf.xml"])
}

func TestLinksAreTheLayers(t *testing.T) {
	item := edited(t, fixture(t, "mill").read(t), func(c *annotation.Contents) {
		c.Entities[0].Identifiers = nil
		c.Entities[1].Identifiers = []annotation.Identifier{
			{Resource: "XDOC", ID: "a \"b\"\n<&>"}, {Resource: "E1", ID: "1"}, {Resource: "2 wiki/?>", ID: "😀"}, {Resource: "XDOC", ID: "\x01\uffff"},
		}
	})
	out, _ := export(t, item)
	same(t, 3, strings.Count(out["mill.apf.xml"], "<external_link "))
	same(t, item.Layer.Contents(), out.read(t).Layer.Contents())
	validate(t, 2005, out["mill.apf.xml"])
}

func foreign(t *testing.T, text string, contents annotation.Contents) format.Item {
	empty, _ := annotation.NewLayer(0, annotation.Contents{})
	item := format.Item{Document: &annotation.Document{Name: "d", Language: "en", Text: annotation.Text(text)}, Layer: empty}
	return edited(t, item, func(c *annotation.Contents) { *c = contents })
}

func TestOtherFormatsGetValidStandIns(t *testing.T) {
	item := foreign(t, "😀 a<b> &lt;\r\n\x1b R&D idea it", annotation.Contents{
		Entities: []annotation.Entity{{ID: "1", Type: "abstract"}, {ID: "_1", Type: "person"}},
		Mentions: []annotation.Mention{
			{ID: "1", Entity: "1", Span: annotation.Span{{Start: 15, End: 23}}, Level: annotation.Nominal},
			{ID: "m", Entity: "_1", Span: annotation.Span{{Start: 26, End: 26}}, Head: annotation.Span{{Start: 0, End: 1}, {Start: 2, End: 6}}},
		},
	})
	item.Document.Tokens = []annotation.Token{{Range: annotation.Range{Start: 15, End: 18}}, {Range: annotation.Range{Start: 19, End: 23}}}
	out, losses := export(t, item)
	same(t, `<DOC GENERATOR="Referent"><BODY><TEXT>😀 a&lt;b> &amp;lt;&#13;`+"\n&#27; R&D idea it</TEXT></BODY></DOC>", out["d.sgm"])
	same(t, []string{
		"1 entity id changed to a valid and unique XML id", "1 entity TYPE abstract written as VEH",
		"1 entity without SUBTYPE given Underspecified", "1 entity without CLASS given USP",
		"1 mention id changed to a valid and unique XML id", "1 mention without head given a likely one",
		"1 entity TYPE person written as PER", "1 entity without SUBTYPE given Indeterminate", "1 entity without CLASS given SPC",
		"1 mention without TYPE given NOM", "1 mention extent that is empty written as the character next to it",
		"1 mention head that is discontinuous written with its gaps filled",
	}, described(losses))
	validate(t, 2005, out["d.apf.xml"])

	back := out.read(t)
	same(t, item.Document.Text, back.Document.Text)
	same(t, "en", back.Document.Language)
	same(t, item.Layer.Contents(), back.Layer.Contents())

	// Other tools know neither the notes nor the escapes.
	plain := out.changed("d.sgm", ` GENERATOR="Referent"`, "").changed("d.apf.xml", "<?referent", "<?other").read(t)
	var seen []string
	for _, m := range plain.Layer.Mentions() {
		seen = append(seen, fmt.Sprint(m.Entity, "|", plain.Document.Text.Phrase(m.Span), "|", plain.Document.Text.Phrase(m.Head)))
	}
	same(t, []string{"_1_1|R&D idea|idea", "_1|t|😀 a&lt;b>"}, seen)

	retyped := out.changed("d.apf.xml", `TYPE="VEH"`, `TYPE="WEA"`).read(t)
	same(t, "WEA", retyped.Layer.Entity("1").Type)
}
