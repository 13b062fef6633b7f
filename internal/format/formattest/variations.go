package formattest

import (
	"archive/zip"
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/catalog"
)

// Sample is clean UTF-8 files with LF. They need a letter such as é, and none
// that Windows-1252 lacks.
type Sample struct {
	Files Files
	// Keeps reports whether a variation must leave the bytes of a file alone, as
	// when offsets count them or it is not text. It may be nil.
	Keeps func(variation, path string) bool
	// Refused has, by variation, words of the message that is due in place of the same result.
	Refused map[string]string
}

type variation struct {
	name string
	// text changes one file, and files all together.
	text     func(string) (string, error)
	files    func(T, Files) Files
	encoding string
	// cause, when set, is what a message must name unless the result is the same.
	cause string
}

func replacing(old, with string) func(string) (string, error) {
	return func(text string) (string, error) { return strings.ReplaceAll(text, old, with), nil }
}

var xmlDeclaration = regexp.MustCompile(`\A<\?xml[^>]*\?>`)

func encoded(label string, as encoding.Encoding) func(string) (string, error) {
	return func(text string) (string, error) {
		return as.NewEncoder().String(xmlDeclaration.ReplaceAllString(text, `<?xml version="1.0" encoding="`+label+`"?>`))
	}
}

func renaming(rename func(string) string) func(T, Files) Files {
	return func(_ T, files Files) Files {
		renamed := Files{}
		for name, data := range files {
			renamed[rename(name)] = data
		}
		return renamed
	}
}

var variations = []variation{
	{name: "CRLF", text: replacing("\n", "\r\n")},
	{name: "CR", text: replacing("\n", "\r")},
	{name: "byte order mark", text: encoded("UTF-8", unicode.UTF8BOM)},
	{name: "UTF-16LE", text: encoded("UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))},
	{name: "UTF-16BE", text: encoded("UTF-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM))},
	{name: "named Windows-1252", text: encoded("windows-1252", charmap.Windows1252), encoding: "windows-1252"},
	{name: "unnamed Windows-1252", text: encoded("windows-1252", charmap.Windows1252), cause: "UTF-8"},
	{name: "blank lines first", text: func(text string) (string, error) {
		start := len(xmlDeclaration.FindString(text))
		return text[:start] + "\n\n" + text[start:], nil
	}},
	{name: "blank lines last", text: func(text string) (string, error) { return text + "\n \n\n", nil }},
	{name: "blank lines doubled", text: replacing("\n\n", "\n\n\n")},
	{name: "no last line end", text: func(text string) (string, error) { return strings.TrimRight(text, "\n"), nil }},
	{name: "upper-case names", files: renaming(strings.ToUpper)},
	{name: "upper-case extensions", files: renaming(func(name string) string {
		return strings.TrimSuffix(name, path.Ext(name)) + strings.ToUpper(path.Ext(name))
	})},
	{name: "macOS zip", files: func(t T, files Files) Files {
		packed := Files{"my corpus/.DS_Store": "\x00\x00\x00\x01Bud1"}
		for name, data := range files {
			packed["my corpus/"+name] = data
			packed[path.Join("__MACOSX/my corpus", path.Dir(name), "._"+path.Base(name))] = "\x00\x05\x16\x07"
		}
		return Files{"Archive.zip": zipped(t, packed)}
	}},
	{name: "Windows zip", files: func(t T, files Files) Files {
		packed := Files{`corpus\`: "", `corpus\Thumbs.db`: "\xd0\xcf", `corpus\desktop.ini`: "[.ShellClassInfo]\r\n"}
		for name, data := range files {
			packed[`corpus\`+strings.ReplaceAll(name, "/", `\`)] = data
		}
		return Files{"CORPUS.ZIP": zipped(t, packed)}
	}},
}

func zipped(t T, files Files) string {
	var data bytes.Buffer
	archive := catalog.Zip{Writer: zip.NewWriter(&data)}
	for _, name := range files.Paths() {
		if err := archive.WriteFile(name, []byte(files[name])); err != nil {
			t.Fatalf("%v", err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatalf("%v", err)
	}
	return data.String()
}

// Variations checks that the sample imports the same, however it is saved.
func Variations(t *testing.T, sample Sample) {
	want := views(Read(t, sample.Files))
	for _, v := range variations {
		t.Run(v.name, func(t *testing.T) {
			got := Import(t, sample.varied(t, v), catalog.Options{Encoding: v.encoding})
			messages := strings.Join(slices.Concat(got.Faults, got.Warnings), "\n")
			cause, refused := sample.Refused[v.name]
			if !refused {
				cause, refused = v.cause, v.cause != "" && messages != ""
			}
			if refused {
				if !strings.Contains(messages, cause) {
					t.Errorf("got the messages %q, want one that says %q", messages, cause)
				}
			} else if diff := cmp.Diff(want, views(got.Items), cmpopts.EquateEmpty()); diff != "" || messages != "" {
				t.Errorf("messages %q; the result differs (-clean +varied):\n%s", messages, diff)
			}
		})
	}
}

func (s Sample) varied(t T, v variation) Files {
	if v.files != nil {
		return v.files(t, s.Files)
	}
	files := maps.Clone(s.Files)
	for name, text := range files {
		if s.Keeps == nil || !s.Keeps(v.name, name) {
			var err error
			if files[name], err = v.text(text); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
	}
	return files
}

// view is what a user sees of an item.
type view struct {
	Document  annotation.Document
	Text      string
	Contents  annotation.Contents
	Annotator string
}

func views(items []format.Item) []view {
	all := make([]view, len(items))
	for i, item := range items {
		doc := *item.Document
		// Names can come from those of files.
		doc.Name, doc.Text, doc.Source = strings.ToLower(doc.Name), nil, annotation.Source{Format: doc.Source.Format}
		all[i] = view{doc, string(item.Document.Text), item.Layer.Contents(), strings.ToLower(item.Annotator)}
	}
	return all
}
