package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// console sends results to standard output, and all else to standard error. It
// is safe for concurrent use.
type console struct {
	stdout, stderr io.Writer
	onTerminal     bool

	mu    sync.Mutex
	bar   *progressbar.ProgressBar
	label string
}

func newConsole(stdout, stderr io.Writer) *console {
	file, isFile := stderr.(*os.File)
	return &console{stdout: stdout, stderr: stderr, onTerminal: isFile && term.IsTerminal(int(file.Fd()))}
}

// result prints a line, and fails if the line was lost.
func (c *console) result(line string, args ...any) error {
	c.clearProgress()
	_, err := fmt.Fprintln(c.stdout, printable(fmt.Sprintf(line, args...)))
	return err
}

func (c *console) resultJSON(value any) error {
	c.clearProgress()
	encoder := json.NewEncoder(c.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func (c *console) note(line string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar != nil {
		_ = c.bar.Clear()
	}
	// There is nowhere left to report a failure of standard error.
	_, _ = fmt.Fprintln(c.stderr, printable(fmt.Sprintf(line, args...)))
}

func (c *console) warn(warnings ...string) {
	for _, warning := range warnings {
		c.note("warning: %s", warning)
	}
}

func (c *console) fault(faults ...string) {
	for _, fault := range faults {
		c.note("error: %s", fault)
	}
}

// progress returns a function that draws a bar, if anyone is there to see it.
func (c *console) progress(label string) func(done, total int) {
	return func(done, total int) {
		if !c.onTerminal || total == 0 {
			return
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.bar == nil || c.label != label {
			c.dropBar()
			c.label, c.bar = label, progressbar.NewOptions(total,
				progressbar.OptionSetWriter(c.stderr),
				progressbar.OptionSetDescription(label),
				progressbar.OptionSetWidth(30),
				progressbar.OptionSetRenderBlankState(true),
				progressbar.OptionThrottle(100*time.Millisecond),
				progressbar.OptionClearOnFinish(),
			)
		}
		_ = c.bar.Set(done) // A bar that cannot be drawn must not stop the work.
	}
}

func (c *console) clearProgress() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dropBar()
}

func (c *console) dropBar() {
	if c.bar != nil {
		_ = c.bar.Clear()
		c.bar = nil
	}
}

// printable keeps names and text from files from acting on the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
