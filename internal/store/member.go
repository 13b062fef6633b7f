package store

import (
	"slices"
	"time"
)

// Role is what someone may do in a project. It is empty for an outsider.
type Role string

// The roles. Each may do all that the one before it may.
const (
	AnnotatorRole   Role = "annotator"
	AdjudicatorRole Role = "adjudicator"
	LeadRole        Role = "lead"
)

// Roles lists the roles, the least first.
var Roles = []Role{AnnotatorRole, AdjudicatorRole, LeadRole}

// AtLeast reports whether r may do all that other may.
func (r Role) AtLeast(other Role) bool { return slices.Index(Roles, r) >= slices.Index(Roles, other) }

// Member is someone in a project.
type Member struct {
	User
	Role Role `json:"role" enum:"annotator,adjudicator,lead"`
}

// Team lists a project's members by name.
func (t *Tx) Team(project int64) ([]Member, error) {
	return all(t, func(m *Member) []any { return append(userColumns(&m.User), &m.Role) },
		`SELECT id, name, password_hash, admin, stand_in, identity IS NOT NULL, role FROM members JOIN users ON id = user_id
		WHERE project_id = ? ORDER BY name`, project)
}

// Standing is a user's role in a project, with what the project lets them see.
type Standing struct {
	Role Role
	// Open is set when annotators see one another's work.
	Open bool
}

// Standing finds a user's place in a project.
func (t *Tx) Standing(project, user int64) (Standing, error) {
	return one(t, func(s *Standing) []any { return []any{&s.Role, &s.Open} },
		`SELECT ifnull((SELECT role FROM members WHERE project_id = ?1 AND user_id = ?2), ''), shared OR open_layers
		FROM live_projects WHERE id = ?1`, project, user)
}

// LeadsAny reports whether a user is the lead of some project.
func (t *Tx) LeadsAny(user int64) (bool, error) {
	return one(t, value[bool], `SELECT EXISTS (SELECT 1 FROM members WHERE user_id = ? AND role = 'lead')`, user)
}

// SetRole makes a user a member, or changes their role.
func (t *Tx) SetRole(project, user int64, role Role) error {
	return t.exec(`REPLACE INTO members VALUES (?, ?, ?)`, project, user, role)
}

// RemoveMember takes a user out of a project. Their layers stay.
func (t *Tx) RemoveMember(project, user int64) error {
	return t.exec(`DELETE FROM members WHERE project_id = ? AND user_id = ?`, project, user)
}

// Invitation lets some people join a project.
type Invitation struct {
	ID      int64 `json:"id"`
	Project int64 `json:"project"`
	Role    Role  `json:"role"`
	// Places is how many people can still use it.
	Places  int   `json:"places"`
	Expires int64 `json:"expires" doc:"Seconds since 1970."`
}

const selectInvitation = `SELECT id, project_id, role, places, expires_at FROM invitations WHERE places > 0 AND expires_at > unixepoch() `

func invitationColumns(i *Invitation) []any {
	return []any{&i.ID, &i.Project, &i.Role, &i.Places, &i.Expires}
}

// AddInvitation stores an invitation under the hash of its secret.
func (t *Tx) AddInvitation(hash []byte, project int64, role Role, places int, expires time.Time) error {
	return t.exec(`INSERT INTO invitations (hash, project_id, role, places, expires_at) VALUES (?, ?, ?, ?, ?)`,
		hash, project, role, places, expires.Unix())
}

// Invitation finds a live invitation.
func (t *Tx) Invitation(hash []byte) (Invitation, error) {
	return one(t, invitationColumns, selectInvitation+`AND hash = ?`, hash)
}

// Invitations lists a project's live invitations, the oldest first.
func (t *Tx) Invitations(project int64) ([]Invitation, error) {
	return all(t, invitationColumns, selectInvitation+`AND project_id = ? ORDER BY id`, project)
}

// TakePlace uses one place of an invitation.
func (t *Tx) TakePlace(invitation int64) error {
	return t.exec(`UPDATE invitations SET places = places - 1 WHERE id = ?`, invitation)
}

// RemoveInvitation withdraws an invitation.
func (t *Tx) RemoveInvitation(project, id int64) error {
	return t.exec(`DELETE FROM invitations WHERE project_id = ? AND id = ?`, project, id)
}
