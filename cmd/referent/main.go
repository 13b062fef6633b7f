// Command referent serves the application in which teams build coreference
// corpora, and runs its converters, resolver, trainer and scorer.
// docs/commands.md is the reference.
package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"reflect"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"referent/internal/format/catalog"
	"referent/internal/people"
)

const (
	exitDone     = 0
	exitFailed   = 1
	exitWrongUse = 2
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve   serveCommand   `cmd:"" group:"Commands on a data folder:" help:"Run the web application."`
	Import  importCommand  `cmd:"" group:"Commands on a data folder:" help:"Add documents to a project, which is made if needed."`
	Prelink prelinkCommand `cmd:"" group:"Commands on a data folder:" help:"Suggest links between entities of different documents."`
	Export  exportCommand  `cmd:"" group:"Commands on a data folder:" help:"Write a project's documents as files."`
	Release releaseCommand `cmd:"" group:"Commands on a data folder:" help:"Make and fetch fixed versions of a corpus, with a data card."`
	Archive archiveCommand `cmd:"" group:"Commands on a data folder:" help:"Move a whole project to another server."`
	User    userCommand    `cmd:"" group:"Commands on a data folder:" help:"List accounts, or make a sign-in link."`
	Backup  backupCommand  `cmd:"" group:"Commands on a data folder:" help:"Write all projects and accounts to one file, also while the server runs."`
	Restore restoreCommand `cmd:"" group:"Commands on a data folder:" help:"Go back to a backup."`
	Check   checkCommand   `cmd:"" group:"Commands on a data folder:" help:"Verify the database against its own log."`

	Knowledge knowledgeCommand `cmd:"" group:"Commands on a data folder:" help:"Build and ask the sources of knowledge: Wikipedia and pattern counts."`

	Inspect  inspectCommand  `cmd:"" group:"Commands on files:" help:"Check files and count what they hold."`
	Convert  convertCommand  `cmd:"" group:"Commands on files:" help:"Write files in another format."`
	Resolve  resolveCommand  `cmd:"" group:"Commands on files:" help:"Find mentions and coreference chains."`
	Train    trainCommand    `cmd:"" group:"Commands on files:" help:"Train a resolver on annotated files."`
	Evaluate evaluateCommand `cmd:"" group:"Commands on files:" help:"Measure each stage of a resolver on annotated files."`
	Score    scoreCommand    `cmd:"" group:"Commands on files:" help:"Measure one annotation against another."`
	People   peopleCommand   `cmd:"" group:"Commands on files:" help:"Sort pages that say one name by the person who is meant."`
	Agree    agreeCommand    `cmd:"" group:"Commands on files:" help:"Measure how far annotators agree."`

	Replicate replicateCommand `cmd:"" group:"Commands on files:" help:"Rerun the papers' comparisons of resolvers on a corpus."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal ends the program at once.
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// run does what args ask for, and returns the exit code.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	con := newConsole(stdout, stderr)
	if len(args) == 0 {
		_, _ = newParser(stderr, func(int) {}).Parse([]string{"--help"}) // It fails, as no command is named.
		return exitWrongUse
	}
	helped := false
	chosen, err := newParser(stdout, func(int) { helped = true }).Parse(args)
	if helped {
		return exitDone
	}
	if err != nil {
		con.note("referent: %v", err)
		con.note("Run %q for help.", helpCommand(err))
		return exitWrongUse
	}

	chosen.BindTo(ctx, (*context.Context)(nil))
	err = chosen.Run(con)
	con.clearProgress()
	if err == nil {
		return exitDone
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	con.note("referent: %v", err)
	return exitFailed
}

// newParser returns a parser that calls helped once it has written to help.
func newParser(help io.Writer, helped func(int)) *kong.Kong {
	return kong.Must(&commands{},
		kong.Name("referent"),
		kong.Description("Build coreference corpora: annotate, link across documents, resolve and score.\n\n"+
			"To try it, run: referent serve --demo"),
		kong.Writers(help, help),
		kong.Exit(helped),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, FlagsLast: true, WrapUpperBound: 100}),
		kong.KindMapper(reflect.String, kong.MapperFunc(decodeNonEmpty)),
		kong.Vars{
			"data":          cmp.Or(os.Getenv("REFERENT_DATA"), "referent-data"),
			"version":       "referent " + version(),
			"address":       "127.0.0.1:8080",
			"peopleMethods": people.MethodNames(),
			"formats":       strings.Join(catalog.Names(), ", "),
		},
	)
}

// decodeNonEmpty keeps an unset shell variable from meaning the working folder.
func decodeNonEmpty(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	if err != nil {
		return err
	}
	if token.String() == "" {
		return errors.New("it must not be empty")
	}
	target.SetString(token.String())
	return nil
}

func helpCommand(err error) string {
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context.Selected() != nil {
		return parse.Context.Selected().FullPath() + " --help"
	}
	return "referent --help"
}
