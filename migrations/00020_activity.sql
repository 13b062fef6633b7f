-- +goose Up
-- All that the dashboard reads of the log, so that it can go on where it stopped.
CREATE INDEX edits_by_people ON edits (project_id, number, author_id, created_at, layer_id) WHERE author_id IS NOT NULL;
DROP INDEX edits_by_author;
