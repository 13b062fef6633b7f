// Command crossdocument prints the tables of docs/cross-document.md, or trains
// the linker's built-in model.
//
//	go run ./internal/measure/crossdocument [-tables gum,ecb] ../shared
//	go run ./internal/measure/crossdocument -build autolink/links.model ../shared
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
)

// table prints Markdown, given the folder of data sets.
type table struct {
	name  string
	print func(ctx context.Context, data string) error
}

// tables are in the order of the document.
var tables = []table{
	{"gum", printGUM},
	{"meantime", printMEANTIME},
	{"ecb", printECB},
	{"calibration", printCalibration},
	{"retraining", printRetraining},
	{"reviewer", printReviewer},
	{"people", printPeople},
	{"people-learned", printLearnedPeople},
	{"people-generative", printGenerativePeople},
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "crossdocument:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	var known []string
	for _, t := range tables {
		known = append(known, t.name)
	}
	chosen := flag.String("tables", strings.Join(known, ","), "the tables to print")
	out := flag.String("build", "", "train the built-in model and write it to this `file`, instead")
	if flag.Parse(); flag.NArg() != 1 {
		return errors.New("name the folder that holds data/, after any flags")
	}
	data := filepath.Join(flag.Arg(0), "data")
	if *out != "" {
		return build(ctx, data, *out)
	}
	names := strings.Split(*chosen, ",")
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("there is no table %q; there are %s", name, strings.Join(known, ", "))
		}
	}
	for _, t := range tables {
		if slices.Contains(names, t.name) {
			if err := t.print(ctx, data); err != nil {
				return fmt.Errorf("table %s: %w", t.name, err)
			}
			fmt.Println()
		}
	}
	return nil
}

// printHeader starts a table whose first column is words, and whose others are figures.
func printHeader(columns ...string) {
	printRow(columns...)
	fmt.Println("| --- |" + strings.Repeat(" ---: |", len(columns)-1))
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func figure(value float64) string { return fmt.Sprintf("%.3f", value) }
