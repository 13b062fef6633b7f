version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usetesting
  settings:
    misspell:
      ignore-rules: [organisation]
    depguard:
      # Imports point one way; see docs/architecture.md.
      rules:
        model:
          files: ["**/annotation/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
          deny:
            - { pkg: referent, desc: the model depends on nothing }
            - { pkg: database/sql, desc: the model knows no SQL }
            - { pkg: net/http, desc: the model knows no HTTP }
        below-project:
          files:
            - "**/autolink/**"
            - "**/search/**"
            - "**/internal/**"
            - "!**/internal/project/**"
            - "!**/internal/measure/**"
            - "!**/handlers/internal/**"
            - "!$test"
          deny:
            - { pkg: referent/internal/project, desc: project depends on these packages }
            - { pkg: referent/handlers, desc: handlers are the outermost layer }
            - { pkg: referent/web, desc: pages are the outermost layer }
        learners:
          files: ["**/internal/learn/**", "!$test"]
          deny:
            - { pkg: referent/annotation, desc: learners know nothing of coreference }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [referent]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
