-- +goose Up
CREATE INDEX documents_by_language ON documents (project_id, language) WHERE deleted_at = 0;
CREATE INDEX judged_links ON links (project_id) WHERE instr(record, '"verdicts"');
