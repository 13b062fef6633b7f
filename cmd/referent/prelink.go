package main

import (
	"context"

	"referent/internal/project"
)

type prelinkCommand struct {
	projectFlags
	Method string `enum:"exact" default:"exact" help:"How to link. With exact, entities need the same type, subtype and name."`
}

func (c *prelinkCommand) Run(ctx context.Context, con *console) error {
	return c.withProject(ctx, func(service *project.Service, p project.Project) error {
		prelinked, err := service.Prelink(ctx, p.ID, con.progress("Pre-linking"))
		if err != nil {
			return err
		}
		con.warn(prelinked.Warnings()...)
		return con.result("%s", prelinked.Summary())
	})
}
