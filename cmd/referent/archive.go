package main

import (
	"context"
	"io"
	"os"
	"strings"

	"referent/internal/project"
	"referent/internal/words"
)

type archiveCommand struct {
	Write archiveWriteCommand `cmd:"" help:"Write a whole project, history included, as one zip."`
	Read  archiveReadCommand  `cmd:"" help:"Add the project of such a zip."`
}

type archiveWriteCommand struct {
	projectFlags
	Out string `required:"" placeholder:"FILE" help:"The zip to write."`
}

func (c *archiveWriteCommand) Run(ctx context.Context, con *console) error {
	return c.withProject(ctx, func(service *project.Service, p project.Project) error {
		if err := writeWhole(c.Out, func(to io.Writer) error { return service.WriteArchive(ctx, p.ID, to) }); err != nil {
			return err
		}
		return con.result("Wrote the project %q to %s", p.Name, c.Out)
	})
}

type archiveReadCommand struct {
	File string `arg:"" help:"The archive."`
	dataFlags
	Project    string `placeholder:"NAME" help:"Another name for the project."`
	SamePeople bool   `help:"Take accounts here for the archive's accounts of the same names, instead of making new ones."`
}

func (c *archiveReadCommand) Run(ctx context.Context, con *console) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // It was only read.
	return c.withExisting(ctx, func(service *project.Service) error {
		arrived, err := service.ReadArchive(ctx, project.Operator, c.File, file, project.Arrival{Name: c.Project, SamePeople: c.SamePeople})
		if err != nil {
			return err
		}
		if len(arrived.Accounts) > 0 {
			con.note("New accounts, for which \"referent user link\" makes sign-in links: %s", strings.Join(arrived.Accounts, ", "))
		}
		return con.result("Added the project %q with %s", arrived.Project.Name, words.Count(arrived.Documents, "document"))
	})
}
