-- +goose Up
-- JSON: the title, bold text and links of a web page.
ALTER TABLE texts ADD COLUMN markup TEXT;
