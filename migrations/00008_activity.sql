-- +goose Up
-- All that the dashboard reads of the log, in the order in which it reads it.
CREATE INDEX edits_by_author ON edits (project_id, author_id, created_at, layer_id) WHERE author_id IS NOT NULL;
