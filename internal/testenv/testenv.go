// Package testenv finds what some tests need beyond the repository. A test
// that lacks it is skipped with the reason, or fails when CI is set.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Shared returns the path of something in the folder of corpora and samples
// that lies beside the repository as ../shared.
func Shared(tb testing.TB, elements ...string) string {
	tb.Helper()
	_, thisFile, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(thisFile), "..", "..", "..", "shared", filepath.Join(elements...))
	if _, err := os.Stat(path); err != nil {
		missing(tb, path)
	}
	return path
}

// Program returns the path of the first of names that is installed.
func Program(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	missing(tb, names[0])
	return ""
}

func missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatalf("this test needs %s, which is missing", what)
	}
	tb.Skipf("this test needs %s, which is missing", what)
}
