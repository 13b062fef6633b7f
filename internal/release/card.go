package release

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"time"

	"referent/annotation"
	"referent/internal/agreement"
	"referent/internal/format"
	"referent/internal/words"
)

// cardVersion is that of card.json.
const cardVersion = 1

// Card describes a release, for people and for programs.
type Card struct {
	Version int       `json:"version"`
	Name    string    `json:"name"`
	Project string    `json:"project"`
	Created time.Time `json:"created"`
	Notes   string    `json:"notes,omitempty"`
	Formats []string  `json:"formats"`
	Treatment
	Counts []Counts `json:"counts"`
	// Agreement is nil when no document has two finished layers.
	Agreement *Agreement `json:"agreement,omitempty"`

	Scheme *annotation.Scheme `json:"-"`
	Losses []Loss             `json:"-"`
}

// Counts are those of one part of one layer, before any format's losses.
type Counts struct {
	Layer     string   `json:"layer"`
	Part      string   `json:"part,omitempty"`
	Documents int      `json:"documents"`
	Tokens    int      `json:"tokens"`
	Mentions  int      `json:"mentions"`
	Entities  int      `json:"entities"`
	Ambiguous int      `json:"ambiguous"`
	Split     int      `json:"split"`
	Deixis    int      `json:"deixis"`
	Bridging  int      `json:"bridging"`
	Relations int      `json:"relations"`
	Names     []string `json:"names"`
}

// Agreement is that of the annotators of the released documents.
type Agreement struct {
	Annotators int `json:"annotators"`
	Documents  int `json:"documents"`
	// HeadStarts counts the documents in which annotators began from the same annotation.
	HeadStarts int               `json:"headStarts"`
	BlindLinks bool              `json:"blindLinks"`
	Figures    agreement.Figures `json:"figures"`
}

// Loss is something that a layer's files in one format lack. Its Format is empty
// when it holds for all.
type Loss struct {
	Layer, Format string
	format.Loss
}

//go:embed card.md.tmpl
var cardSource string

var markdownMarks = regexp.MustCompile("[\\\\`*_\\[\\]<>|#&]")

var cardTemplate = template.Must(template.New("").Funcs(template.FuncMap{
	"number": words.Number, "count": words.Count, "show": agreement.Show, "measures": agreement.ProjectMeasures,
	"text": func(text string) string {
		return markdownMarks.ReplaceAllString(strings.Join(strings.Fields(text), " "), `\$0`)
	},
	"list": func(values []string) string { return strings.Join(values, ", ") },
}).Parse(cardSource))

// LossKinds sums the losses over documents, the commonest first.
func (c Card) LossKinds() (kinds []Loss) {
	position := map[[3]string]int{}
	for _, loss := range c.Losses {
		key := [3]string{loss.Layer, loss.Format, loss.What}
		if _, seen := position[key]; !seen {
			position[key], kinds = len(kinds), append(kinds, Loss{loss.Layer, loss.Format, format.Loss{What: loss.What}})
		}
		kinds[position[key]].Count += loss.Count
	}
	slices.SortStableFunc(kinds, func(a, b Loss) int { return b.Count - a.Count })
	return kinds
}

// Warnings name what no format of the release has, which its maker may not have meant.
func (c Card) Warnings() (warnings []string) {
	for _, kind := range c.LossKinds() {
		if kind.Format == "" {
			warnings = append(warnings, fmt.Sprintf("%s: %s × %s", kind.Layer, words.Number(kind.Count), kind.What))
		}
	}
	return warnings
}

func (c Card) files() ([]annotation.File, error) {
	var readme, losses bytes.Buffer
	rows := [][]string{{"layer", "format", "document", "what", "count", "mentions"}}
	for _, loss := range c.Losses {
		rows = append(rows, []string{
			words.Cell(loss.Layer), loss.Format, words.Cell(loss.Document), words.Cell(loss.What), strconv.Itoa(loss.Count),
			words.Cell(strings.Trim(fmt.Sprint(loss.Mentions), "[]")),
		})
	}
	card, cardErr := json.MarshalIndent(c, "", "  ")
	scheme, schemeErr := json.MarshalIndent(c.Scheme, "", "  ")
	err := cmp.Or(cardErr, schemeErr, cardTemplate.Execute(&readme, c), csv.NewWriter(&losses).WriteAll(rows))
	files := []annotation.File{
		{Name: "README.md", Data: readme.Bytes()}, {Name: "card.json", Data: card},
		{Name: "scheme.json", Data: scheme}, {Name: "losses.csv", Data: losses.Bytes()},
	}
	if c.Scheme.Guidelines != "" {
		files = append(files, annotation.File{Name: "guidelines.md", Data: []byte(c.Scheme.Guidelines)})
	}
	return files, err
}
