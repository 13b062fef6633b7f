package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"referent/internal/format"
	"referent/internal/project"
	"referent/internal/words"
)

type releaseCommand struct {
	Make releaseMakeCommand `cmd:"" help:"Make a release, which the project keeps."`
	List releaseListCommand `cmd:"" help:"List a project's releases."`
	Get  releaseGetCommand  `cmd:"" help:"Write the zip of a release."`
}

type releaseMakeCommand struct {
	Name string `arg:"" help:"The name of the release, such as 1.0."`
	projectFlags
	To          []formatFlag `required:"" placeholder:"FORMAT" help:"The formats to write: ${formats}."`
	Layers      []string     `enum:"current,annotators,imported" default:"current" help:"Any of current, annotators and imported."`
	State       string       `enum:"any,finished,adjudicated" default:"any" help:"How far a document must have come: any, finished or adjudicated."`
	Names       string       `placeholder:"PART" help:"Only documents whose names contain this."`
	List        textFlag     `placeholder:"FILE" help:"Only the documents that this names, one on each line."`
	Ambiguity   string       `enum:"keep,first,omit" default:"keep" help:"Keep all readings (keep), keep the first (first), or leave ambiguous mentions out (omit)."`
	Suggestions string       `enum:"omit,keep" default:"omit" help:"What nobody has confirmed: omit or keep."`
	Dev         int          `placeholder:"PERCENT" xor:"dev" help:"The share of documents for dev."`
	Test        int          `placeholder:"PERCENT" xor:"test" help:"The share of documents for test."`
	Reshare     bool         `help:"Deal all documents anew, whatever parts earlier releases gave them."`
	DevList     textFlag     `placeholder:"FILE" xor:"dev" help:"The documents for dev, one on each line."`
	TestList    textFlag     `placeholder:"FILE" xor:"test" help:"The documents for test, one on each line."`
	Notes       textFlag     `placeholder:"FILE" help:"Markdown for the data card, such as the licence."`
	Out         string       `placeholder:"FILE" help:"Also write the zip here."`
}

// textFlag is the content of the file that a flag names.
type textFlag struct{ text string }

func (f *textFlag) UnmarshalText(path []byte) error {
	data, err := os.ReadFile(string(path))
	if err == nil {
		f.text, err = new(format.Input).Decode(string(path), data, "")
	}
	return err
}

func (c *releaseMakeCommand) Run(ctx context.Context, con *console) error {
	plan := project.ReleasePlan{
		Name: c.Name, Notes: c.Notes.text, Layers: c.Layers, State: c.State, Names: c.Names, Documents: words.Lines(c.List.text),
		Ambiguity: c.Ambiguity, Suggestions: c.Suggestions, Dev: c.Dev, Test: c.Test, Reshare: c.Reshare,
		DevDocuments: words.Lines(c.DevList.text), TestDocuments: words.Lines(c.TestList.text),
	}
	for _, to := range c.To {
		plan.Formats = append(plan.Formats, to.format.Name)
	}
	return c.withProject(ctx, func(service *project.Service, p project.Project) error {
		release, err := service.MakeRelease(ctx, p.ID, plan, con.progress("Releasing"))
		if err == nil && c.Out != "" {
			err = writeWhole(c.Out, func(to io.Writer) error { return service.CopyRelease(ctx, release, to) })
		}
		if err != nil {
			return err
		}
		con.warn(release.Warnings...)
		return con.result("Released %s as %q, with the SHA-256 %s", words.Count(release.Documents, "document"), release.Plan.Name, release.SHA256)
	})
}

type releaseListCommand struct {
	projectFlags
	JSON bool `help:"Print them as JSON."`
}

func (c *releaseListCommand) Run(ctx context.Context, con *console) error {
	return c.withProject(ctx, func(service *project.Service, p project.Project) error {
		releases, err := service.Releases(ctx, p.ID)
		if err != nil {
			return err
		}
		if c.JSON {
			return con.resultJSON(releases)
		}
		for _, r := range releases {
			if err := con.result("%s\t%s\t%s\t%s\t%s", r.Plan.Name, time.Unix(r.Created, 0).UTC().Format(time.DateOnly),
				words.Count(r.Documents, "document"), strings.Join(r.Plan.Formats, ","), r.SHA256); err != nil {
				return err
			}
		}
		return nil
	})
}

type releaseGetCommand struct {
	Name string `arg:"" help:"The name of the release."`
	projectFlags
	Out string `required:"" placeholder:"FILE" help:"The zip to write."`
}

func (c *releaseGetCommand) Run(ctx context.Context, con *console) error {
	return c.withProject(ctx, func(service *project.Service, p project.Project) error {
		release, err := service.ReleaseNamed(ctx, p.ID, c.Name)
		if errors.Is(err, project.ErrNotFound) {
			return fmt.Errorf("the project %q has no release named %q", p.Name, c.Name)
		} else if err != nil {
			return err
		}
		if err := writeWhole(c.Out, func(to io.Writer) error { return service.CopyRelease(ctx, release, to) }); err != nil {
			return err
		}
		return con.result("Wrote %s, with the SHA-256 %s", c.Out, release.SHA256)
	})
}
