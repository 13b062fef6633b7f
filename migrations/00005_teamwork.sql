-- +goose Up
-- In a shared project everyone edits one annotator's layer, which has no owner.
ALTER TABLE projects ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;

CREATE TABLE comments (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    id          TEXT NOT NULL,
    mention_id  TEXT NOT NULL,
    author_id   INTEGER NOT NULL REFERENCES users,
    text        TEXT NOT NULL,
    created_at  INTEGER NOT NULL DEFAULT (unixepoch()),
    UNIQUE (document_id, id)
) STRICT;

CREATE INDEX mentions_in_doubt ON mentions (layer_id) WHERE instr(record, '"doubtful":true');
