package jsonlines

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// record is the object on one line. Its values are not decoded, so that those
// which Referent does not read can be written again as they came.
type record struct {
	line   int
	text   string
	fields map[string]*field
	// keys are in the order of the line.
	keys []string
}

type field struct {
	// from and to are where the value stands in the text.
	from, to int
	read     bool
}

func parseRecord(text string, line int) (*record, error) {
	r := &record{line: line, text: text, fields: map[string]*field{}}
	decoder := json.NewDecoder(strings.NewReader(text))
	if start, _ := decoder.Token(); start != json.Delim('{') {
		return nil, errors.New("it does not start with {")
	}
	var value json.RawMessage
	for decoder.More() {
		token, err := decoder.Token()
		if err == nil {
			err = decoder.Decode(&value)
		}
		if err != nil {
			return nil, err
		}
		key, _ := token.(string)
		if r.fields[key] != nil {
			return nil, fmt.Errorf("it has the key %.60q twice", key)
		}
		end := int(decoder.InputOffset())
		r.fields[key], r.keys = &field{from: end - len(value), to: end}, append(r.keys, key)
	}
	if rest := strings.TrimSpace(text[decoder.InputOffset():]); rest != "}" {
		return nil, fmt.Errorf("it ends in %.30q where } is due", rest)
	}
	return r, nil
}

// raw returns the JSON of a key, and "" for null or none.
func (r *record) raw(key string) string {
	if f := r.fields[key]; f != nil && r.text[f.from:f.to] != "null" {
		return r.text[f.from:f.to]
	}
	return ""
}

// decode leaves into alone when the key has no value. Shape says in words what is due.
func (r *record) decode(key, shape string, into any) error {
	value := r.raw(key)
	if value == "" {
		return nil
	}
	if json.Unmarshal([]byte(value), into) != nil {
		return fmt.Errorf("%s must be %s, and starts %.40s", key, shape, value)
	}
	r.fields[key].read = true
	return nil
}

// with returns the line with another value for key, which goes last if it is new.
func (r *record) with(key string, value any) string {
	if f := r.fields[key]; f != nil {
		return r.text[:f.from] + encode(value) + r.text[f.to:] + "\n"
	}
	return strings.TrimSuffix(r.text, "}") + ", " + encode(key) + ": " + encode(value) + "}\n"
}

func encode(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Strings, numbers and lists of them cannot fail.
	return strings.TrimSuffix(text.String(), "\n")
}
