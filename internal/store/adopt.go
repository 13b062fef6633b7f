package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// renumbering gives a project's rows the ids that they have in another database.
type renumbering struct {
	// offsets are added to the ids of each numbered table, which keeps their order.
	offsets map[string]int64
	users   map[int64]int64
	// suffix keeps the ids of links apart from those of the project's other copies.
	suffix string
}

// Adopt copies the one project of another database into this one under a name,
// and returns its id. The function account finds or makes each of its accounts here.
func (t *Tx) Adopt(ctx context.Context, from *Tx, name string, account func(User) (int64, error)) (int64, error) {
	project, projectErr := one(from, value[int64], `SELECT id FROM projects`)
	users, usersErr := all(from, userColumns, selectUser+`ORDER BY id`)
	tables, err := from.projectTables()
	if err := cmp.Or(projectErr, usersErr, err); err != nil {
		return 0, err
	}
	r := renumbering{offsets: map[string]int64{}, users: map[int64]int64{}, suffix: strings.ToLower(rand.Text()[:4])}
	for _, user := range users {
		if r.users[user.ID], err = account(user); err != nil {
			return 0, err
		}
	}
	tables = slices.DeleteFunc(tables, func(table table) bool { return table.name == "users" })
	for _, table := range tables {
		if id := table.columns[0]; id.parent == table.name {
			// From the sequence, since the index and caches may remember a deleted row's id.
			last, lastErr := one(t, value[int64], `SELECT ifnull((SELECT seq FROM sqlite_sequence WHERE name = ?), 0)`, table.name)
			first, err := one(from, value[int64], `SELECT ifnull(min(`+id.name+`), 1) FROM `+table.name)
			if r.offsets[table.name] = last + 1 - first; cmp.Or(lastErr, err) != nil {
				return 0, cmp.Or(lastErr, err)
			}
		}
	}
	for _, table := range tables {
		insertion := table.insertion()
		if table.name == "blobs" {
			insertion += ` ON CONFLICT DO NOTHING`
		}
		if err := from.eachRow(table, project, func(row []any) (err error) {
			for i, c := range table.columns {
				if row[i], err = r.value(table.name, c, row[i]); err != nil {
					return &BadArchive{fmt.Errorf("it is damaged: %s.%s: %w", table.name, c.name, err)}
				}
				if table.name == "projects" && c.name == "name" {
					row[i] = name
				}
			}
			return cmp.Or(t.exec(insertion, row...), ctx.Err())
		}); err != nil {
			return 0, err
		}
	}
	project += r.offsets["projects"]
	return project, t.exec(`INSERT INTO entity_changes (document_id, layer_id, entity_id) SELECT id, 0, '' FROM documents WHERE project_id = ?`, project)
}

func (r renumbering) id(table string, old int64) int64 {
	switch {
	case old == 0:
		return 0
	case table == "users":
		return r.users[old]
	default:
		return old + r.offsets[table]
	}
}

// digits renumbers an id that is written out, and leaves any other text as it is.
func (r renumbering) digits(table, text string) string {
	if old, err := strconv.ParseInt(text, 10, 64); err == nil {
		return strconv.FormatInt(r.id(table, old), 10)
	}
	return text
}

// value renumbers what foreign keys point to, and the ids that they do not cover.
func (r renumbering) value(table string, c column, value any) (any, error) {
	switch old := value.(type) {
	case []byte:
		return append([]byte{}, old...), nil // An empty one must not turn into NULL.
	case int64:
		if table == "pairs" && c.name == "implied_at" {
			return r.id("edits", old), nil
		} else if c.parent != "" {
			return r.id(c.parent, old), nil
		}
	case string:
		switch table + "." + c.name {
		case "links.id":
			return old + r.suffix, nil
		case "blind_answers.subject":
			if pair, found := strings.CutPrefix(old, "#"); found {
				return "#" + r.digits("pairs", pair), nil
			}
			return old + r.suffix, nil
		case "model_choices.model":
			return r.digits("models", old), nil
		case "links.record", "edits.change", "edits.request", "blind_answers.record", "linking.record", "models.record":
			return r.record(old)
		}
	}
	return value, nil
}

// numberedKeys are the keys in JSON records whose numbers are ids, with their tables.
var numberedKeys = map[string]string{
	"document": "documents", "newest": "documents", "learned": "documents", "heldOut": "documents",
	"decidedBy": "users", "pair": "pairs",
}

func (r renumbering) record(text string) (string, error) {
	var decoded any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&decoded); err != nil {
		return "", err
	}
	return toJSON(r.json("", decoded)), nil
}

// json takes a value with the key that it stands under. What users typed is
// always a string, so no key of theirs can be taken for one of ours.
func (r renumbering) json(key string, value any) any {
	switch v := value.(type) {
	case json.Number:
		if table := numberedKeys[key]; table != "" {
			return json.Number(r.digits(table, string(v)))
		}
	case []any:
		if key == "documents" { // A single number there is a count.
			key = "document"
		}
		for i := range v {
			v[i] = r.json(key, v[i])
		}
	case map[string]any:
		renumbered := make(map[string]any, len(v))
		for inner, value := range v {
			if key == "verdicts" {
				inner = r.digits("users", inner)
			}
			renumbered[inner] = r.json(inner, value)
		}
		if id, isText := v["id"].(string); isText && v["corpusEntity"] != nil && v["anchors"] != nil {
			renumbered["id"] = id + r.suffix
		}
		if instead, isText := v["instead"].(string); isText && key == "" {
			renumbered["instead"] = r.destination(instead)
		}
		return renumbered
	}
	return value
}

// destination renumbers a BlindRecord's Instead.
func (r renumbering) destination(instead string) string {
	switch kind, rest, _ := strings.Cut(instead, " "); kind {
	case "link":
		return instead + r.suffix
	case "entity":
		document, entity, _ := strings.Cut(rest, " ")
		return kind + " " + r.digits("documents", document) + " " + entity
	default:
		return instead
	}
}
