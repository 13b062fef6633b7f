package main

import (
	"context"
	"io"

	"referent/internal/learn"
	"referent/internal/resolver"
)

var syntaxFile = learn.File{Kind: "referent-syntax", Version: 1}

func buildSyntax(data, out string) error {
	examples, err := trainingExamples(data)
	if err != nil {
		return err
	}
	syntax, err := resolver.TrainSyntax(context.Background(), examples, resolver.TrainOptions{Seed: seed})
	if err != nil {
		return err
	}
	return save(out, func(w io.Writer) error { return syntaxFile.Write(w, syntax) })
}
