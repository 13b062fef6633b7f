package main

import (
	"context"
	"errors"

	"referent/internal/project"
)

type prelinkCommand struct {
	projectFlags
	Method string `enum:"exact,learned,learned-all" default:"exact" help:"How to link. With exact, entities need the same type, subtype and name. With learned, a model weighs names and contexts; learned-all also links entities that have no name."`
	Model  string `type:"existingfile" placeholder:"FILE" help:"A linker from 'train --recipe links', in place of the project's."`
}

func (c *prelinkCommand) Validate() error {
	if c.Model != "" && c.Method == project.ExactMethod {
		return errors.New("--model needs --method learned")
	}
	return nil
}

func (c *prelinkCommand) Run(ctx context.Context, con *console) error {
	how := project.Prelinking{Method: c.Method}
	if c.Model != "" {
		var err error
		if how.Linker, err = readLinker(c.Model); err != nil {
			return err
		}
	}
	return c.withProject(ctx, func(service *project.Service, p project.Project) error {
		prelinked, err := service.Prelink(ctx, p.ID, how, con.progress("Pre-linking"))
		if err != nil {
			return err
		}
		con.warn(prelinked.Warnings()...)
		return con.result("%s", prelinked.Summary())
	})
}
