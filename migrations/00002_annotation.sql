-- +goose Up
CREATE TABLE projects (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL UNIQUE COLLATE NOCASE,
    scheme     TEXT NOT NULL,
    created_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

CREATE TABLE documents (
    id               INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id       INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    name             TEXT NOT NULL COLLATE NOCASE,
    -- The name in the file, which differs when another text had taken it.
    source_name      TEXT NOT NULL,
    -- A hash of the text without its white space, which formats do not agree on.
    fingerprint      BLOB NOT NULL,
    language         TEXT NOT NULL,
    format           TEXT NOT NULL,
    opening          TEXT NOT NULL,
    token_count      INTEGER NOT NULL,
    text_length      INTEGER NOT NULL,
    current_layer_id INTEGER REFERENCES layers DEFERRABLE INITIALLY DEFERRED,
    created_at       INTEGER NOT NULL DEFAULT (unixepoch()),
    UNIQUE (project_id, name)
) STRICT;
CREATE INDEX documents_by_fingerprint ON documents (project_id, fingerprint);
CREATE INDEX documents_by_layer ON documents (current_layer_id);

CREATE TABLE texts (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    text        TEXT NOT NULL,
    -- JSON. Tokens are a flat list of starts and ends.
    tokens      TEXT NOT NULL,
    sentences   TEXT NOT NULL,
    paragraphs  TEXT NOT NULL,
    -- The tokens in full, when the input had more than their offsets. Last,
    -- so that reading the text does not page through it.
    syntax      TEXT
) STRICT;

-- The documents of an MMAX2 project share their scheme and style files.
CREATE TABLE blobs (
    hash BLOB NOT NULL UNIQUE,
    data BLOB NOT NULL
) STRICT;

CREATE TABLE source_files (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    name        TEXT NOT NULL,
    hash        BLOB NOT NULL REFERENCES blobs (hash),
    PRIMARY KEY (document_id, position)
) STRICT, WITHOUT ROWID;

-- A layer starts as its parent was at parent_revision, and counts on from there.
CREATE TABLE layers (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id     INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    kind            TEXT NOT NULL CHECK (kind IN ('imported', 'resolver', 'trial', 'blank', 'annotator', 'practice', 'adjudicated')),
    owner_id        INTEGER REFERENCES users,
    parent_id       INTEGER REFERENCES layers,
    parent_revision INTEGER NOT NULL DEFAULT 0,
    revision        INTEGER NOT NULL DEFAULT 0,
    mention_count   INTEGER NOT NULL DEFAULT 0,
    open_count      INTEGER NOT NULL DEFAULT 0,
    entity_count    INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX layers_by_owner ON layers (document_id, kind, ifnull(owner_id, 0));

-- Each record is the JSON of its type in the package annotation.
CREATE TABLE mentions (
    layer_id  INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
    id        TEXT NOT NULL,
    entity_id TEXT NOT NULL,
    record    TEXT NOT NULL,
    PRIMARY KEY (layer_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX mentions_by_entity ON mentions (layer_id, entity_id);

CREATE TABLE entities (
    layer_id INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
    id       TEXT NOT NULL,
    record   TEXT NOT NULL,
    PRIMARY KEY (layer_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE relations (
    layer_id INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
    id       TEXT NOT NULL,
    record   TEXT NOT NULL,
    PRIMARY KEY (layer_id, id)
) STRICT, WITHOUT ROWID;

-- The log. An entry without a layer changed cross-document links, and one
-- without an author was made by Referent itself.
CREATE TABLE edits (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id  INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    id          TEXT NOT NULL,
    document_id INTEGER REFERENCES documents ON DELETE CASCADE,
    layer_id    INTEGER REFERENCES layers ON DELETE CASCADE,
    revision    INTEGER NOT NULL,
    author_id   INTEGER REFERENCES users,
    client      TEXT NOT NULL,
    action      TEXT NOT NULL,
    reverts     TEXT NOT NULL,
    created_at  INTEGER NOT NULL DEFAULT (unixepoch()),
    request     TEXT NOT NULL,
    change      TEXT NOT NULL,
    UNIQUE (project_id, id)
) STRICT;
CREATE INDEX edits_by_layer ON edits (layer_id, revision);
CREATE INDEX edits_by_document ON edits (document_id);
