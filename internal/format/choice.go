package format

import "slices"

// Choice is something that a file can mean in several ways.
type Choice struct {
	// Key is the same for every document, as "brat.coreference".
	Key string `json:"key"`
	// Question is for the person who has the files.
	Question string `json:"question"`
	// Options has the likeliest first.
	Options []Option `json:"options"`
}

// Option is one answer to a Choice.
type Option struct {
	Value string `json:"value"`
	// Title says what it means, when Value does not.
	Title string `json:"title,omitempty"`
	// Response marks where a program puts its output, beside people's annotation.
	Response bool `json:"-"`
}

// Choose returns the value that the user gave for c, or else its first option.
// The user's value holds for all documents, so this one need not offer it.
func (o ReadOptions) Choose(c Choice) string {
	if i := slices.IndexFunc(c.Options, func(option Option) bool { return option.Response }); i > 0 && o.AsResponse {
		c.Options = slices.Concat(c.Options[i:i+1], c.Options[:i], c.Options[i+1:])
	}
	if o.Offer != nil {
		o.Offer(c)
	}
	if value, given := o.Choices[c.Key]; given || len(c.Options) == 0 {
		return value
	}
	return c.Options[0].Value
}
