// Package e2e tests the built program in Chromium, with real mouse and key input.
//
// Tests name words of a text by a quotation in which brackets pick them out:
// "said [she] would" is that one "she". Without brackets it is all the words.
package e2e

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"referent/internal/testenv"
)

// patience bounds every wait. It is long because only a failing test spends it.
const patience = 120 * time.Second

// The program and the browser are shared, and made by the first test that needs them.
var (
	scratch      string
	builtProgram = sync.OnceValues(build)
	chromium     struct {
		once sync.Once
		ctx  context.Context
		stop context.CancelFunc
		err  error
	}
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "referent-e2e-"); err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
	if chromium.stop != nil {
		chromium.stop()
	}
}

func build() (string, error) {
	// go test reuses a result until a folder that the test has read changes.
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != ".." && (entry.Name() == "node_modules" || entry.Name()[0] == '.') {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		return "", err
	}
	program := filepath.Join(scratch, "referent")
	if output, err := exec.Command("go", "build", "-o", program, "../cmd/referent").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the program: %w\n%s", err, output)
	}
	return program, nil
}

func sharedBrowser(tb testing.TB) context.Context {
	tb.Helper()
	path := testenv.Program(tb, "chromium", "chromium-browser", "google-chrome")
	chromium.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		)
		var allocator context.Context
		allocator, chromium.stop = chromedp.NewExecAllocator(context.Background(), options...)
		chromium.ctx, _ = chromedp.NewContext(allocator)
		chromium.err = chromedp.Do(chromium.ctx)
	})
	check(tb, chromium.err)
	return chromium.ctx
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// eventually tries until attempt succeeds, and fails with its last error.
func eventually(tb testing.TB, attempt func() error) {
	tb.Helper()
	deadline := time.Now().Add(patience)
	ticker := time.NewTicker(25 * time.Millisecond)
	defer ticker.Stop()
	for err := attempt(); err != nil; err = attempt() {
		if now := <-ticker.C; now.After(deadline) {
			tb.Fatal(errors.Join(errors.New("waited in vain"), err))
		}
	}
}

// quotation splits "said [she] would" into its three parts.
func quotation(quoted string) (before, words, after string) {
	before, rest, marked := strings.Cut(quoted, "[")
	if !marked {
		return "", quoted, ""
	}
	words, after, _ = strings.Cut(rest, "]")
	return before, words, after
}
