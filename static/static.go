// Package static serves the scripts, styles and fonts that are embedded in the
// binary. The folder bundle is built from web by go generate.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"strings"
	"sync"
)

// Prefix is the path under which Handler is mounted.
const Prefix = "/static/"

//go:embed bundle icon.svg
var files embed.FS

// version changes with any file, so browsers can keep each for good.
var version = sync.OnceValue(func() string {
	sum := sha256.New()
	// Embedded files cannot fail to read.
	_ = fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, _ error) error {
		data, _ := files.ReadFile(path)
		sum.Write(data)
		return nil
	})
	return hex.EncodeToString(sum.Sum(nil)[:6])
})

// URL returns the address of an embedded file.
func URL(name string) string { return Prefix + version() + "/" + name }

// Handler serves the addresses that URL gives.
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, Prefix), "/")
		if info, err := fs.Stat(files, name); err != nil || info.IsDir() {
			http.NotFound(w, r)
			return
		}
		if asked == version() {
			w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		http.ServeFileFS(w, r, files, name)
	})
}
