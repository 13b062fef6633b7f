package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"referent/internal/project"
)

// AssignmentView is what the page of assignments shows.
type AssignmentView struct {
	Team []project.Member
	// Rows are the page of documents that match Name and Show.
	Rows       []project.Allotment
	Unassigned int
	Name       string
	// Show is a state, "unassigned", "adjudicate", or the id of a user.
	Show  string
	Pager Pager
	// Form is what was last sent, so that the choices outlast it.
	Form   url.Values
	Report Report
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
