package store

import (
	"database/sql/driver"
	"strings"

	"golang.org/x/text/unicode/norm"
	"modernc.org/sqlite"
)

// fold evens out letter case, which SQLite does only for ASCII, and the two
// ways to spell an accent. Queries have it too; the schema must not, so that
// other programs can open the file.
func fold(text string) string { return strings.ToLower(norm.NFC.String(text)) }

func init() {
	sqlite.MustRegisterDeterministicScalarFunction("fold", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		text, _ := args[0].(string)
		return fold(text), nil
	})
}
