package store

// JobState is how far a job has come.
type JobState string

// The states of a job.
const (
	Queued    JobState = "queued"
	Running   JobState = "running"
	Done      JobState = "done"
	Failed    JobState = "failed"
	Cancelled JobState = "cancelled"
)

// Job is long work that outlives a restart.
type Job struct {
	ID        int64        `json:"id"`
	Project   int64        `json:"project" doc:"0 for work on what all projects share."`
	Kind      string       `json:"kind"`
	Arguments JobArguments `json:"-"`
	State     JobState     `json:"state"`
	Done      int          `json:"done"`
	Total     int          `json:"total"`
	Outcome   JobOutcome   `json:"outcome"`
}

// JobArguments say what a job works on. Each kind uses a few of them.
type JobArguments struct {
	Upload    string  `json:"upload,omitempty"`
	Format    string  `json:"format,omitempty"`
	Encoding  string  `json:"encoding,omitempty"`
	Language  string  `json:"language,omitempty"`
	Documents []int64 `json:"documents,omitempty"`

	Choices   map[string]string `json:"choices,omitempty"`
	Preview   bool              `json:"preview,omitempty"`
	As        string            `json:"as,omitempty"`
	Annotator string            `json:"annotator,omitempty"`

	Release *ReleasePlan `json:"release,omitempty"`
	Method  string       `json:"method,omitempty"`

	Action string `json:"action,omitempty"`

	Recipe       string `json:"recipe,omitempty"`
	RecipeFile   []byte `json:"recipeFile,omitempty"`
	FinishedOnly bool   `json:"finishedOnly,omitempty"`
	Harvest      bool   `json:"harvest,omitempty"`
}

// JobOutcome is a job's report to the person who started it.
type JobOutcome struct {
	Summary  string   `json:"summary,omitempty"`
	Errors   []string `json:"errors,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	Waits    bool     `json:"waits,omitempty" doc:"The upload can be read in several ways, and waits for you to confirm one."`
}

// Active reports whether the job has yet to end.
func (j Job) Active() bool { return j.State == Queued || j.State == Running }

const jobFields = ` id, ifnull(project_id, 0), kind, arguments, state, done, total, outcome `

func jobColumns(j *Job) []any {
	return []any{&j.ID, &j.Project, &j.Kind, fromJSON{&j.Arguments}, &j.State, &j.Done, &j.Total, fromJSON{&j.Outcome}}
}

// AddJob queues a job. Reports of its kind that have ended make way for it.
func (t *Tx) AddJob(project int64, kind string, arguments JobArguments) (Job, error) {
	if err := t.exec(`UPDATE jobs SET dismissed = 1 WHERE project_id IS ? AND kind = ? AND state NOT IN ('queued', 'running')
		AND outcome ->> 'waits' IS NULL`,
		orNull(project), kind); err != nil {
		return Job{}, err
	}
	return one(t, jobColumns, `INSERT INTO jobs (project_id, kind, arguments) VALUES (?, ?, ?) RETURNING`+jobFields,
		orNull(project), kind, toJSON(arguments))
}

// Job finds a job by id.
func (t *Tx) Job(id int64) (Job, error) {
	return one(t, jobColumns, `SELECT`+jobFields+`FROM jobs WHERE id = ?`, id)
}

// Jobs lists a project's jobs that nobody has dismissed, the oldest first.
func (t *Tx) Jobs(project int64) ([]Job, error) {
	return all(t, jobColumns, `SELECT`+jobFields+`FROM jobs WHERE project_id IS ? AND NOT dismissed ORDER BY id`, orNull(project))
}

// ClaimJob starts the oldest queued job of a project that has none running.
func (t *Tx) ClaimJob() (Job, error) {
	return one(t, jobColumns, `UPDATE jobs SET state = 'running' WHERE id = (
		SELECT min(id) FROM jobs WHERE state = 'queued'
		AND ifnull(project_id, 0) NOT IN (SELECT ifnull(project_id, 0) FROM jobs WHERE state = 'running')) RETURNING`+jobFields)
}

// RequeueJobs puts back the jobs that a stopped server left running, and
// returns all that wait for a worker or a person.
func (t *Tx) RequeueJobs() ([]Job, error) {
	if err := t.exec(`UPDATE jobs SET state = 'queued' WHERE state = 'running'`); err != nil {
		return nil, err
	}
	return all(t, jobColumns, `SELECT`+jobFields+`FROM jobs WHERE state = 'queued' OR NOT dismissed AND outcome ->> 'waits'`)
}

// UpdateJob stores a job's state, progress and outcome.
func (t *Tx) UpdateJob(j Job) error {
	return t.exec(`UPDATE jobs SET state = ?, done = ?, total = ?, outcome = ? WHERE id = ?`,
		j.State, j.Done, j.Total, toJSON(j.Outcome), j.ID)
}

// DismissJob takes a job's report off its project's page.
func (t *Tx) DismissJob(id int64) error {
	// Its upload is gone, or another job's.
	return t.exec(`UPDATE jobs SET dismissed = 1, arguments = json_remove(arguments, '$.upload') WHERE id = ?`, id)
}

// ActiveJobs counts the jobs of all projects that have yet to end.
func (t *Tx) ActiveJobs() (int, error) {
	return one(t, value[int], `SELECT count(*) FROM jobs WHERE state IN ('queued', 'running')`)
}
