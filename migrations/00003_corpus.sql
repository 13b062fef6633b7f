-- +goose Up
CREATE TABLE corpus_entities (
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    id         TEXT NOT NULL,
    record     TEXT NOT NULL,
    PRIMARY KEY (project_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE identifiers (
    project_id       INTEGER NOT NULL,
    resource         TEXT NOT NULL,
    id               TEXT NOT NULL,
    corpus_entity_id TEXT NOT NULL,
    PRIMARY KEY (project_id, resource, id),
    FOREIGN KEY (project_id, corpus_entity_id) REFERENCES corpus_entities ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE links (
    id               TEXT PRIMARY KEY,
    project_id       INTEGER NOT NULL,
    document_id      INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    corpus_entity_id TEXT NOT NULL,
    state            TEXT NOT NULL CHECK (state IN ('suggested', 'confirmed', 'rejected')),
    -- Where the anchors lead in the current layer; empty when nowhere.
    entity_id        TEXT NOT NULL,
    -- Set while the first anchor is not as it was, so that an edit to any other
    -- entity may bring it back.
    loose            INTEGER NOT NULL DEFAULT 0,
    record           TEXT NOT NULL,
    FOREIGN KEY (project_id, corpus_entity_id) REFERENCES corpus_entities ON DELETE CASCADE
) STRICT;
CREATE INDEX links_by_entity ON links (document_id, entity_id);
CREATE INDEX loose_links ON links (document_id, loose) WHERE loose = 1;
CREATE INDEX links_by_corpus_entity ON links (project_id, corpus_entity_id);

-- Merged entities can bring several links to one corpus entity. A person's
-- decision counts over a suggestion.
CREATE VIEW memberships AS
SELECT project_id, document_id, entity_id, corpus_entity_id,
       CASE WHEN max(state = 'confirmed') THEN 'confirmed'
            WHEN max(state = 'rejected') THEN 'rejected'
            ELSE 'suggested' END AS state
FROM links
WHERE entity_id <> ''
GROUP BY project_id, document_id, entity_id, corpus_entity_id;
