-- +goose Up
-- A built-in model's name or the id of a row here. When empty, the scheme decides.
ALTER TABLE projects ADD COLUMN model TEXT NOT NULL DEFAULT '';

CREATE TABLE models (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    created_at INTEGER NOT NULL DEFAULT (unixepoch()),
    record     TEXT NOT NULL,
    -- The model's file, which carries its own version. Last, so that listing
    -- models does not page through it.
    file       BLOB NOT NULL
) STRICT;
