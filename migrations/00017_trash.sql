-- +goose Up
-- What is deleted stays for a while under another name, which leaves its own free.
ALTER TABLE documents ADD COLUMN deleted_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE documents ADD COLUMN deleted_name TEXT NOT NULL DEFAULT '';
ALTER TABLE projects ADD COLUMN deleted_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE projects ADD COLUMN deleted_name TEXT NOT NULL DEFAULT '';

CREATE VIEW live_documents AS SELECT * FROM documents WHERE deleted_at = 0;
CREATE VIEW live_projects AS SELECT * FROM projects WHERE deleted_at = 0;

-- Deleting a row for good looks for all that refer to it.
CREATE INDEX layers_by_parent ON layers (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX adjudication_sources_by_layer ON adjudication_sources (layer_id);
CREATE INDEX source_files_by_hash ON source_files (hash);
CREATE INDEX release_splits_by_document ON release_splits (document_id);
