-- +goose Up
-- What the search index must look at again. Each entity keeps only its latest
-- number, and the layer 0 stands for the whole document.
CREATE TABLE entity_changes (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL,
    layer_id    INTEGER NOT NULL,
    entity_id   TEXT NOT NULL,
    UNIQUE (document_id, layer_id, entity_id)
) STRICT;

-- Tells this database's index from one left over from another.
CREATE TABLE instance (id TEXT NOT NULL) STRICT;
INSERT INTO instance VALUES (lower(hex(randomblob(16))));

CREATE TABLE jobs (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    -- NULL for work on what all projects share.
    project_id INTEGER REFERENCES projects ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    arguments  TEXT NOT NULL,
    state      TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
    done       INTEGER NOT NULL DEFAULT 0,
    total      INTEGER NOT NULL DEFAULT 0,
    outcome    TEXT NOT NULL DEFAULT '{}',
    dismissed  INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
CREATE INDEX jobs_by_project ON jobs (project_id);
CREATE INDEX jobs_by_state ON jobs (state);
