package alias

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/internal/annotationtest"
)

func TestRelatedNamesAreToldApartAndMeet(t *testing.T) {
	for _, c := range []struct {
		a, b   string
		people bool
		want   Relation
	}{
		{"U.S.", "US", false, Respelt},
		{"Aeroméxico", "AEROMEXICO", false, Respelt},
		{"St. Petersburg", "Saint Petersburg", false, Respelt},
		{"Acme Corp.", "the Acme Company", false, SameWords},
		{"State Department", "Department of State", false, SameWords},
		{"former President Bill Clinton", "Clinton, Bill", true, SameWords},
		{"Bill Clinton", "William Jefferson Clinton", true, FullerName},
		{"J. Smith", "John Smith", true, FullerName},
		{"President Clinton", "Bill Clinton", true, Ending},
		{"Hillary Clinton", "Bill Clinton", true, OtherForename},
		{"FCC", "Federal Communications Commission", false, Acronym},
		{"DoD", "Department of Defense", false, Acronym},
		{"US Navy", "United States Navy", false, Acronym},
		{"OSCE", "Organization for Security and Cooperation", false, Abbreviation},
		{"Fla.", "Florida", false, Abbreviation},
		{"Stanford", "Stanford University", false, Classified},
		{"General Motors", "Motors", false, Ending},
		{"Gadhafi", "Gaddafi", true, Spelling},
		{"Russia", "Russians", false, Derived},
		{"Marilyn", "Marilyn Monroe", true, Beginning},
		{"Bank of Norway", "Bank of Japan", false, SharedWord},
		{"Ohio", "Texas", false, Unrelated},
		{"北京 大学", "北京大学", false, Respelt},
		{"北大", "北京大学", false, Abbreviation},
		{"中科院", "中国科学院", false, Abbreviation},
		{"北京", "北京市", false, Classified},
		{"克林顿", "比尔·克林顿", true, Ending},
		{"恩来", "周恩来", true, Ending},
		{"王小明", "王大力", true, OtherForename},
		{"王明", "王小明", true, OtherForename},
		{"上海", "北京", false, Unrelated},
	} {
		m := Relate(Parse(c.a, c.people), Parse(c.b, c.people))
		if m.Relation != c.want {
			t.Errorf("%s and %s: %v, want %v", c.a, c.b, m.Relation, c.want)
		}
		meet := m.Short.Core == m.Long.Core || slices.Contains(m.Long.Shortenings(), m.Short.Core) ||
			slices.ContainsFunc(m.Short.Pieces(), func(piece string) bool { return slices.Contains(m.Long.Pieces(), piece) })
		if c.want < OtherForename && !meet {
			t.Errorf("%s and %s have no key in common", c.a, c.b)
		}
	}
}

func TestTitlesAndQualifiers(t *testing.T) {
	for name, want := range map[string]bool{"Prime Minister": true, "King of Spain": true, "Stephen King": false, "Dr Who": false} {
		if Parse(name, true).IsTitle() != want {
			t.Errorf("%s is a title: want %v", name, want)
		}
	}
	if !Relate(Parse("York", false), Parse("New York", false)).Qualified() || Relate(Parse("New York", false), Parse("New York City", false)).Qualified() {
		t.Error("only a qualifier that one name lacks should count")
	}
}

func TestAnyTwoTextsRelateTheSameBothWays(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"", " ", ".", ",", "'s", "the", "of", "Mr", "Inc", "US", "Lee", "Leeds", "北", "京", "é", "\u0301", "7", "-"})
	annotationtest.Check(t, func(t *rapid.T) {
		draw := func() *Name {
			text := strings.Join(rapid.SliceOfN(pieces, 0, 20).Draw(t, "pieces"), rapid.SampledFrom([]string{"", " "}).Draw(t, "gap"))
			return Parse(text, rapid.Bool().Draw(t, "person"))
		}
		a, b := draw(), draw()
		if x, y := Relate(a, b).Relation, Relate(b, a).Relation; x != y || len(a.Pieces()) == 0 || slices.Contains(a.Shortenings(), a.Core) {
			t.Fatalf("%q and %q: %v and %v", a.Text, b.Text, x, y)
		}
	})
}
