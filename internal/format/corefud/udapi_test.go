package corefud

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/format"
	"referent/internal/format/treebank"
	"referent/internal/testenv"
)

//go:embed testdata/claims.py
var claimsModule []byte

// claimsOf lists the entities of a file as the nodes of their mentions, and the
// links between them. It checks that they are as many as the layer has.
func claimsOf(t *testing.T, file string, layer *annotation.Layer) (claims []string) {
	p, bad := splitDocuments(file)[0].parse(func(*treebank.Fault) {})
	if bad != nil {
		t.Fatalf("%v in\n%s", bad, file)
	}
	mentions := map[string][]string{}
	for _, b := range p.mentions {
		mentions[b.entity] = append(mentions[b.entity], strings.Trim(fmt.Sprint(b.nodes()), "[]"))
	}
	for _, members := range mentions {
		slices.Sort(members)
		claims = append(claims, "entity "+strings.Join(members, "|"))
	}
	for _, node := range p.nodes {
		links, _ := linksOf(node) // The file has been parsed.
		for _, l := range links {
			claims = append(claims, map[bool]string{true: "split ", false: "bridge "}[l.split]+mentions[l.antecedent][0]+" < "+mentions[l.anaphor][0])
		}
	}
	nonReferring := len(slices.DeleteFunc(layer.Mentions(), func(m *annotation.Mention) bool { return m.Entity != "" }))
	if len(p.mentions) != len(layer.Mentions()) || len(mentions) != len(layer.Entities())+nonReferring {
		t.Fatalf("%d mentions in %d entities are written for %+v in\n%s", len(p.mentions), len(mentions), layer.Contents(), file)
	}
	return claims
}

// harmless are progress, files that differ in their declarations, and the word
// "its", whose type differs from its entity's in gumStyle and is kept so.
var harmless = regexp.MustCompile(`.*(\[ *INFO\]|Mismatch in global\.Entity|etype mismatch in <1#4, its>).*\n`)

// udapiAgrees runs Udapi once over the exports of all items, as it is slow to start.
func udapiAgrees(t *testing.T, items []format.Item) {
	udapy, folder := testenv.Program(t, "udapy"), t.TempDir()
	files, want := make([]string, len(items)), map[string][]string{}
	for i, item := range items {
		files[i], _ = export(t, item)
		name := fmt.Sprintf("%05d.conllu", i)
		want[name] = claimsOf(t, files[i], item.Layer)
		if err := os.WriteFile(filepath.Join(folder, name), []byte(files[i]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "claims.py"), claimsModule, 0o600); err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	command := exec.Command(udapy, "read.Conllu", "files=!*.conllu", "strict=1", "util.Eval", "doc=import claims; claims.report(doc)")
	command.Env = append(os.Environ(), "PYTHONPATH="+folder)
	command.Dir, command.Stderr = folder, &log
	output, err := command.Output()
	complaints, read := strings.TrimSpace(harmless.ReplaceAllString(log.String(), "")), 0
	for line := range bytes.Lines(output) {
		var got struct {
			File   string
			Claims []string
		}
		if err := json.Unmarshal(line, &got); err != nil {
			t.Fatalf("%v in Udapi's output %.200s", err, line)
		}
		if diff := cmp.Diff(want[got.File], got.Claims, cmpopts.EquateEmpty(), cmpopts.SortSlices(strings.Compare)); diff != "" {
			t.Fatalf("(-Referent +Udapi)\n%s\n%.3000s", diff, files[read])
		}
		read++
	}
	if read < len(files) {
		t.Fatalf("Udapi stopped (%v): %s\n%.3000s", err, complaints, files[read])
	}
	if err != nil || complaints != "" {
		t.Fatalf("Udapi complains (%v): %.3000s", err, complaints)
	}
}

func TestUdapiAgreesOnDrawnAnnotation(t *testing.T) {
	testenv.Program(t, "udapy")
	var items []format.Item
	annotationtest.Check(t, func(t *rapid.T) {
		drawn := drawItem(t)
		items = append(items, drawn)
		file, _ := export(t, drawn)
		for _, source := range []string{story, gumStyle, file} {
			item := readClean(t, source)[0]
			items = append(items, format.Item{Document: item.Document, Layer: annotationtest.Layer(t, item.Document)})
			for i := range rapid.IntRange(1, 8).Draw(t, "edits") {
				_, _ = item.Layer.Apply(annotationtest.Edit(t, item.Document, item.Layer, strconv.Itoa(i))) // A refused edit changes nothing.
			}
			items = append(items, item)
		}
	})
	udapiAgrees(t, items)
}

// UdapiAgrees is for the test of real samples, which imports catalog.
var UdapiAgrees = udapiAgrees
