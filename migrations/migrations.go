// Package migrations holds the database's schema as goose migrations. One that
// has been released never changes.
package migrations

import "embed"

// Files are the migrations.
//
//go:embed *.sql
var Files embed.FS
