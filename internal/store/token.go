package store

import "time"

// Token lets a program act as its user. Times are seconds since 1970.
type Token struct {
	ID, User         int64
	Name             string
	Created, Expires int64
	// Used is 0 until it has been.
	Used int64
}

const selectToken = `SELECT id, user_id, name, created_at, expires_at, used_at FROM tokens `

func tokenColumns(t *Token) []any {
	return []any{&t.ID, &t.User, &t.Name, &t.Created, &t.Expires, &t.Used}
}

// AddToken stores the hash of a token's secret.
func (t *Tx) AddToken(user int64, name string, hash []byte, expires time.Time) error {
	return t.exec(`INSERT INTO tokens (user_id, name, hash, expires_at) VALUES (?, ?, ?, ?)`, user, name, hash, expires.Unix())
}

// Tokens lists a user's tokens, the newest first, with those that have expired.
func (t *Tx) Tokens(user int64) ([]Token, error) {
	return all(t, tokenColumns, selectToken+`WHERE user_id = ? ORDER BY id DESC`, user)
}

// LiveToken finds a token that has not expired.
func (t *Tx) LiveToken(hash []byte) (Token, error) {
	return one(t, tokenColumns, selectToken+`WHERE hash = ? AND expires_at > unixepoch()`, hash)
}

// TouchToken notes that a token was used just now.
func (t *Tx) TouchToken(id int64) error {
	return t.exec(`UPDATE tokens SET used_at = unixepoch() WHERE id = ?`, id)
}

// RemoveToken deletes one of a user's tokens.
func (t *Tx) RemoveToken(user, id int64) error {
	return t.exec(`DELETE FROM tokens WHERE user_id = ? AND id = ?`, user, id)
}

// RemoveTokens deletes all of them.
func (t *Tx) RemoveTokens(user int64) error {
	return t.exec(`DELETE FROM tokens WHERE user_id = ?`, user)
}
