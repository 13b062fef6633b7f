-- +goose Up
-- What the linker made of a link: the chance that it is wrong, in thousandths,
-- and a JSON list of reasons. It is advice, so it is not in the record or the log.
ALTER TABLE links ADD COLUMN doubt INTEGER NOT NULL DEFAULT 0;
ALTER TABLE links ADD COLUMN reasons TEXT;

-- Sums over a corpus entity's placed links, to order lists and the queue by.
-- Merged entities can bring two links, so these are no counts to show.
ALTER TABLE corpus_entities ADD COLUMN live INTEGER NOT NULL DEFAULT 0;
ALTER TABLE corpus_entities ADD COLUMN open INTEGER NOT NULL DEFAULT 0;
ALTER TABLE corpus_entities ADD COLUMN suspects INTEGER NOT NULL DEFAULT 0;
ALTER TABLE corpus_entities ADD COLUMN doubt INTEGER NOT NULL DEFAULT 0;
CREATE INDEX review_order ON corpus_entities (project_id, suspects > 0, doubt) WHERE open > 0 AND live > 1;

-- +goose StatementBegin
CREATE TRIGGER link_added AFTER INSERT ON links WHEN new.entity_id <> '' AND new.state <> 'rejected' BEGIN
    UPDATE corpus_entities SET live = live + 1, open = open + (new.state = 'suggested'),
        suspects = suspects + (new.state = 'suggested' AND new.doubt >= 300), doubt = doubt + (new.state = 'suggested') * new.doubt
    WHERE project_id = new.project_id AND id = new.corpus_entity_id;
END;
CREATE TRIGGER link_removed AFTER DELETE ON links WHEN old.entity_id <> '' AND old.state <> 'rejected' BEGIN
    UPDATE corpus_entities SET live = live - 1, open = open - (old.state = 'suggested'),
        suspects = suspects - (old.state = 'suggested' AND old.doubt >= 300), doubt = doubt - (old.state = 'suggested') * old.doubt
    WHERE project_id = old.project_id AND id = old.corpus_entity_id;
END;
CREATE TRIGGER link_changed AFTER UPDATE OF corpus_entity_id, state, entity_id, doubt ON links BEGIN
    UPDATE corpus_entities SET live = live - 1, open = open - (old.state = 'suggested'),
        suspects = suspects - (old.state = 'suggested' AND old.doubt >= 300), doubt = doubt - (old.state = 'suggested') * old.doubt
    WHERE project_id = old.project_id AND id = old.corpus_entity_id AND old.entity_id <> '' AND old.state <> 'rejected';
    UPDATE corpus_entities SET live = live + 1, open = open + (new.state = 'suggested'),
        suspects = suspects + (new.state = 'suggested' AND new.doubt >= 300), doubt = doubt + (new.state = 'suggested') * new.doubt
    WHERE project_id = new.project_id AND id = new.corpus_entity_id AND new.entity_id <> '' AND new.state <> 'rejected';
END;
-- +goose StatementEnd
CREATE INDEX rejected_links ON links (project_id, corpus_entity_id) WHERE state = 'rejected';

UPDATE corpus_entities SET (live, open) = (
    SELECT count(*), count(*) FILTER (WHERE state = 'suggested') FROM links
    WHERE project_id = corpus_entities.project_id AND corpus_entity_id = corpus_entities.id AND entity_id <> '' AND state <> 'rejected');

-- Two entities of current layers that may be one thing, though nothing links them.
CREATE TABLE pairs (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id  INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    document_a  INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    entity_a    TEXT NOT NULL,
    document_b  INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    entity_b    TEXT NOT NULL,
    probability REAL NOT NULL,
    rank        REAL NOT NULL,
    evidence    TEXT NOT NULL,
    -- The id of the entry that answered it.
    answered_by TEXT,
    -- The log's last number when its answer was seen to follow from others.
    implied_at  INTEGER,
    UNIQUE (document_a, entity_a, document_b, entity_b)
) STRICT;
CREATE INDEX pairs_by_b ON pairs (document_b, entity_b);
CREATE INDEX open_pairs ON pairs (project_id, rank) WHERE answered_by IS NULL AND implied_at IS NULL;
CREATE INDEX implied_pairs ON pairs (project_id, implied_at) WHERE implied_at IS NOT NULL;
CREATE INDEX answered_pairs ON pairs (project_id, answered_by) WHERE answered_by IS NOT NULL;

-- What people said of a link or a pair without seeing one another's answers.
CREATE TABLE blind_answers (
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    -- The id of a link, or that of a pair after "#".
    subject    TEXT NOT NULL,
    user_id    INTEGER NOT NULL REFERENCES users,
    entry_id   TEXT NOT NULL,
    record     TEXT NOT NULL,
    UNIQUE (subject, user_id)
) STRICT;
CREATE INDEX blind_answers_by_entry ON blind_answers (project_id, entry_id);

CREATE TABLE linking (
    project_id INTEGER PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
    record     TEXT NOT NULL,
    -- The file of the project's own linker, which carries its own version.
    model      BLOB
) STRICT;
