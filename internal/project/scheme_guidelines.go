package project

import (
	"context"
	"strings"
	"unicode/utf8"

	"referent/annotation"
	"referent/internal/words"
)

// The limits of guidelines. The time that Markdown takes can grow with the
// square of a paragraph's length, and with a table's columns times its rows.
const (
	maxGuidelinesLength = 100_000
	maxParagraphLength  = 10_000
	maxTableColumns     = 30
)

// CheckGuidelines refuses a text that is past a limit.
func CheckGuidelines(guidelines string) error {
	if !utf8.ValidString(guidelines) {
		return refuse("the guidelines are not UTF-8 text")
	}
	if length := utf8.RuneCountInString(guidelines); length > maxGuidelinesLength {
		return refuse("the guidelines have %s characters, and the limit is %s", words.Number(length), words.Number(maxGuidelinesLength))
	}
	paragraph := 0
	for i, line := range strings.Split(guidelines, "\n") {
		paragraph += utf8.RuneCountInString(line)
		switch {
		case strings.Trim(line, " \t\r") == "":
			paragraph = 0
		case paragraph > maxParagraphLength:
			return refuse("line %d of the guidelines passes the limit of %s characters without a blank line", i+1, words.Number(maxParagraphLength))
		case strings.Count(line, "|") > maxTableColumns+1 && strings.Trim(line, "|:-> \t\r") == "":
			return refuse("the table at line %d of the guidelines passes the limit of %d columns", i+1, maxTableColumns)
		}
	}
	return nil
}

// SaveGuidelines replaces the guidelines that a project had at a revision.
func (s *Service) SaveGuidelines(ctx context.Context, project int64, guidelines string, from SchemeRevision) (SavedScheme, error) {
	if err := CheckGuidelines(guidelines); err != nil {
		return SavedScheme{}, err
	}
	return s.updateScheme(ctx, project, func(saved SavedScheme) (annotation.Scheme, error) {
		return withGuidelines(saved.Scheme, guidelines, from, saved)
	})
}

func withGuidelines(next annotation.Scheme, guidelines string, from SchemeRevision, saved SavedScheme) (annotation.Scheme, error) {
	next.Guidelines = guidelines
	if overwrites(SchemeRevision.guidelines, from, saved, next) {
		return next, &Refusal{Message: "another window has changed the guidelines in the meantime", Conflict: true}
	}
	return next, nil
}
