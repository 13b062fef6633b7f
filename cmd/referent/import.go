package main

import (
	"cmp"
	"context"
	"errors"

	"referent/internal/format/catalog"
	"referent/internal/project"
)

type importCommand struct {
	Paths []string `arg:"" name:"path" help:"Files, folders or zips."`
	projectFlags
	readFlags
	As        project.ImportAs `enum:"documents,annotators,suggestions" default:"documents" help:"What the files are: documents, annotators' work (a folder or zip for each), or a program's suggestions."`
	Annotator string           `placeholder:"NAME" help:"With --as annotators: whose work all the files are."`
	JSON      bool             `help:"Print the counts as JSON."`
}

func (c *importCommand) how() project.Importing {
	return project.Importing{As: c.As, Annotator: c.Annotator}
}

func (c *importCommand) Validate() error { return c.how().Check() }

func (c *importCommand) Run(ctx context.Context, con *console) error {
	c.asResponse = c.As == project.AsSuggestions
	batch, err := c.open(c.Paths)
	if err != nil {
		return err
	}
	defer func() { _ = batch.Close() }() // Nothing was written to it.
	imported, err := c.store(ctx, batch, con.progress("Importing"))
	c.noteChoices(con, batch.Choices())
	con.warn(imported.Warnings...)
	con.fault(imported.Errors...)
	if err != nil {
		return err
	}
	if c.JSON {
		err = con.resultJSON(imported)
	} else {
		err = con.result("%s", imported.Summary())
	}
	if imported.Documents+imported.Skipped == 0 {
		return nothingIn(c.Paths)
	}
	return cmp.Or(err, incomplete(len(imported.Errors)))
}

func (c *importCommand) store(ctx context.Context, batch *catalog.Batch, progress project.Progress) (project.Imported, error) {
	imported := project.Imported{Tally: *catalog.NewTally()}
	if batch.Len() == 0 {
		// A mistyped path must not leave a data folder and an empty project behind.
		for result := range batch.Read() {
			imported.Add(result)
		}
		return imported, nil
	}
	err := c.withService(ctx, func(service *project.Service) error {
		_, lookupErr := service.ProjectNamed(ctx, c.Project)
		p, err := service.EnsureProject(ctx, c.Project)
		if err == nil && errors.Is(lookupErr, project.ErrNotFound) {
			err = service.SetLanguage(ctx, p.ID, c.Lang.tag)
		}
		if err == nil {
			imported, err = service.Import(ctx, p.ID, batch, c.how(), progress)
		}
		return err
	})
	return imported, err
}
