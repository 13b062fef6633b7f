package main

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"
)

func TestHelpGoesToStandardOutput(t *testing.T) {
	overview := referent(t, exitDone, "--help")
	equal(t, "standard error", overview.stderr, "")
	for _, command := range []string{"serve", "import", "prelink", "export", "user", "inspect", "convert", "resolve", "train", "score"} {
		overview.prints("\n  " + command + " ")
		referent(t, exitDone, command+" --help").prints("Usage: referent " + command)
	}
}

func TestWrongUseExitsWithTwoAndTouchesNothing(t *testing.T) {
	workIn(t, corpus)
	before := contentsOf(t, ".")
	for line, message := range map[string]string{
		"":                                       "Usage: referent",
		"inspekt corpus":                         `did you mean "inspect"`,
		"inspect":                                `"referent inspect --help"`,
		"inspect corpus --jason":                 "unknown flag",
		"inspect corpus --format tei":            "the formats are apf, ",
		"inspect corpus --encoding klingon":      `no encoding "klingon"`,
		"import corpus":                          "--project",
		"import corpus --project p --data=":      "--data",
		"convert corpus --to apf":                "--out",
		"convert corpus --to tei --out out":      `no format "tei"`,
		"prelink --project p --method guess":     "exact",
		"score corpus":                           "<response>",
		"score corpus corpus --match fuzzy":      "partial",
		"train --recipe soon --train corpus":     "--dev",
		"user link lead --url referent.test":     "https://",
		"serve --addr 8080":                      "127.0.0.1:8080",
		"serve --addr 127.0.0.1:70000":           "127.0.0.1:8080",
		"score corpus corpus --singletons maybe": "keep",
	} {
		equal(t, "output of "+line, referent(t, exitWrongUse, line).says(message).stdout, "")
	}
	referent(t, exitWrongUse, "inspect", "").says("must not be empty")
	equal(t, "the folder", contentsOf(t, "."), before)
}

func TestAnInterruptedCommandLeavesNothing(t *testing.T) {
	workIn(t, corpus)
	before := contentsOf(t, ".")
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	for _, line := range []string{
		"inspect corpus --json",
		"convert corpus --to mmax2 --out new/out",
		"resolve corpus --out out",
		"train --recipe soon --train corpus --dev corpus --out my.model",
	} {
		var stdout, stderr bytes.Buffer
		equal(t, "exit of "+line, run(ctx, strings.Fields(line), &stdout, &stderr), exitFailed)
		equal(t, "all that it said", stdout.String()+stderr.String(), "referent: interrupted\n")
	}
	equal(t, "the folder", contentsOf(t, "."), before)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestALostResultIsAFailure(t *testing.T) {
	workIn(t, corpus)
	var stderr bytes.Buffer
	equal(t, "exit", run(t.Context(), []string{"inspect", "corpus", "--json"}, fullDisk{}, &stderr), exitFailed)
	contains(t, stderr.String(), "the disk is full")
}
