package resolver

import (
	"cmp"
	"encoding/json"

	"referent/annotation"
)

// TallyOtherHeads scores a response against a key, as a Trial does.
func (p *Prepared) TallyOtherHeads(key, response *annotation.Layer) Tally {
	return heldOut{p, key}.tallyOtherHeads(response)
}

// WithLinkerReloaded stores and reads only what a recipe changes in a model,
// which is far quicker than the whole file.
func (m *Model) WithLinkerReloaded() (*Model, error) {
	data, err := json.Marshal([]any{m.Recipe, m.Linker})
	if err != nil {
		return nil, err
	}
	reloaded := *m
	reloaded.Recipe, reloaded.Linker = Recipe{}, linker{}
	err = json.Unmarshal(data, &[]any{&reloaded.Recipe, &reloaded.Linker})
	return &reloaded, cmp.Or(err, reloaded.Recipe.check(), reloaded.Linker.check())
}
