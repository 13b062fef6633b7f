package handlers

import (
	"net/url"
	"strings"

	"referent/search"
)

// writeQuery turns the search page's form into a query.
func writeQuery(form url.Values) string {
	var conditions []string
	written := func(field string) string {
		if value := strings.TrimSpace(form.Get(field)); value != "" {
			return search.Condition(field, value)
		}
		return ""
	}
	add := func(condition string) {
		if condition != "" {
			conditions = append(conditions, condition)
		}
	}
	name := written("name")
	if name != "" && form.Has("fuzzy") {
		name += "~"
	}
	// A mention has one level, so all but the last are asked of its entity.
	add(name)
	for _, level := range []string{"nominal", "pronoun"} {
		if last := len(conditions) - 1; written(level) != "" && last >= 0 {
			conditions[last] = "entity:(" + conditions[last] + ")"
		}
		add(written(level))
	}
	if neighbour := strings.TrimSpace(form.Get("beside")); neighbour != "" {
		add("beside:(entity:(" + search.Condition("name", neighbour) + "))")
	}
	for _, field := range []string{"near", "type", "subtype", "document", "annotator", "link"} {
		add(written(field))
	}
	if attribute, value := form.Get("attribute"), strings.TrimSpace(form.Get("value")); attribute != "" && value != "" {
		add(search.Condition(attribute+"=", value))
	} else if attribute != "" {
		add(strings.TrimSuffix(search.Condition(attribute+"=", ""), `""`) + "*")
	}
	for _, trait := range form["is"] {
		add(search.Condition("is", trait))
	}
	return strings.Join(conditions, " ")
}
