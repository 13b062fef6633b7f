package store

// State is how far an assignment or a document has come.
type State string

// The states. Only a document can be StateAdjudicated.
const (
	StateToDo        State = "todo"
	StateStarted     State = "started"
	StateFinished    State = "finished"
	StateReopened    State = "reopened"
	StateAdjudicated State = "adjudicated"
)

// Start is what an annotator finds in a document when they begin.
type Start string

// The starts.
const (
	// FromSuggestions is the imported annotation with the resolver's suggestions.
	FromSuggestions Start = "suggestions"
	FromImported    Start = "imported"
	FromBlank       Start = "blank"
)

// Assignment is one person's work on one document.
type Assignment struct {
	Document int64  `json:"document"`
	User     int64  `json:"user"`
	UserName string `json:"userName"`
	// Given is unset when they took the document up themselves.
	Given    bool  `json:"given"`
	Start    Start `json:"start" enum:"suggestions,imported,blank"`
	Practice bool  `json:"practice,omitempty"`
	// State is empty when there is no such assignment.
	State      State    `json:"state" enum:"todo,started,finished,reopened"`
	FinishedAt int64    `json:"finishedAt,omitempty" doc:"When it was last finished, in seconds since 1970."`
	Score      *float64 `json:"score,omitempty" doc:"The CoNLL score of a practice task when it was first finished."`
}

// Unaided reports whether the resolver must be kept out of it.
func (a Assignment) Unaided() bool { return a.Start == FromImported || a.Start == FromBlank }

const selectAssignment = `SELECT a.document_id, a.user_id, u.name, a.given, a.start, a.practice, a.state, a.finished_at, a.score
	FROM assignments a JOIN users u ON u.id = a.user_id `

func assignmentColumns(a *Assignment) []any {
	return []any{&a.Document, &a.User, &a.UserName, &a.Given, &a.Start, &a.Practice, &a.State, &a.FinishedAt, &a.Score}
}

// Assignments are those of one document, by name.
type Assignments []Assignment

// Assignments lists a document's assignments.
func (t *Tx) Assignments(document int64) (Assignments, error) {
	return all(t, assignmentColumns, selectAssignment+`WHERE a.document_id = ? ORDER BY u.name`, document)
}

// ProjectAssignments lists the assignments of all of a project's documents.
func (t *Tx) ProjectAssignments(project int64) (map[int64]Assignments, error) {
	assignments, err := all(t, assignmentColumns, selectAssignment+
		`JOIN live_documents d ON d.id = a.document_id WHERE d.project_id = ? ORDER BY u.name`, project)
	byDocument := map[int64]Assignments{}
	for _, a := range assignments {
		byDocument[a.Document] = append(byDocument[a.Document], a)
	}
	return byDocument, err
}

// UserAssignments lists a user's assignments in a project, by the names of their documents.
func (t *Tx) UserAssignments(project, user int64) ([]Assignment, error) {
	return all(t, assignmentColumns, selectAssignment+
		`JOIN live_documents d ON d.id = a.document_id WHERE d.project_id = ? AND a.user_id = ? ORDER BY d.name`, project, user)
}

// AllotmentFilter picks documents by who has them. Its zero value picks all.
type AllotmentFilter struct {
	// Name is a part of the document's.
	Name                     string
	State                    State
	User                     int64
	Unassigned, ToAdjudicate bool
}

// unassigned holds for a document d that nobody has but for practice, and is not adjudicated.
const unassigned = `(d.adjudicated_at = 0 AND NOT EXISTS (SELECT 1 FROM assignments WHERE document_id = d.id AND NOT practice))`

// AllottedDocuments lists by name those that pass a filter.
func (t *Tx) AllottedDocuments(project int64, f AllotmentFilter, page Page) ([]Document, error) {
	return all(t, documentColumns, selectDocument+`WHERE d.project_id = ?1 AND (?2 = '' OR instr(fold(d.name), ?2))
		AND (?3 = '' OR ?3 = (SELECT state FROM document_states WHERE document_id = d.id))
		AND (?4 = 0 OR d.id IN (SELECT document_id FROM assignments WHERE user_id = ?4))
		AND (NOT ?5 OR `+unassigned+`) AND (NOT ?6 OR `+toAdjudicate+`) ORDER BY d.name LIMIT ?7 OFFSET ?8`,
		project, fold(f.Name), f.State, f.User, f.Unassigned, f.ToAdjudicate, page.limit(), page.Offset)
}

// CountUnassigned counts the documents that are left to give out.
func (t *Tx) CountUnassigned(project int64) (int, error) {
	return one(t, value[int], `SELECT count(*) FROM live_documents d WHERE project_id = ? AND `+unassigned, project)
}

// Of returns a user's assignment, which has only its User set when there is none.
func (assignments Assignments) Of(user int64) Assignment {
	for _, a := range assignments {
		if a.User == user {
			return a
		}
	}
	return Assignment{User: user}
}

// SaveAssignment adds or replaces an assignment.
func (t *Tx) SaveAssignment(a Assignment) error {
	return t.exec(`REPLACE INTO assignments VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		a.Document, a.User, a.Given, a.Start, a.Practice, a.State, a.FinishedAt, a.Score)
}

// RemoveAssignment takes a document off someone's queue. Their layer stays.
func (t *Tx) RemoveAssignment(document, user int64) error {
	return t.exec(`DELETE FROM assignments WHERE document_id = ? AND user_id = ?`, document, user)
}
