package main

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"referent/internal/knowledge/shelf"
	"referent/internal/project"
	"referent/internal/words"
)

// stockFlags belong to the commands that ask the sources.
type stockFlags struct {
	Project string `placeholder:"NAME" help:"Include this project's own pattern counts."`
	JSON    bool   `help:"Print JSON."`
	dataFlags
}

func (f stockFlags) stock(ctx context.Context) (stock shelf.Stock, err error) {
	if f.Project == "" {
		return shelf.New(f.Data).Stock(), nil
	}
	err = projectFlags{f.dataFlags, f.Project}.withProject(ctx, func(service *project.Service, p project.Project) error {
		stock, err = service.Stock(ctx, p.ID)
		return err
	})
	return stock, err
}

type knowledgeShowCommand struct{ stockFlags }

func (c *knowledgeShowCommand) Run(ctx context.Context, con *console) error {
	stock, err := c.stock(ctx)
	if err != nil {
		return err
	}
	sources := stock.Status()
	if c.Project != "" {
		sources = append(sources, stock.OwnStatus())
	}
	if c.JSON {
		err = con.resultJSON(map[string]any{"sources": sources})
	} else {
		err = con.result("%s", statusText(sources))
	}
	if err != nil {
		return err
	}
	return stock.Err()
}

var makers = map[shelf.ID]string{
	shelf.WikipediaID: "build DUMP", shelf.PatternsID: "count PATH", shelf.OwnID: "count --project NAME",
}

func statusText(sources []shelf.SourceStatus) string {
	var lines []string
	for _, s := range sources {
		if !s.Present {
			lines = append(lines, s.Name+": absent", "  To make it, run: referent knowledge "+makers[s.ID])
			continue
		}
		lines = append(lines, fmt.Sprintf("%s: present (%s)", s.Name, s.Language), "  "+words.Sentence(s.Holds))
		if len(s.Files) > 0 {
			lines = append(lines, fmt.Sprintf("  Made on %s from %s.", s.Made.Format(time.DateOnly), s.Origin()))
		}
		for _, note := range s.Notes {
			lines = append(lines, "  "+note)
		}
	}
	return strings.Join(lines, "\n")
}

type knowledgeCompareCommand struct {
	First  string `arg:"" help:"A name, such as FCC, or a noun, such as agency."`
	Second string `arg:"" help:"Another."`
	stockFlags
}

// Validate makes an overlong phrase a wrong use.
func (c *knowledgeCompareCommand) Validate() error { return shelf.CheckPhrases(c.First, c.Second) }

func (c *knowledgeCompareCommand) Run(ctx context.Context, con *console) error {
	stock, err := c.stock(ctx)
	if err != nil {
		return err
	}
	sources := stock.Compare(c.First, c.Second)
	if err := stock.Err(); err != nil {
		return err
	}
	if c.JSON {
		return con.resultJSON(map[string]any{"sources": sources})
	}
	return con.result("%s", answersText(sources))
}

func answersText(sources []shelf.SourceAnswers) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, s := range sources {
		// Writing to memory does not fail.
		_, _ = fmt.Fprintln(table, strings.TrimSpace(s.Title()+": "+s.Remark()))
		for _, a := range s.Answers {
			_, _ = fmt.Fprintf(table, "  %s\t%s\t%s\n", a.Feature, a.Value(), a.Reason)
		}
	}
	_ = table.Flush()
	var lines []string
	for line := range strings.Lines(text.String()) {
		lines = append(lines, strings.TrimRight(line, " \n"))
	}
	return strings.Join(lines, "\n")
}
