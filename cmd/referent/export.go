package main

import (
	"context"
	"fmt"

	"referent/internal/project"
)

type exportCommand struct {
	projectFlags
	To  formatFlag `required:"" placeholder:"FORMAT" help:"The format to write: ${formats}."`
	Out string     `required:"" placeholder:"DIR" help:"The folder to write in."`
}

func (c *exportCommand) Run(ctx context.Context, con *console) error {
	return c.withProject(ctx, func(service *project.Service, p project.Project) error {
		out, err := newOutput(c.Out)
		if err != nil {
			return err
		}
		defer out.discard()
		exported, err := service.Export(ctx, p.ID, c.To.format, out, con.progress("Exporting"))
		if err != nil {
			return err
		}
		if exported.Documents == 0 {
			return fmt.Errorf("the project %q has no documents", p.Name)
		}
		return finishExport(con, out, c.To.format, exported.Documents, exported.Losses)
	})
}
