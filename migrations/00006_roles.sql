-- +goose Up
-- A stand-in owns layers that no person made here, and can never sign in.
ALTER TABLE users ADD COLUMN stand_in INTEGER NOT NULL DEFAULT 0;
-- With open layers, annotators see one another's.
ALTER TABLE projects ADD COLUMN open_layers INTEGER NOT NULL DEFAULT 0;
-- When its adjudication was finished; 0 again once an annotator changes anything.
ALTER TABLE documents ADD COLUMN adjudicated_at INTEGER NOT NULL DEFAULT 0;
-- The annotator whose thread it is in.
ALTER TABLE comments ADD COLUMN thread_owner_id INTEGER REFERENCES users;

CREATE TABLE members (
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    user_id    INTEGER NOT NULL REFERENCES users,
    role       TEXT NOT NULL CHECK (role IN ('annotator', 'adjudicator', 'lead')),
    PRIMARY KEY (project_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE invitations (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    hash       BLOB NOT NULL UNIQUE,
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    role       TEXT NOT NULL,
    places     INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;

-- A row that no lead gave comes from someone's first edit of a free document.
CREATE TABLE assignments (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    user_id     INTEGER NOT NULL REFERENCES users,
    given       INTEGER NOT NULL DEFAULT 0,
    start       TEXT NOT NULL DEFAULT 'suggestions' CHECK (start IN ('suggestions', 'imported', 'blank')),
    practice    INTEGER NOT NULL DEFAULT 0,
    state       TEXT NOT NULL DEFAULT 'todo' CHECK (state IN ('todo', 'started', 'finished', 'reopened')),
    finished_at INTEGER NOT NULL DEFAULT 0,
    -- Of the first finish of a practice task, before its answers were shown.
    score       REAL,
    PRIMARY KEY (document_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX assignments_by_user ON assignments (user_id);

CREATE VIEW document_states AS
SELECT d.id AS document_id, d.project_id, CASE
    WHEN d.adjudicated_at <> 0 THEN 'adjudicated'
    ELSE (SELECT CASE WHEN max(state = 'reopened') THEN 'reopened'
                      WHEN min(state = 'finished') THEN 'finished'
                      WHEN max(state <> 'todo') THEN 'started'
                      WHEN EXISTS (SELECT 1 FROM layers WHERE document_id = d.id AND kind = 'adjudicated') THEN 'started'
                      ELSE 'todo' END
          FROM assignments WHERE document_id = d.id AND NOT practice)
    END AS state
FROM documents d;

-- What a document's adjudicated layer was made from. A source that has moved
-- past its revision here brings new questions.
CREATE TABLE adjudication_sources (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    layer_id    INTEGER NOT NULL REFERENCES layers,
    revision    INTEGER NOT NULL,
    PRIMARY KEY (document_id, layer_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE rulings (
    layer_id INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
    id       TEXT NOT NULL,
    record   TEXT NOT NULL,
    PRIMARY KEY (layer_id, id)
) STRICT, WITHOUT ROWID;
