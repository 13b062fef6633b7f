package store

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"time"
)

// An archive is a zip with this file, and for each table a file with a JSON array
// on each line: first the names of its columns, and then its rows.
const manifestName = "referent-project.json"

// The limits of an archive.
const (
	archiveVersion     = 1
	maxArchiveUnpacked = 32 << 30
	maxArchiveRow      = 512 << 20
)

type manifest struct {
	Version int `json:"version"`
	// Schema is the last migration of the database that it came from.
	Schema  int64  `json:"schema"`
	Project string `json:"project"`
	Created int64  `json:"created"`
}

// WriteArchive writes all that the database holds of a project, but no password.
func (t *Tx) WriteArchive(ctx context.Context, project int64, to io.Writer) error {
	p, projectErr := t.Project(project)
	schema, schemaErr := one(t, value[int64], `SELECT max(version_id) FROM goose_db_version`)
	tables, err := t.projectTables()
	if err := cmp.Or(projectErr, schemaErr, err); err != nil {
		return err
	}
	archive, now := zip.NewWriter(to), time.Now()
	create := func(name string, first any) (*json.Encoder, error) {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: now})
		if err != nil {
			return nil, err
		}
		lines := json.NewEncoder(file)
		lines.SetEscapeHTML(false)
		return lines, lines.Encode(first)
	}
	if _, err := create(manifestName, manifest{archiveVersion, schema, p.Name, now.Unix()}); err != nil {
		return err
	}
	for _, table := range tables {
		if table.name == "users" {
			table.columns = slices.DeleteFunc(table.columns, func(c column) bool { return !slices.Contains([]string{"id", "name", "stand_in"}, c.name) })
		}
		lines, err := create(table.name+".jsonl", table.columnNames())
		if err == nil {
			err = t.eachRow(table, project, func(row []any) error { return cmp.Or(lines.Encode(row), ctx.Err()) })
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// BadArchive says why a file is not a whole archive that this program can read.
type BadArchive struct{ Cause error }

func (b *BadArchive) Error() string { return b.Cause.Error() }

// Unpack makes a database at path that holds just an archive's project. It loads
// the rows into the schema that they came from and migrates that, so an archive
// stays readable for as long as a database does.
func Unpack(ctx context.Context, archive *zip.Reader, path string) (*Store, error) {
	files, m, err := openArchive(archive)
	if err != nil {
		return nil, &BadArchive{err}
	}
	dsn, err := dataSource(path)
	if err != nil {
		return nil, err
	}
	dsn += "&_pragma=synchronous(OFF)"
	if err := migrate(ctx, dsn, m.Schema, ""); errors.Is(err, errNewer) {
		return nil, &BadArchive{err}
	} else if err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", dsn)
	if err != nil {
		return nil, err
	}
	tx, err := begin(ctx, db)
	if err == nil {
		if err = (&pool{DB: db}).transact(tx, func(tx *Tx) error { return tx.load(ctx, files) }); err != nil && ctx.Err() == nil {
			err = &BadArchive{fmt.Errorf("it is damaged: %w", err)}
		}
	}
	if err := errors.Join(err, db.Close()); err != nil {
		return nil, err
	}
	return Open(ctx, path, "")
}

// openArchive also finds the files in a folder, as after unpacking and packing again.
func openArchive(archive *zip.Reader) (files fs.FS, m manifest, err error) {
	var unpacked uint64
	for _, entry := range archive.File {
		if unpacked += min(entry.UncompressedSize64, maxArchiveUnpacked+1); unpacked > maxArchiveUnpacked {
			return nil, m, fmt.Errorf("it unpacks to more than the limit of %d GB", maxArchiveUnpacked>>30)
		}
	}
	i := slices.IndexFunc(archive.File, func(entry *zip.File) bool { return path.Base(entry.Name) == manifestName })
	if i < 0 {
		return nil, m, errors.New("it is not a project's archive, as it lacks " + manifestName + "; corpora and releases go in through a project's import")
	}
	if files, err = fs.Sub(archive, path.Dir(archive.File[i].Name)); err != nil {
		return nil, m, err
	}
	switch err := eachLine(files, manifestName, func(line []byte) error { return json.Unmarshal(line, &m) }); {
	case err != nil:
		return nil, m, err
	case m.Version > archiveVersion:
		return nil, m, fmt.Errorf("%w: its version is %d, and this one reads up to %d", errNewer, m.Version, archiveVersion)
	case m.Version < 1 || m.Schema < 1:
		return nil, m, errors.New(manifestName + " lacks its versions")
	}
	return files, m, nil
}

func eachLine(files fs.FS, name string, use func([]byte) error) error {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxArchiveRow)
	for number := 1; lines.Scan(); number++ {
		if err := use(lines.Bytes()); err != nil {
			return fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (t *Tx) load(ctx context.Context, files fs.FS) error {
	tables, err := t.projectTables()
	if err != nil {
		return err
	}
	for _, known := range tables {
		given := table{name: known.name}
		var insertion string
		if err := eachLine(files, known.name+".jsonl", func(line []byte) (err error) {
			if insertion == "" {
				if given.columns, err = known.columnsNamed(line); err == nil {
					insertion = given.insertion()
				}
				return err
			}
			row, err := given.decodeRow(line)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			return t.exec(insertion, row...)
		}); err != nil {
			return err
		}
	}
	if projects, err := one(t, value[int], `SELECT count(*) FROM projects`); err != nil || projects != 1 {
		return cmp.Or(err, errors.New("it does not hold one project"))
	}
	return nil
}

// columnsNamed takes the first line of a table's file. No name of the file's goes into SQL.
func (t table) columnsNamed(line []byte) (columns []column, err error) {
	var names []string
	if err := json.Unmarshal(line, &names); err != nil || len(names) == 0 {
		return nil, cmp.Or(err, errors.New("it names no column"))
	}
	for _, name := range names {
		i := slices.Index(t.columnNames(), name)
		if i < 0 {
			return nil, fmt.Errorf("there is no column %q", name)
		}
		columns = append(columns, t.columns[i])
	}
	return columns, nil
}

func (t table) decodeRow(line []byte) (row []any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber() // A strict table takes the digits for its type of number.
	if err := decoder.Decode(&row); err != nil || len(row) != len(t.columns) {
		return nil, cmp.Or(err, fmt.Errorf("it has %d values for %d columns", len(row), len(t.columns)))
	}
	for i, value := range row {
		if text, isText := value.(string); isText && t.columns[i].kind == "BLOB" {
			if row[i], err = base64.StdEncoding.AppendDecode([]byte{}, []byte(text)); err != nil {
				return nil, err
			}
		}
	}
	return row, nil
}
