package store

import "time"

// User is an account.
type User struct {
	ID           int64  `json:"id"`
	Name         string `json:"name"`
	PasswordHash string `json:"-"`
	Admin        bool   `json:"admin,omitempty"`
	// StandIn owns layers that no person made here, and can never sign in.
	StandIn bool `json:"standIn,omitempty"`
	// SignsOn is set when it is connected to an identity of single sign-on.
	SignsOn bool `json:"-"`
}

// CanSignIn reports whether an account can do without a one-time link.
func (u User) CanSignIn() bool { return u.PasswordHash != "" || u.SignsOn }

const selectUser = `SELECT id, name, password_hash, admin, stand_in, identity IS NOT NULL FROM users `

func userColumns(u *User) []any {
	return []any{&u.ID, &u.Name, &u.PasswordHash, &u.Admin, &u.StandIn, &u.SignsOn}
}

// Users lists the accounts of people, the oldest first.
func (t *Tx) Users() ([]User, error) {
	return all(t, userColumns, selectUser+`WHERE NOT stand_in ORDER BY id`)
}

// User finds an account by id.
func (t *Tx) User(id int64) (User, error) { return one(t, userColumns, selectUser+`WHERE id = ?`, id) }

// UserNamed finds an account by name, whatever the letter case.
func (t *Tx) UserNamed(name string) (User, error) {
	return one(t, userColumns, selectUser+`WHERE name = ?`, name)
}

// AddUser stores a new account and returns its id.
func (t *Tx) AddUser(u User) (int64, error) {
	return t.insert(`INSERT INTO users (name, password_hash, admin, stand_in) VALUES (?, ?, ?, ?)`, u.Name, u.PasswordHash, u.Admin, u.StandIn)
}

// UpdateUser stores an account's name, password and rights.
func (t *Tx) UpdateUser(u User) error {
	return t.exec(`UPDATE users SET name = ?, password_hash = ?, admin = ? WHERE id = ?`, u.Name, u.PasswordHash, u.Admin, u.ID)
}

// UserWithIdentity finds the account that an identity of single sign-on is connected to.
func (t *Tx) UserWithIdentity(identity string) (User, error) {
	return one(t, userColumns, selectUser+`WHERE identity = ?`, identity)
}

// SetIdentity with "" disconnects an account.
func (t *Tx) SetIdentity(user int64, identity string) error {
	return t.exec(`UPDATE users SET identity = nullif(?, '') WHERE id = ?`, identity, user)
}

// SecretKind says what a secret lets its holder do.
type SecretKind string

// The kinds of secret.
const (
	Session    SecretKind = "session"
	SignInLink SecretKind = "link"
)

// AddSecret stores the hash of a secret, and clears out those that have expired.
func (t *Tx) AddSecret(kind SecretKind, hash []byte, user int64, expires time.Time) error {
	if err := t.exec(`DELETE FROM secrets WHERE expires_at <= unixepoch()`); err != nil {
		return err
	}
	return t.exec(`INSERT INTO secrets VALUES (?, ?, ?, ?)`, hash, kind, orNull(user), expires.Unix())
}

// SecretOwner returns the user of a live secret, or 0 if it has none.
func (t *Tx) SecretOwner(kind SecretKind, hash []byte) (int64, error) {
	return one(t, value[int64],
		`SELECT ifnull(user_id, 0) FROM secrets WHERE hash = ? AND kind = ? AND expires_at > unixepoch()`, hash, kind)
}

// RemoveSecret ends a session or uses up a link.
func (t *Tx) RemoveSecret(hash []byte) error {
	return t.exec(`DELETE FROM secrets WHERE hash = ?`, hash)
}

// RemoveOtherSecrets ends all of a user's sessions and links but one.
func (t *Tx) RemoveOtherSecrets(user int64, keep []byte) error {
	return t.exec(`DELETE FROM secrets WHERE user_id = ? AND hash <> ?`, user, keep)
}

// CountSecrets counts a user's live ones of a kind.
func (t *Tx) CountSecrets(kind SecretKind, user int64) (int, error) {
	return one(t, value[int], `SELECT count(*) FROM secrets WHERE kind = ? AND user_id = ? AND expires_at > unixepoch()`, kind, user)
}
