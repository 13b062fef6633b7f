package language_test

import (
	"strings"
	"testing"

	"referent/internal/language"
)

func TestTagsAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string][2]string{
		"": {"", "en"}, "  EN_gb  ": {"en-GB", "en"}, "zh-hant": {"zh-Hant", "zh"}, "zho": {"zh", "zh"}, "cmn": {"cmn", "zh"},
		"chinese": {"zh", "zh"}, "Thai": {"th", "th"}, "deu": {"de", "de"},
	} {
		if tag, err := language.Parse(typed); err != nil || [2]string{tag, language.Primary(typed)} != want {
			t.Errorf("%q gave %q and %q, %v", typed, tag, language.Primary(typed), err)
		}
	}
	for _, typed := range []string{"Klingonese", "und", "x-own", "zz", `en"><b>`, "en-x" + strings.Repeat("-abc", 20)} {
		if tag, err := language.Parse(typed); err == nil {
			t.Errorf("%q passed as %q", typed, tag)
		}
	}
}

func TestTextInAnotherScript(t *testing.T) {
	const chinese, english = "苹果公司今天发布了iPhone和MacBook，库克说销量很好。", "Zhao Yuanren (赵元任) was a linguist from Tianjin."
	for _, c := range []struct{ tag, text, want string }{
		{"zh", chinese, ""}, {"zh-Hant", chinese, ""}, {"en", english, ""}, {"", english, ""}, {"en", "你好", ""},
		{"ja", "これはペンです。わたしはがくせいです。とうきょうにいます。", ""}, {"sr-Latn", english, ""}, {"elvish", chinese, ""},
		{"en", strings.Repeat("今天天气很好。", 5000), "its text is in the Chinese script, but its language is English"},
		{"zh", english, "its text is in the Latin script, but its language is Chinese"},
		{"", "Анна пришла домой. Она очень устала.", "its text is in the Cyrillic script, but it names no language and is taken for English"},
	} {
		got := ""
		if err := language.CheckScript(c.tag, []rune(c.text)); err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s, %.20s: got %q, want %q", c.tag, c.text, got, c.want)
		}
	}
}
