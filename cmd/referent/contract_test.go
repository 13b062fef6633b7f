package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// Each folder of testdata/releases is what one release promised and stored. None is ever changed.
var record = flag.String("record", "", "record this release's commands, API and Go names in testdata/releases/`NAME`")

func releases(t *testing.T) []string {
	t.Helper()
	folders, err := filepath.Glob(filepath.Join(testdata, "releases", "*"))
	if len(folders) == 0 {
		t.Fatalf("no release is recorded: %v", err)
	}
	return folders
}

var testdata, _ = filepath.Abs("testdata")

// need marks a fact that callers must supply. Such facts may go, and all others must stay.
const need = " NEEDS "

// holdTo records some text, or compares its facts with those of each release.
func holdTo(t *testing.T, file string, now []byte, facts func([]byte) []string) {
	t.Helper()
	if *record != "" {
		if err := os.WriteFile(filepath.Join(testdata, "releases", *record, file), now, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, folder := range releases(t) {
		then, err := os.ReadFile(filepath.Join(folder, file))
		if err != nil {
			t.Fatal(err)
		}
		for _, fault := range breaks(facts(then), facts(now)) {
			t.Errorf("against release %s: %s", filepath.Base(folder), fault)
		}
	}
}

func breaks(then, now []string) (faults []string) {
	for _, fact := range then {
		if !strings.Contains(fact, need) && !slices.Contains(now, fact) {
			faults = append(faults, "gone or changed: "+fact)
		}
	}
	for _, fact := range now {
		if subject, _, needed := strings.Cut(fact, need); needed && slices.Contains(then, subject) && !slices.Contains(then, fact) {
			faults = append(faults, "newly required: "+fact)
		}
	}
	return faults
}

func linesOf(text []byte) []string { return strings.Split(strings.TrimSpace(string(text)), "\n") }

func sortedLines(lines []string) []byte {
	return []byte(strings.Join(slices.Sorted(slices.Values(lines)), "\n") + "\n")
}

func TestOnlyAdditionsAreNoBreak(t *testing.T) {
	then := []string{"a", "a --x", "a" + need + "--x"}
	equal(t, "additions", breaks(then, []string{"a", "a --x", "a --y", "b", "b" + need + "--z"}), nil)
	equal(t, "breaks", breaks(then, []string{"a", "a" + need + "--y"}), []string{"gone or changed: a --x", "newly required: a NEEDS --y"})
}

func TestCommandsKeepWhatReleasesPromised(t *testing.T) {
	var facts []string
	var visit func(*kong.Node)
	visit = func(command *kong.Node) {
		name := command.FullPath()
		facts = append(facts, name)
		describe := func(what string, value *kong.Value) {
			facts = append(facts, fmt.Sprintf("%s %s switch=%t repeats=%t", name, what, value.IsBool(), value.IsCumulative()))
			if value.Required {
				facts = append(facts, name+need+what)
			}
			for choice := range strings.FieldsFuncSeq(value.Enum, func(r rune) bool { return r == ',' }) {
				facts = append(facts, fmt.Sprintf("%s %s=%s", name, what, choice))
			}
			for _, variable := range value.Tag.Envs {
				facts = append(facts, fmt.Sprintf("%s %s from $%s", name, what, variable))
			}
			if value.HasDefault && value.Name != "data" {
				facts = append(facts, fmt.Sprintf("%s %s is by default %s", name, what, value.Default))
			}
		}
		for _, f := range command.Flags {
			describe("--"+f.Name, f.Value)
		}
		for i, argument := range command.Positional {
			describe(fmt.Sprint("argument", i+1), argument)
		}
		for _, child := range command.Children {
			visit(child)
		}
	}
	visit(newParser(io.Discard, func(int) {}).Model.Node)
	holdTo(t, "commands.txt", sortedLines(facts), linesOf)
}

// openAPIFacts flattens a document, without its prose.
func openAPIFacts(document []byte) (facts []string) {
	var visit func(place string, value any, inProperties bool)
	visit = func(place string, value any, inProperties bool) {
		facts = append(facts, place)
		switch value := value.(type) {
		case map[string]any:
			for key, inner := range value {
				names, isList := inner.([]any)
				switch {
				case inProperties:
					visit(place+"/"+key, inner, false)
				case key == "required" && isList:
					for _, name := range names {
						facts = append(facts, fmt.Sprint(place, need, name))
					}
				case key == "parameters":
					for _, parameter := range names {
						fields := parameter.(map[string]any)
						if visit(fmt.Sprint(place, "?", fields["name"]), fields["schema"], false); fields["required"] == true {
							facts = append(facts, fmt.Sprint(place, need, fields["name"]))
						}
					}
				case !slices.Contains([]string{"description", "summary", "tags", "examples"}, key):
					visit(place+"/"+key, inner, key == "properties")
				}
			}
		case []any:
			for _, inner := range value {
				visit(place, inner, false)
			}
		default:
			facts = append(facts, fmt.Sprint(place, " = ", value))
		}
	}
	var decoded any
	if err := json.Unmarshal(document, &decoded); err != nil {
		panic(err)
	}
	visit("", decoded, false)
	return facts
}

func TestTheAPIKeepsWhatReleasesPromised(t *testing.T) {
	workIn(t, nil)
	site, link, _ := startServer(t)
	jar, _ := visit(t, link)
	response, err := (&http.Client{Jar: jar}).Get(site + "/api/v1/openapi.json")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	document, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	holdTo(t, "openapi.json", document, openAPIFacts)
}

func TestGoNamesKeepWhatReleasesPromised(t *testing.T) {
	var facts []string
	for folder := range strings.FieldsSeq("annotation autolink handlers migrations search static web") {
		paths, _ := filepath.Glob(filepath.Join(testdata, "../../..", folder, "*.go"))
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			ast.FileExports(file)
			for _, name := range exportedNames(file) {
				facts = append(facts, folder+" "+name)
			}
		}
	}
	holdTo(t, "go.txt", sortedLines(facts), linesOf)
}

func exportedNames(file *ast.File) (names []string) {
	typesOf := func(fields *ast.FieldList) (all []string) {
		for i := 0; fields != nil && i < len(fields.List); i++ {
			all = append(all, slices.Repeat([]string{types.ExprString(fields.List[i].Type)}, max(len(fields.List[i].Names), 1))...)
		}
		return all
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if receiver := typesOf(node.Recv); receiver == nil || ast.IsExported(strings.TrimPrefix(receiver[0], "*")) {
				names = append(names, fmt.Sprint("func ", receiver, node.Name, typesOf(node.Type.Params), typesOf(node.Type.Results)))
			}
			return false
		case *ast.ValueSpec:
			for _, name := range node.Names {
				names = append(names, "value "+name.Name)
			}
			return false
		case *ast.TypeSpec:
			names = append(names, "type "+node.Name.Name)
			if fields, isStruct := node.Type.(*ast.StructType); isStruct {
				for _, field := range fields.Fields.List {
					for _, name := range field.Names {
						names = append(names, fmt.Sprint("field ", node.Name, ".", name, " ", types.ExprString(field.Type)))
					}
				}
			}
			return false
		}
		return true
	})
	return names
}
