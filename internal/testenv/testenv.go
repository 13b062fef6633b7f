// Package testenv finds what some tests need beyond the repository. A test
// that lacks it is skipped with the reason, or fails when CI is set.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// repository is found before any test can leave its package's folder. The path
// of this file would not do, as -trimpath removes it.
var repository = func() string {
	folder, _ := os.Getwd()
	for folder != filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
		folder = filepath.Dir(folder)
	}
	return folder
}()

// Shared returns the path of something in the folder of corpora and samples
// that lies beside the repository as ../shared.
func Shared(tb testing.TB, elements ...string) string {
	tb.Helper()
	path := filepath.Join(repository, "..", "shared", filepath.Join(elements...))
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
