package e2e

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// console gathers a tab's errors: exceptions, failed requests and breaches of the content policy.
type console struct {
	mutex    sync.Mutex
	errors   []string
	expected []*regexp.Regexp
}

// whileOffline matches what Chromium logs for a request that reaches no server.
const whileOffline = `^(Failed to load resource: net::ERR_|WebSocket connection to .* failed)`

func watchConsole(ctx context.Context, tb testing.TB) *console {
	tb.Helper()
	c := &console{}
	check(tb, chromedp.Listen(ctx, func(event any) {
		if message := errorIn(event); message != "" {
			c.mutex.Lock()
			defer c.mutex.Unlock()
			c.errors = append(c.errors, message)
		}
	}))
	return c
}

func errorIn(event any) string {
	switch event := event.(type) {
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			return event.Entry.Text + " " + event.Entry.URL
		}
	case *runtime.EventExceptionThrown:
		return (&chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails}).Error()
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" {
			parts := []string{"console.error:"}
			for _, argument := range event.Args {
				parts = append(parts, string(argument.Value)+argument.Description)
			}
			return strings.Join(parts, " ")
		}
	}
	return ""
}

// tolerate lets the tab log errors that match a pattern. Any other fails the test.
func (p *tab) tolerate(pattern string) {
	p.console.expected = append(p.console.expected, regexp.MustCompile(pattern))
}

func (c *console) unexpected() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(c.errors), func(message string) bool {
		return slices.ContainsFunc(c.expected, func(pattern *regexp.Regexp) bool { return pattern.MatchString(message) })
	})
}
