package main

import (
	"context"
	"errors"
	"fmt"

	"referent/internal/knowledge"
	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/shelf"
	"referent/internal/knowledge/wikipedia"
	"referent/internal/project"
	"referent/internal/words"
)

type knowledgeCommand struct {
	Show    knowledgeShowCommand    `cmd:"" default:"withargs" help:"Say which sources are present and which absent."`
	Build   knowledgeBuildCommand   `cmd:"" help:"Replace the Wikipedia store by one made of a dump, or of tables."`
	Count   knowledgeCountCommand   `cmd:"" help:"Replace the pattern counts by those of texts or a dump, or count over a project."`
	Load    knowledgeLoadCommand    `cmd:"" help:"Replace the pattern counts by those of a table."`
	Compare knowledgeCompareCommand `cmd:"" help:"Print what each source says of two names or nouns."`
	Remove  knowledgeRemoveCommand  `cmd:"" help:"Delete a store, or a project's own counts."`
}

// knowledgeFlags belong to the commands on files that run or train a resolver.
type knowledgeFlags struct {
	Data string `default:"${data}" placeholder:"DIR" help:"The data folder whose knowledge a model may use (default: $$REFERENT_DATA, else referent-data)."`
}

// sources only warns of a store that cannot be read, as the model may not need it.
func (f knowledgeFlags) sources(con *console) knowledge.Sources {
	stock := shelf.New(f.Data).Stock()
	if err := stock.Err(); err != nil {
		con.warn(err.Error())
	}
	return stock.Sources()
}

func (c *console) stages() bulk.Progress {
	return func(stage string, done, total int) { c.progress(stage)(done, total) }
}

// stored prints what a command made, or says that it changed nothing.
func (c *console) stored(summary string, err error) error {
	if err != nil {
		return fmt.Errorf("%w; nothing was changed", err)
	}
	return c.result("%s", summary)
}

type knowledgeBuildCommand struct {
	Files []string `arg:"" name:"file" help:"The parts of a dump (XML), or tables of aliases or categories; plain, bzip2 or gzip."`
	Lang  string   `placeholder:"CODE" help:"The language of tables that come without a dump (default: en)."`
	dataFlags
}

// Validate makes a bad code a wrong use.
func (c *knowledgeBuildCommand) Validate() error { return wikipedia.CheckLanguage(c.Lang) }

func (c *knowledgeBuildCommand) Run(ctx context.Context, con *console) error {
	return con.stored(shelf.New(c.Data).Build(ctx, wikipedia.Input{Sources: bulk.Sources{Paths: c.Files}, Language: c.Lang}, con.stages()))
}

type knowledgeCountCommand struct {
	Paths   []string `arg:"" optional:"" name:"path" help:"Dumps, texts in UTF-8, or folders of them; plain, bzip2 or gzip."`
	Project string   `placeholder:"NAME" help:"Count over this project's documents instead, for it alone."`
	dataFlags
}

// Validate keeps a project's text out of the counts that all projects share.
func (c *knowledgeCountCommand) Validate() error {
	if (len(c.Paths) == 0) == (c.Project == "") {
		return errors.New("name either paths or a --project")
	}
	return nil
}

func (c *knowledgeCountCommand) Run(ctx context.Context, con *console) error {
	if c.Project != "" {
		return projectFlags{c.dataFlags, c.Project}.withProject(ctx, func(service *project.Service, p project.Project) error {
			return con.stored(service.CountPatterns(ctx, p.ID, con.progress("Counting")))
		})
	}
	texts, skipped, err := patterns.Find(c.Paths)
	if err != nil {
		return err
	}
	if skipped > 0 {
		con.warn("passed over " + words.Count(skipped, "file") + " without the ending .txt or .xml")
	}
	return con.stored(shelf.New(c.Data).Count(ctx, texts, con.stages()))
}

type knowledgeLoadCommand struct {
	Tables []string `arg:"" name:"table" help:"Rows of instance, class and count, with tabs between them; plain, bzip2 or gzip."`
	dataFlags
}

func (c *knowledgeLoadCommand) Run(ctx context.Context, con *console) error {
	return con.stored(shelf.New(c.Data).Load(ctx, bulk.Sources{Paths: c.Tables}, con.stages()))
}

type knowledgeRemoveCommand struct {
	Source  shelf.ID `arg:"" enum:"wikipedia,patterns" help:"One of ${enum}."`
	Project string   `placeholder:"NAME" help:"With patterns, delete this project's own counts instead."`
	dataFlags
}

// Validate keeps --project from looking like a limit on what is deleted.
func (c *knowledgeRemoveCommand) Validate() error {
	if c.Project != "" && c.Source != shelf.PatternsID {
		return errors.New("all projects share one Wikipedia store, so --project goes only with patterns")
	}
	return nil
}

func (c *knowledgeRemoveCommand) Run(ctx context.Context) error {
	if c.Project == "" {
		return shelf.New(c.Data).Remove(c.Source)
	}
	return projectFlags{c.dataFlags, c.Project}.withProject(ctx, func(service *project.Service, p project.Project) error {
		return service.RemovePatternCounts(ctx, p.ID)
	})
}
