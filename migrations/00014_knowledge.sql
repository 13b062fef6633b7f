-- +goose Up
-- Instance patterns counted over a project's documents. They quote its text,
-- so they are kept apart from the stores that all projects share.
CREATE TABLE pattern_counts (
    -- Never used twice, so that it tells a count from the one before.
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id INTEGER NOT NULL UNIQUE REFERENCES projects ON DELETE CASCADE,
    documents  INTEGER NOT NULL,
    pairs      TEXT NOT NULL,
    created_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
