package e2e

import (
	_ "embed"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"referent/annotation"
)

//go:embed stopwatch.js
var stopwatchScript string

// timedPress has the milliseconds from navigation to a key press, and from there to three frames:
// the next one, the first with the candidates listed, and the first that says "Saved".
type timedPress struct {
	Key                      string
	At, Paint, Listed, Saved float64
}

func (p *tab) addStopwatch() {
	p.tb.Helper()
	_, err := chromedp.Call(p.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: stopwatchScript})
	check(p.tb, err)
}

// timings waits for the presses since the last call to have their effect.
func (p *tab) timings() []timedPress {
	p.tb.Helper()
	return ask[[]timedPress](p, "stopwatch.take")
}

func (p *tab) timePress(key string) timedPress {
	p.tb.Helper()
	p.press(key)
	return p.timings()[0]
}

func (p *tab) awaitFrame(selector string) {
	p.tb.Helper()
	ask[float64](p, "stopwatch.shown", selector)
}

const candidatesListed = ".candidates[aria-busy=false]"

// percentile uses the nearest rank.
func percentile(values []float64, percent float64) float64 {
	return slices.Sorted(slices.Values(values))[int(math.Ceil(percent/100*float64(len(values))))-1]
}

// reportOnly reports metrics in place of the time of the whole loop, which is mostly waiting.
func reportOnly(b *testing.B, metrics map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, value := range metrics {
		b.ReportMetric(value, unit)
	}
}

// BenchmarkLargeOpen times from navigation until marks are painted and a key has selected one.
// The first visit meets a server that has just started, and a browser without the editor in its cache.
func BenchmarkLargeOpen(b *testing.B) {
	d, page := startJoined(b, largeSize)
	page.visit("/")
	d.stop()
	d.restart()
	var times []float64
	for b.Loop() {
		for range 7 {
			page.visit(d.path())
			page.awaitFrame("#text p > span")
			press := page.timePress(kb.ArrowRight)
			page.see("#selection", "")
			times = append(times, press.At+press.Paint)
			page.visit("/")
		}
	}
	reportOnly(b, map[string]float64{"first-ms": times[0], "median-ms": percentile(times[1:], 50)})
}

// BenchmarkLargeKeys reviews suggestions at five keys a second. Only a digit waits, for its list to show.
func BenchmarkLargeKeys(b *testing.B) {
	const (
		round         = kb.Enter + kb.Enter + kb.ArrowRight + kb.ArrowLeft + "1nu" + kb.Enter + "2" + kb.ArrowRight
		editsPerRound = 7
		rounds        = 30
	)
	d, page := startJoined(b, largeSize)
	page.open(d)
	page.timePress(kb.Enter)
	first := page.timePress(kb.Enter)
	revision := d.stored().Revision

	pace := time.NewTicker(200 * time.Millisecond)
	defer pace.Stop()
	var paints, lists []float64
	for b.Loop() {
		for _, key := range strings.Repeat(round, rounds) {
			<-pace.C
			if key == '1' || key == '2' {
				page.awaitFrame(candidatesListed)
			}
			page.press(string(key))
		}
		for _, press := range page.timings() {
			paints, lists = append(paints, press.Paint), append(lists, press.Listed)
		}
	}
	check(b, differs("the edits stored", d.stored().Revision-revision, int64(b.N*rounds*editsPerRound)))
	reportOnly(b, map[string]float64{
		"paint-p50-ms": percentile(paints, 50), "paint-p95-ms": percentile(paints, 95), "paint-max-ms": slices.Max(paints),
		"listed-p50-ms": percentile(lists, 50), "listed-p95-ms": percentile(lists, 95),
		"first-paint-ms": first.Paint, "first-saved-ms": first.Saved,
	})
}

// BenchmarkLargeMerge merges the two long chains by m, a typed name and Enter, and takes that back.
func BenchmarkLargeMerge(b *testing.B) {
	d, page := startJoined(b, largeSize)
	merged, kept := annotation.EntityID(longChains[0]), annotation.EntityID(longChains[1])
	page.visit(d.path() + "#" + string(d.layer().Members(merged)[0].ID))
	page.saved()
	page.timePress("f") // The first edit also copies the layer, which BenchmarkLargeKeys times.

	var letters, paints, saves []float64
	for b.Loop() {
		for range 7 {
			check(b, differs("the mentions before", len(d.layer().Members(kept)), largeSize.longChain))
			page.timePress("m")
			for _, letter := range kept {
				letters = append(letters, page.timePress(string(letter)).Paint)
			}
			press := page.timePress(kb.Enter)
			paints, saves = append(paints, press.Paint), append(saves, press.Saved)
			check(b, differs("the mentions after", len(d.layer().Members(kept)), 2*largeSize.longChain))
			page.timePress("u")
		}
	}
	reportOnly(b, map[string]float64{
		"paint-p50-ms": percentile(paints, 50), "paint-max-ms": slices.Max(paints),
		"saved-p50-ms": percentile(saves, 50), "saved-max-ms": slices.Max(saves),
		"letter-p50-ms": percentile(letters, 50), "letter-max-ms": slices.Max(letters),
	})
}
