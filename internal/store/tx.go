package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
)

// Tx is a transaction. All queries are its methods.
type Tx struct {
	tx       *sql.Tx
	pool     *pool
	prepared map[string]*sql.Stmt
}

// pool is connections, each of which parses a query only once.
type pool struct {
	*sql.DB
	statements sync.Map
}

func (p *pool) statement(query string) (*sql.Stmt, error) {
	if known, ok := p.statements.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	statement, err := p.Prepare(query)
	if err != nil {
		return nil, err
	}
	known, raced := p.statements.LoadOrStore(query, statement)
	if raced {
		_ = statement.Close() // It has not been used.
	}
	return known.(*sql.Stmt), nil
}

func (t *Tx) prepare(query string) (*sql.Stmt, error) {
	if t.prepared[query] == nil {
		statement, err := t.pool.statement(query)
		if err != nil {
			return nil, err
		}
		t.prepared[query] = t.tx.Stmt(statement)
	}
	return t.prepared[query], nil
}

// Attempt takes back what work did if that fails, and leaves the rest of the
// transaction standing. Only its second error ends the transaction.
func (t *Tx) Attempt(work func() error) (failure, err error) {
	if err := t.exec(`SAVEPOINT attempt`); err != nil {
		return nil, err
	}
	if failure = work(); failure != nil {
		if err := t.exec(`ROLLBACK TO attempt`); err != nil {
			return failure, errors.Join(failure, err)
		}
	}
	return failure, t.exec(`RELEASE attempt`)
}

func (t *Tx) run(query string, args ...any) (sql.Result, error) {
	statement, err := t.prepare(query)
	if err != nil {
		return nil, err
	}
	return statement.Exec(args...)
}

func (t *Tx) exec(query string, args ...any) error {
	_, err := t.run(query, args...)
	return err
}

func (t *Tx) insert(query string, args ...any) (int64, error) {
	result, err := t.run(query, args...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

// all runs a query and scans each row into the fields that columns lists.
func all[T any](t *Tx, columns func(*T) []any, query string, args ...any) ([]T, error) {
	statement, err := t.prepare(query)
	if err != nil {
		return nil, err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	results := []T{}
	for rows.Next() {
		var result T
		if err := rows.Scan(columns(&result)...); err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, rows.Err()
}

// one is all for a query that must find a row.
func one[T any](t *Tx, columns func(*T) []any, query string, args ...any) (T, error) {
	results, err := all(t, columns, query, args...)
	if err == nil && len(results) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		var none T
		return none, err
	}
	return results[0], nil
}

func value[T any](result *T) []any { return []any{result} }

func record[T any](result *T) []any { return []any{fromJSON{result}} }

// fromJSON scans a JSON column into what it points to, and NULL into nothing.
type fromJSON struct{ target any }

func (f fromJSON) Scan(column any) error {
	switch text := column.(type) {
	case nil:
		return nil
	case string:
		return json.Unmarshal([]byte(text), f.target)
	default:
		return fmt.Errorf("a JSON column holds %T", column)
	}
}

func toJSON(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // Only plain values are stored.
	}
	return string(data)
}

// orNull stores the id 0 as NULL.
func orNull(id int64) sql.NullInt64 { return sql.NullInt64{Int64: id, Valid: id != 0} }
