package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"referent/internal/people"
	"referent/internal/words"
)

type peopleCommand struct {
	Path       string           `arg:"" help:"A folder or zip of text or HTML pages."`
	Name       nameFlag         `required:"" placeholder:"NAME" help:"The name that the pages share."`
	Method     peopleMethodFlag `default:"context" placeholder:"M" help:"How to sort them: ${peopleMethods} (default: ${default})."`
	Model      string           `placeholder:"FILE" help:"A model from train --recipe people. The learned methods need one."`
	Strictness int              `placeholder:"N" help:"From -8 for fewer groups to 8 for more, with the method context."`
	JSON       bool             `help:"Print JSON."`
	readFlags
}

type nameFlag struct{ name people.Name }

func (f *nameFlag) UnmarshalText(text []byte) (err error) {
	f.name, err = people.ParseName(string(text))
	return err
}

type peopleMethodFlag struct{ method people.Method }

func (f *peopleMethodFlag) UnmarshalText(name []byte) (err error) {
	f.method, err = people.MethodNamed(string(name))
	return err
}

// Validate is called by the parser.
func (c *peopleCommand) Validate() error {
	if c.Method.method.NeedsTraining && c.Model == "" {
		return fmt.Errorf("the method %s needs --model; make one from labelled pages with train --recipe people", c.Method.method.Name)
	}
	if c.Strictness != 0 && c.Method.method.Name != people.Methods[0].Name || max(c.Strictness, -c.Strictness) > people.MaxStrictness {
		return fmt.Errorf("--strictness goes from -%d to %[1]d, and only with the method %s", people.MaxStrictness, people.Methods[0].Name)
	}
	return nil
}

type sortedPages struct {
	Name   string `json:"name"`
	Method string `json:"method"`
	// Clusters and Words have one list for each group.
	Clusters [][]string `json:"clusters"`
	Words    [][]string `json:"words"`
}

func (c *peopleCommand) Run(ctx context.Context, con *console) error {
	model, err := c.model()
	if err != nil {
		return err
	}
	c.asPages = true
	in, question := c.input(con, c.Path), people.Question{Name: c.Name.name, Strictness: c.Strictness}
	files, err := c.readPages(ctx, in, &question)
	if err != nil {
		return err
	}
	groups, err := model.Sort(ctx, question, c.Method.method)
	if err != nil {
		return err
	}
	result := sortedPages{Name: question.Name.String(), Method: c.Method.method.Name}
	for _, group := range groups {
		var members []string
		for _, page := range group.Pages {
			members = append(members, files[page])
		}
		result.Clusters, result.Words = append(result.Clusters, members), append(result.Words, group.Words)
	}
	if c.JSON {
		err = con.resultJSON(result)
	} else {
		err = con.result("%s", result.text(len(files)))
	}
	return errors.Join(err, incomplete(in.faults()))
}

func (c *peopleCommand) model() (*people.Model, error) {
	if c.Model == "" {
		return people.Builtin(), nil
	}
	file, err := os.Open(c.Model)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // Nothing was written to it.
	model, err := people.Load(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Model, err)
	}
	return model, nil
}

// readPages fills the question, and returns what to call each page.
func (c *peopleCommand) readPages(ctx context.Context, in *input, question *people.Question) (files []string, err error) {
	var documents []string
	inFile, named := map[string]int{}, 0
	for item, err := range in.read(ctx, "Reading") {
		if err != nil {
			return nil, err
		}
		page, file := people.PageOf(item.Document), c.within(in.file)
		if question.Pages = append(question.Pages, page); len(question.Pages) > people.MaxPages {
			return nil, fmt.Errorf("%s holds more than the limit of %s", c.Path, words.Count(people.MaxPages, "page"))
		}
		if question.Name.IsIn(page) {
			named++
		}
		files, documents = append(files, file), append(documents, item.Document.Name)
		inFile[file]++
	}
	if named < len(files) {
		in.con.warn(fmt.Sprintf("%q is not found whole in %s of %s; they are sorted by what else they say",
			question.Name, words.Number(len(files)-named), words.Count(len(files), "page")))
	}
	for i, file := range files {
		if inFile[file] > 1 {
			files[i] += "#" + documents[i]
		}
	}
	return files, nil
}

// within returns a file's path from the folder or zip on.
func (c *peopleCommand) within(file string) string {
	if relative, err := filepath.Rel(c.Path, file); err == nil && relative != "." {
		return filepath.ToSlash(relative)
	}
	return filepath.Base(file)
}

func (s sortedPages) text(pages int) string {
	text := fmt.Appendf(nil, "%s: %s in %s", s.Name, words.Count(len(s.Clusters), "group"), words.Count(pages, "page"))
	for i, files := range s.Clusters {
		heading := strings.TrimSuffix(words.Count(len(files), "page")+": "+strings.Join(s.Words[i], ", "), ": ")
		text = fmt.Appendf(text, "\n\n%d. %s\n   %s", i+1, heading, strings.Join(files, "\n   "))
	}
	return string(text)
}
