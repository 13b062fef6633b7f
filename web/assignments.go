package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"referent/internal/project"
)

// AssignmentView is what the page of assignments shows.
type AssignmentView struct {
	Team []project.Member
	// All has every document, and Rows the page of those that match Name and Show.
	All, Rows    []project.Allotment
	ToAdjudicate []project.Document
	Name         string
	// Show is a state, "unassigned", "adjudicate", or the id of a user.
	Show  string
	Pager Pager
	// Form is what was last sent, so that the choices outlast it.
	Form   url.Values
	Report Report
}

// Matches reports whether the filters let a document through.
func (v AssignmentView) Matches(a project.Allotment) bool {
	shown := v.Show == "" || v.Show == string(a.Document.State) || v.Show == "unassigned" && isFree(a) ||
		v.Show == "adjudicate" && slices.ContainsFunc(v.ToAdjudicate, func(d project.Document) bool { return d.ID == a.Document.ID }) ||
		slices.ContainsFunc(a.Assignments, func(task project.Assignment) bool { return fmt.Sprint(task.User) == v.Show })
	return shown && strings.Contains(strings.ToLower(a.Document.Name), strings.ToLower(strings.TrimSpace(v.Name)))
}

func isFree(a project.Allotment) bool {
	return a.Document.State != "adjudicated" && !slices.ContainsFunc(a.Assignments, func(task project.Assignment) bool { return !task.Practice })
}

func (v AssignmentView) free() (count int) {
	for _, a := range v.All {
		if isFree(a) {
			count++
		}
	}
	return count
}

func (v AssignmentView) value(name, initial string) string { return cmp.Or(v.Form.Get(name), initial) }

func (v AssignmentView) ticked(name string, id int64) bool {
	return slices.Contains(v.Form[name], fmt.Sprint(id))
}

// describeTask says all about an assignment that its chip has no room for.
func describeTask(a project.Assignment) string {
	description := stateTitles[a.State]
	if a.Practice {
		description += ", as practice"
	}
	return description + map[project.Start]string{"imported": ", without suggestions", "blank": ", from the bare text"}[a.Start]
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
