package demo

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

//go:embed disputed/*.txt
var disputed embed.FS

// Labellers name the owners of the layers of a Dispute.
var Labellers = []string{"Model A", "Model B"}

// Dispute is a document without annotation, and a layer of it from each of the
// Labellers. One model wrote both, and made them differ on purpose.
type Dispute struct {
	Item   format.Item
	Layers []*annotation.Layer
	// Settled is set for the one that comes adjudicated, as the first layer has it.
	Settled bool
}

// Disputes returns fresh copies of them, in the order of their names.
func Disputes() (disputes []Dispute, err error) {
	scheme, err := annotation.BuiltinScheme("plain")
	if err != nil {
		return nil, err
	}
	files, err := fs.Glob(disputed, "disputed/*.a.txt")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		dispute, err := readDispute(strings.TrimSuffix(path.Base(file), ".a.txt"), scheme)
		if err != nil {
			return nil, err
		}
		disputes = append(disputes, dispute)
	}
	return disputes, nil
}

func readDispute(name string, scheme *annotation.Scheme) (d Dispute, err error) {
	d.Settled = name == "school-boat"
	for _, version := range []string{"a", "b"} {
		markup, err := disputed.ReadFile("disputed/" + name + "." + version + ".txt")
		if err != nil {
			return d, err
		}
		item, err := read(name+".txt", string(markup), scheme)
		if err != nil {
			return d, err
		}
		if d.Item.Document != nil && !slices.Equal(d.Item.Document.Text, item.Document.Text) {
			return d, fmt.Errorf("the versions of %s have different texts", name)
		}
		d.Item, d.Layers = item, append(d.Layers, item.Layer)
	}
	d.Item.Layer, err = annotation.NewLayer(len(d.Item.Document.Text), annotation.Contents{})
	return d, err
}
