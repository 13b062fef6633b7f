-- +goose Up
-- A BCP 47 tag for imported documents that name none. It may be empty.
ALTER TABLE projects ADD COLUMN language TEXT NOT NULL DEFAULT '';

-- Without a row for a language, the scheme picks a built-in model.
CREATE TABLE model_choices (
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    -- A tag's first part, such as zh.
    language   TEXT NOT NULL,
    -- A built-in model's name, or the id of a row of models.
    model      TEXT NOT NULL,
    PRIMARY KEY (project_id, language)
) STRICT, WITHOUT ROWID;

INSERT INTO model_choices SELECT id, 'en', model FROM projects WHERE model <> '';
ALTER TABLE projects DROP COLUMN model;
