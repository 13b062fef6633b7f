package mmax2

import (
	"cmp"
	"slices"
	"strings"

	"referent/internal/format"
)

// BART keeps a system's chains on a level of their own, beside the gold ones of corefLevel.
const (
	responseLevel = "response"
	dirAntecedent = "dir_antecedent"
)

func (l *level) isResponse() bool { return strings.EqualFold(l.name, responseLevel) }

// chooseLevel returns the level of the mentions, or nil when the project has none.
// Beside BART's gold chains it offers a new response level, for a resolver to fill.
func (p *project) chooseLevel(candidates []*level, options format.ReadOptions) (*level, error) {
	choice := format.Choice{Key: "mmax2.level", Question: "Which level holds the mentions and their chains?"}
	var names []string
	for _, l := range candidates {
		choice.Options, names = append(choice.Options, format.Option{Value: l.name, Response: l.isResponse()}), append(names, l.name)
	}
	gold := p.level(corefLevel)
	takesResponse := gold != nil && gold.scheme.lookup(corefSet) != nil && p.level(responseLevel) == nil
	if takesResponse {
		choice.Options = append(choice.Options, format.Option{Value: responseLevel, Title: "A new, empty level for a system's chains, as BART has it"})
	}
	switch name := options.Choose(choice); {
	case p.level(name) != nil || name == "":
		return p.level(name), nil
	case name == responseLevel && takesResponse:
		return p.addResponseLevel()
	default:
		return nil, p.in.Problem(p.parts[projectPart].path, 0, "it has no level %q; those that may hold mentions are %s",
			name, cmp.Or(strings.Join(names, ", "), "none"))
	}
}

// addResponseLevel also changes the stored layout, so that an export finds the level.
func (p *project) addResponseLevel() (*level, error) {
	l, err := p.parseLevel(p.layout.addLevel(responseLevel, "$_"+responseLevel+"_level.xml"))
	p.parts[layoutPart] = part{p.parts[layoutPart].path, p.layout.Bytes()}
	p.levels = append(p.levels, l)
	return l, err
}

// chooseChain lets the user name the one set or pointer that makes entities,
// and reports whether that changed r.
func (p *project) chooseChain(r *roles, main *level, options format.ReadOptions) bool {
	likeliest := cmp.Or(r.Set, r.Identity)
	choice := format.Choice{Key: "mmax2.chain", Question: "Which attribute says that markables corefer?"}
	if likeliest == "" && r.ARRAU {
		likeliest = singleAntecedent
	}
	choice.Options = []format.Option{{Value: cmp.Or(likeliest, "none")}}
	for _, d := range slices.Concat(main.links(setType, r), main.links(pointerType, r)) {
		if d.name != likeliest {
			choice.Options = append(choice.Options, format.Option{Value: d.name})
		}
	}
	name := strings.ToLower(options.Choose(choice))
	if name == choice.Options[0].Value {
		return false
	}
	r.Set, r.SetLevel, r.Identity = "", "", ""
	switch d := main.scheme.lookup(name); {
	case d == nil || !d.isLink():
		p.warnAt(cmp.Or(main.path, p.parts[projectPart].path), "the level %q has no set or pointer %q, so no chains were taken from it", main.name, name)
	case d.kind == setType:
		r.Set = name
	case !r.isTerm(name):
		r.Identity = name
	}
	if r.Bridge == name {
		r.Bridge = ""
	}
	return true
}
