package main

import (
	"context"
	"fmt"

	"referent/internal/project"
	"referent/internal/words"
)

type backupCommand struct {
	dataFlags
	Out string `placeholder:"FILE" help:"The file to write (default: a new one in the data folder's backups)."`
}

func (c *backupCommand) Run(ctx context.Context, con *console) error {
	return c.withExisting(ctx, func(service *project.Service) error {
		path, err := service.BackUp(ctx, c.Out)
		if err != nil {
			return err
		}
		return con.result("%s", path)
	})
}

type restoreCommand struct {
	Backup string `arg:"" help:"A file that backup or the server wrote."`
	dataFlags
}

func (c *restoreCommand) Run(ctx context.Context, con *console) error {
	replaced, err := project.Restore(ctx, c.Backup, c.Data, con.progress("Checking"))
	if replaced != "" {
		con.note("The database that was there is now in %s.", replaced)
	}
	if err != nil {
		return err
	}
	return con.result("Restored %s to %s", c.Backup, c.Data)
}

type checkCommand struct {
	dataFlags
	JSON bool `help:"Print the counts and faults as JSON."`
}

func (c *checkCommand) Run(ctx context.Context, con *console) error {
	return c.withExisting(ctx, func(service *project.Service) error {
		checked, err := service.Check(ctx, con.progress("Checking"))
		con.fault(checked.Faults...)
		switch {
		case err != nil:
			return err
		case c.JSON:
			err = con.resultJSON(checked)
		case len(checked.Faults) == 0:
			err = con.result("Found nothing wrong in %s, %s and %s.",
				words.Count(checked.Documents, "document"), words.Count(checked.Layers, "layer"), words.Count(checked.Edits, "edit"))
		}
		if len(checked.Faults) > 0 {
			return fmt.Errorf("found %s", words.Count(len(checked.Faults), "fault"))
		}
		return err
	})
}
