package main

import "context"

type convertCommand struct {
	Paths []string   `arg:"" name:"path" help:"Files, folders or zips."`
	To    formatFlag `required:"" placeholder:"FORMAT" help:"The format to write: ${formats}."`
	Out   string     `required:"" placeholder:"DIR" help:"The folder to write in."`
	readFlags
}

func (c *convertCommand) Run(ctx context.Context, con *console) error {
	in := c.input(con, c.Paths...)
	return writeDocuments(con, in, in.read(ctx, "Converting"), c.To.format, c.Out)
}
