-- +goose Up
-- The issuer and the subject of OpenID Connect, with a space between them.
ALTER TABLE users ADD COLUMN identity TEXT;
CREATE UNIQUE INDEX users_by_identity ON users (identity) WHERE identity IS NOT NULL;
