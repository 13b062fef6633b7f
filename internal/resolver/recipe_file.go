package resolver

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"

	"referent/internal/format"
	"referent/internal/words"
)

// MaxRecipeSize is the most bytes that a recipe may have.
const MaxRecipeSize = 1 << 20

//go:embed recipes/*.json
var builtinRecipes embed.FS

// Recipes describes the recipes that LoadRecipe knows by name, the default first.
func Recipes() []Builtin {
	files, _ := builtinRecipes.ReadDir("recipes") // It is embedded.
	recipes := make([]Builtin, 0, len(files))
	for _, file := range files {
		var recipe Builtin
		data, _ := builtinRecipes.ReadFile("recipes/" + file.Name())
		_ = json.Unmarshal(data, &recipe) // A test loads each.
		if recipe.Name == DefaultRecipe {
			recipes = slices.Insert(recipes, 0, recipe)
		} else {
			recipes = append(recipes, recipe)
		}
	}
	return recipes
}

// LoadRecipe returns a built-in recipe, or reads a file as ParseRecipe does.
func LoadRecipe(nameOrPath string) (*Recipe, error) {
	if data, err := builtinRecipes.ReadFile("recipes/" + nameOrPath + ".json"); err == nil {
		return ParseRecipe(nameOrPath, data)
	}
	file, err := os.Open(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		var names []string
		for _, recipe := range Recipes() {
			names = append(names, recipe.Name)
		}
		return nil, fmt.Errorf("there is no recipe or file %q; the built-in recipes are %s", nameOrPath, strings.Join(names, ", "))
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, MaxRecipeSize+1))
	if err != nil {
		return nil, err
	}
	return ParseRecipe(nameOrPath, data)
}

// ParseRecipe reads a recipe in JSON, or a system description in BART's XML.
// Its errors say name, which is the file's, and what is wrong.
func ParseRecipe(name string, data []byte) (recipe *Recipe, err error) {
	file := recipeFile{name: name}
	// Byte order marks and the zeros of UTF-16 come before the first character.
	switch start := bytes.TrimLeft(data, "\x00\xef\xbb\xbf\xfe\xff\ufeff \t\r\n"); {
	case len(data) > MaxRecipeSize:
		err = file.problem(0, "it is larger than the limit of %s", words.Size(MaxRecipeSize))
	case bytes.HasPrefix(start, []byte("<")):
		recipe, err = file.parseBART(data)
	default:
		recipe, err = file.parseJSON(data)
	}
	if err == nil {
		if err = recipe.check(); err != nil {
			err = file.problem(0, "%v", err)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("recipe %w", err)
	}
	return recipe, nil
}

type recipeFile struct {
	name string
	in   format.Input
}

func (f *recipeFile) problem(line int, cause string, args ...any) error {
	return f.in.Problem(f.name, line, cause, args...)
}

func (f *recipeFile) parseJSON(data []byte) (*Recipe, error) {
	text, err := f.in.Decode(f.name, data, "")
	if err != nil {
		return nil, err
	}
	lineAt := func(offset int64) int { return 1 + strings.Count(text[:offset], "\n") }
	var recipe Recipe
	err = json.Unmarshal([]byte(text), &recipe)
	if recipe.Version > recipeVersion {
		return &recipe, nil // Its fields may mean something else, and check says so.
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, f.problem(lineAt(syntax.Offset), "it is neither JSON nor XML: %v", err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
		return nil, f.problem(lineAt(wrong.Offset), "%s must be %s", cmp.Or(field, "a recipe"), kindNames[wrong.Type.Kind()])
	}
	strict := json.NewDecoder(strings.NewReader(text))
	strict.DisallowUnknownFields()
	if err := strict.Decode(&recipe); err != nil {
		return nil, f.problem(0, "it has an %s; the fields are %s", strings.TrimPrefix(err.Error(), "json: "), fieldsOf(reflect.TypeFor[Recipe]()))
	}
	return &recipe, nil
}

var kindNames = map[reflect.Kind]string{
	reflect.Int: "a whole number", reflect.Float64: "a number", reflect.String: "text in quotes",
	reflect.Slice: "a list in [ ]", reflect.Struct: "an object in { }", reflect.Bool: "true or false",
}

// fieldsOf lists the JSON keys of a struct, with those inside its plain parts.
func fieldsOf(t reflect.Type) string {
	var names []string
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Type.Kind() == reflect.Struct && name != "" {
			name += " (" + fieldsOf(field.Type) + ")"
		}
		if name != "" {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}
