-- +goose Up
CREATE TABLE releases (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    name       TEXT NOT NULL COLLATE NOCASE,
    created_at INTEGER NOT NULL,
    -- Absent until all its parts are stored.
    record     TEXT,
    UNIQUE (project_id, name)
) STRICT;

-- A release's zip, in parts that are each written in a short transaction.
CREATE TABLE release_parts (
    release_id INTEGER NOT NULL REFERENCES releases ON DELETE CASCADE,
    position   INTEGER NOT NULL,
    data       BLOB NOT NULL,
    UNIQUE (release_id, position)
) STRICT;

-- Where a release has put a document, so that later ones keep it there.
CREATE TABLE release_splits (
    release_id  INTEGER NOT NULL REFERENCES releases ON DELETE CASCADE,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    part        TEXT NOT NULL CHECK (part IN ('train', 'dev', 'test')),
    PRIMARY KEY (release_id, document_id)
) STRICT, WITHOUT ROWID;
