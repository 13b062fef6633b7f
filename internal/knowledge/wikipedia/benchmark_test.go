//go:build linux

package wikipedia_test

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"referent/internal/knowledge/wikipedia"
	"referent/internal/knowledge/wikipedia/wikipediatest"
)

// word is a different word for each number.
func word(n int) string {
	var letters []byte
	for n += 400; n > 0; n /= 75 {
		letters = append(letters, "bdfghklmnprstvz"[n%15], "aeiou"[n/15%5])
	}
	return string(letters)
}

func articleTitle(n int) string { return "A" + word(n%9973) + " B" + word(n) }

func categoryTitle(n int) string { return "C" + word(n) + " " + word(n%211) + "ns of D" + word(n%997) }

// skewed picks low numbers far more often, as links pick popular pages.
func skewed(random *rand.Rand, n int) int { return int(math.Pow(float64(n), random.Float64())) - 1 }

// generate writes a dump in which each article comes with one or two redirects.
// An article has about 6 KB and 24 links, so 4,000 links to the megabyte.
func generate(b *testing.B, articles, categories int) (path string, size int64) {
	b.Helper()
	path = filepath.Join(b.TempDir(), "dump.xml")
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	out, random := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	write := func(text string) {
		n, _ := out.WriteString(text) // Flush reports it.
		size += int64(n)
	}
	write(wikipediatest.Head("en", "Category"))
	for n := range articles {
		var text strings.Builder
		title := articleTitle(n)
		if n%60 == 0 {
			title = "List of " + categoryTitle(n)
		}
		for i := range 12 {
			fmt.Fprintf(&text, "* [[%s]] was known for the many %ss of a %s, and in later years for much else that is told at some length here, near [[%s|%s]].",
				articleTitle(random.IntN(2*articles)), word(skewed(random, 50000)), word(skewed(random, 50000)), articleTitle(skewed(random, articles)), word(skewed(random, 5*articles)))
			if i == 0 {
				fmt.Fprintf(&text, " It has %sns such as %sns and %s.", word(random.IntN(211)), word(random.IntN(211)), articleTitle(random.IntN(articles)))
			}
			text.WriteString(" The rest of the paragraph has no links, and only fills the page as prose does.<ref>{{cite book |title=A long and dull title |year=1999 |publisher=Some Press |location=Somewhere |pages=12–34}}</ref>\n")
		}
		for range 5 {
			fmt.Fprintf(&text, "[[Category:%s]]\n", categoryTitle(random.IntN(categories)))
		}
		write(wikipediatest.Page(title, text.String()))
		for i := range 1 + n%2 {
			write(wikipediatest.Page(fmt.Sprint("R", word(n), i), "#REDIRECT [["+title+"]]"))
		}
	}
	for n := 1; n < categories; n++ {
		// The first parent has the same head.
		write(wikipediatest.Page("Category:"+categoryTitle(n), fmt.Sprintf("[[Category:%s]] [[Category:%s]] [[Category:%s]]",
			categoryTitle(n/211/4*211+n%211), categoryTitle(random.IntN(n)), categoryTitle(skewed(random, n)))))
	}
	write(wikipediatest.Tail)
	if err := errors.Join(out.Flush(), file.Close()); err != nil {
		b.Fatal(err)
	}
	return path, size
}

func usage(b *testing.B) (cpu time.Duration, peakMB float64) {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), float64(usage.Maxrss) / 1024
}

// BenchmarkBuild gives the peak memory of the process, so run one size at a time.
func BenchmarkBuild(b *testing.B) {
	for _, size := range []struct {
		name                 string
		articles, categories int
	}{{"small", 15_000, 5_000}, {"large", 150_000, 50_000}, {"categories", 15_000, 2_500_000}} {
		b.Run(size.name, func(b *testing.B) {
			dump, bytes := generate(b, size.articles, size.categories)
			path := filepath.Join(b.TempDir(), "wikipedia.db")
			b.SetBytes(bytes)
			before, _ := usage(b)
			for b.Loop() {
				if _, err := wikipedia.Build(b.Context(), path, input(dump), nil); err != nil {
					b.Fatal(err)
				}
			}
			after, peak := usage(b)
			stored, err := os.Stat(path)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(bytes)/1e6, "XML-MB")
			b.ReportMetric(float64(stored.Size())/1e6, "store-MB")
			b.ReportMetric((after-before).Seconds()/float64(b.N), "CPU-s")
			b.ReportMetric(peak, "peak-MB")
		})
	}
}

func BenchmarkLookUp(b *testing.B) {
	const articles = 15_000
	dump, _ := generate(b, articles, 50_000)
	store := wikipediatest.Build(b, dump)
	measure := func(name string, ask func(i int)) {
		b.Run(name, func(b *testing.B) {
			before, _ := usage(b)
			for i := 0; b.Loop(); i++ {
				ask(i)
			}
			after, _ := usage(b)
			b.ReportMetric(float64(after-before)/float64(b.N), "CPU-ns/op")
		})
	}
	// The cache is too small for these.
	measure("new phrase", func(i int) { store.Look(articleTitle(i % articles)) })
	var terms []*wikipedia.Term
	for n := range 100 {
		terms = append(terms, store.Look(articleTitle(n)))
	}
	pair := func(i int) (_, _ *wikipedia.Term) { return terms[i%100], terms[i/100%100] }
	measure("alias, redirect and list", func(i int) { x, y := pair(i); x.Alias(y); x.Redirect(y); x.List(y) })
	measure("similarity", func(i int) { x, y := pair(i); x.Similarity(y) })
	measure("relatedness", func(i int) { x, y := pair(i); x.Relatedness(y) })
}
