package search

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
)

func TestAMalformedQuerySaysWhereAndWhy(t *testing.T) {
	t.Parallel()
	// The place is between « and ».
	for marked, cause := range map[string]string{
		`北京 «"the bank»`:        "quotation mark is never closed",
		`«"a\»`:                 "quotation mark is never closed",
		`a «(»b or (c)`:         "bracket is never closed",
		`a «(»`:                 "bracket is never closed",
		`a«)» b`:                "closes none",
		`a «( )»`:               "empty",
		`«or» a`:                `write "or"`,
		`a and «OR» b`:          "joins two conditions",
		`(a «and»)`:             "a condition must follow",
		`a «not»`:               "a condition must follow",
		`a «-» b`:               "a minus stands right before",
		`a «name:»`:             "a value must follow “name:”",
		`«namr:»ada`:            "the closest is “name”",
		`«doc:»one`:             "the closest is “document”",
		`«gender:»female`:       "gender=value",
		`gender «=» female`:     "with no space",
		`name: «type:»PER`:      "not another field",
		`link:«maybe»`:          "confirmed, suggested, rejected or none",
		`level:(name or «nom»)`: "name, nominal or pronoun",
		`type:«PER~»`:           "must be exact",
		`a«*b»`:                 "only at the end",
		`a«~3»`:                 "~, ~1 or ~2",
		`a «?!»`:                "no word",
		`«""»`:                  "no word",
		`«near/0:»a`:            "from 1 to 100",
		`«near/101:»a`:          "from 1 to 100",
		`«name/2:»a`:            "only near and beside",

		strings.Repeat("a", 1000) + "«b»":           "at most 1000 characters",
		strings.Repeat("(", 13) + "«a»":             "at most 12 deep",
		strings.Repeat("-", 13) + "«a»":             "at most 12 deep",
		strings.Repeat("a ", 32) + "«b» c":          "at most 32 conditions",
		strings.Repeat("字", 64) + " «b»":            "at most 64 words",
		strings.Repeat("a~ ", 6) + "«b~»":           "at most 6 words with ~",
		"«" + strings.Repeat("a", 40) + "~" + "»":   "at most 40 characters",
		strings.Repeat("entity:a ", 16) + "«b» c d": "at most 32 conditions",
	} {
		query := annotation.Text(strings.NewReplacer("«", "", "»", "").Replace(marked))
		_, err := parse(string(query))
		mistake, ok := errors.AsType[*QueryError](err)
		if !ok {
			t.Errorf("%s gives %v", marked, err)
			continue
		}
		at := mistake.Place
		if got := string(query[:at.Start]) + "«" + query.Slice(at) + "»" + string(query[at.End:]); got != marked || !strings.Contains(mistake.Cause, cause) {
			t.Errorf("got %s: %s\nwant %s: %s", got, mistake.Cause, marked, cause)
		}
	}
}

var pieces = rapid.OneOf(rapid.StringN(0, 3, -1), rapid.SampledFrom([]string{
	" ", " ", " ", "(", ")", `"`, "”", `\`, "-", "*", "~", "=", ":", "/", "and", "or", "not", "flagged", "name:", "entity:", "near/2:", "link:", "ada", "北", "\xff",
}))

func drawText(t *rapid.T, label string) string {
	return strings.Join(rapid.SliceOfN(pieces, 0, 10).Draw(t, label), "")
}

func TestAnyTextIsAQueryOrHasAPlacedMistake(t *testing.T) {
	t.Parallel()
	annotationtest.Check(t, func(t *rapid.T) {
		for range 50 {
			query := drawText(t, "query")
			_, err := parse(query)
			if err == nil {
				if _, err := parse(Narrow(query, "type:PER")); err != nil {
					t.Fatalf("%q cannot be narrowed: %v", query, err)
				}
				continue
			}
			mistake, ok := errors.AsType[*QueryError](err)
			if !ok || mistake.Place.Start < 0 || mistake.Place.Len() < 1 || mistake.Place.End > len([]rune(query)) || strings.Contains(mistake.Cause, "%!") && !strings.Contains(query, "%") {
				t.Fatalf("%q gives %#v", query, err)
			}
		}
	})
}

func TestAnyValueIsReadAsItWasWritten(t *testing.T) {
	t.Parallel()
	annotationtest.Check(t, func(t *rapid.T) {
		for range 20 {
			name, value := strings.ToValidUTF8(drawText(t, "name"), "")+"a", strings.ToValidUTF8(drawText(t, "value"), "")
			for _, field := range []string{"document", name + "="} {
				c, err := parse(Condition(field, value))
				if err != nil || c.operator != test || c.field.name != field || c.pattern != (pattern{text: value}) {
					t.Fatalf("%s gives %+v, %v", Condition(field, value), c, err)
				}
			}
		}
	})
}
