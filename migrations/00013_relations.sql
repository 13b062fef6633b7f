-- +goose Up
-- A project's own relation extractors. With none in use, the built-in one is.
CREATE TABLE relation_models (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    created_at INTEGER NOT NULL DEFAULT (unixepoch()),
    in_use     INTEGER NOT NULL DEFAULT 0,
    record     TEXT NOT NULL,
    -- The model's file, which carries its own version.
    file       BLOB NOT NULL
) STRICT;
