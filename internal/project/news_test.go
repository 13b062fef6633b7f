package project

import (
	"os"
	"path/filepath"
	"testing"

	"referent/internal/annotationtest"
	"referent/internal/format"
	"referent/internal/store"
)

func (f *fixture) addNews(stories int) {
	for story := range annotationtest.News(1, stories) {
		f.addItem(format.Item{Document: story.Document, Layer: story.Layer})
	}
}

// tenTimesACE returns a fresh project of that size, without links. Building it
// is slow, so the folder that REFERENT_BENCH_CACHE names keeps a copy between runs.
func tenTimesACE(b *testing.B) *fixture {
	cache := os.Getenv("REFERENT_BENCH_CACHE")
	if cache == "" {
		cache = b.TempDir()
	}
	built := filepath.Join(cache, "news")
	if _, err := os.Stat(built); err != nil {
		unfinished := must(os.MkdirTemp(cache, "unfinished")) //nolint:usetesting // It outlives the run.
		f := &fixture{TB: b, Service: openService(b, unfinished)}
		f.user = f.addUser("ada")
		f.inNewProject("ace2005").addNews(annotationtest.TenTimesACE)
		check(f.Close())
		check(os.Rename(unfinished, built))
	}
	folder := b.TempDir()
	check(os.CopyFS(folder, os.DirFS(built)))
	f := &fixture{TB: b, Service: openService(b, folder), project: 1}
	f.user = read(f, func(tx *store.Tx) (User, error) { return tx.User(1) })
	return f
}
