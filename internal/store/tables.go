package store

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// table is a table that holds something of a project. They are found from the
// schema, so that an archive leaves out no table that is added later.
type table struct {
	name    string
	columns []column
	// filter picks the rows of the project ?1.
	filter string
}

type column struct {
	name, kind string
	// parent is the table whose numbers it holds. A numbered table's id names itself.
	parent string
}

// These have a project's rows, but belong to the server that they are on.
var serverTables = []string{"invitations", "jobs"}

// derivedColumns are kept by triggers.
var derivedColumns = []string{"corpus_entities.live", "corpus_entities.open", "corpus_entities.suspects", "corpus_entities.doubt"}

type foreignKey struct{ from, parent string }

// projectTables lists each table after those that it must refer to, starting with
// the accounts and files that the project uses.
func (t *Tx) projectTables() ([]table, error) {
	names, err := all(t, value[string], `SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name`)
	if err != nil {
		return nil, err
	}
	keys := map[string][]foreignKey{}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return slices.Contains(serverTables, name) }) {
		if keys[name], err = all(t, func(k *foreignKey) []any { return []any{&k.from, &k.parent} },
			`SELECT "from", "table" FROM pragma_foreign_key_list(?) WHERE seq = 0 ORDER BY id`, name); err != nil {
			return nil, err
		}
	}
	tables := []table{{name: "users"}, {name: "blobs"}, {name: "projects", filter: "id = ?1"}}
	for added := true; added; {
		added = false
		for _, name := range names {
			if filter := filterOf(name, keys[name], tables); filter != "" {
				tables, added = append(tables, table{name: name, filter: filter}), true
			}
		}
	}
	for i := range tables {
		if tables[i].columns, err = t.columnsOf(tables[i].name, keys[tables[i].name]); err != nil {
			return nil, err
		}
	}
	tables[0].filter, tables[1].filter = usedBy(tables, keys, "users", "id"), usedBy(tables, keys, "blobs", "hash")
	return tables, nil
}

// filterOf is empty for a table that is listed, is not a project's, or must wait for another.
func filterOf(name string, keys []foreignKey, listed []table) (filter string) {
	find := func(name string) int { return slices.IndexFunc(listed, func(t table) bool { return t.name == name }) }
	if find(name) >= 0 {
		return ""
	}
	for _, key := range keys {
		switch i := find(key.parent); {
		case key.parent == name || key.from == "current_layer_id": // Earlier rows, and a deferred key.
		case i < 0:
			return ""
		case key.from == "project_id":
			filter = "project_id = ?1"
		case listed[i].filter != "":
			filter = cmp.Or(filter, fmt.Sprintf("%s IN (SELECT id FROM %s WHERE %s)", key.from, key.parent, listed[i].filter))
		}
	}
	return filter
}

func (t *Tx) columnsOf(name string, keys []foreignKey) ([]column, error) {
	columns, err := all(t, func(c *column) []any { return []any{&c.name, &c.kind, &c.parent} },
		`SELECT name, type, iif(type = 'INTEGER' AND pk = 1 AND name IN ('id', 'number'), ?1, '') FROM pragma_table_info(?1)`, name)
	for i := range columns {
		for _, key := range keys {
			if c := &columns[i]; key.from == c.name && c.kind == "INTEGER" {
				c.parent = key.parent
			}
		}
		if columns[i].name == "project_id" { // Also where it is only part of a key.
			columns[i].parent = "projects"
		}
	}
	return slices.DeleteFunc(columns, func(c column) bool { return slices.Contains(derivedColumns, name+"."+c.name) }), err
}

// usedBy picks the rows of a table that projects share.
func usedBy(tables []table, keys map[string][]foreignKey, shared, id string) string {
	var uses []string
	for _, t := range tables {
		for _, key := range keys[t.name] {
			if key.parent == shared {
				uses = append(uses, fmt.Sprintf("SELECT %s FROM %s WHERE %s", key.from, t.name, t.filter))
			}
		}
	}
	return id + " IN (" + strings.Join(uses, " UNION ") + ")"
}

func (t table) columnNames() []string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = c.name
	}
	return names
}

// eachRow reads a project's rows of a table in the order in which they were added.
func (t *Tx) eachRow(of table, project int64, use func([]any) error) error {
	unordered, err := one(t, value[bool], `SELECT wr FROM pragma_table_list(?)`, of.name)
	if err != nil {
		return err
	}
	order := map[bool]string{false: " ORDER BY rowid"}[unordered]
	rows, err := t.tx.Query(`SELECT "`+strings.Join(of.columnNames(), `", "`)+`" FROM `+of.name+` WHERE `+of.filter+order, project)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	values, targets := make([]any, len(of.columns)), make([]any, len(of.columns))
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := use(values); err != nil {
			return err
		}
	}
	return rows.Err()
}

// insertion is the statement that adds one row.
func (t table) insertion() string {
	return `INSERT INTO ` + t.name + ` ("` + strings.Join(t.columnNames(), `", "`) + `") VALUES (?` + strings.Repeat(", ?", len(t.columns)-1) + `)`
}
