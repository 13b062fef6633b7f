package score

import (
	"cmp"
	"slices"
	"strings"

	"referent/annotation"
)

// The default parameters of NIST's script for the ACE 2005 entity task.
const (
	wrongTypeFactor      = 0.5
	wrongSubtypeFactor   = 0.9
	wrongClassFactor     = 0.75
	wrongAttributeFactor = 0.9
	falseAlarmWeight     = 0.75
	leastHeadOverlap     = 0.3
)

var aceTypes = []string{"PER", "ORG", "LOC", "GPE", "FAC", "VEH", "WEA"}

const specific = "SPC"

func entityWeight(e *annotation.Entity) float64 {
	if classOf(e) == specific && slices.Contains(aceTypes, e.Type) {
		return 1
	}
	return 0
}

func classOf(e *annotation.Entity) string { return cmp.Or(e.Class, specific) }

func levelWeight(level annotation.Level) float64 {
	switch level {
	case annotation.Name:
		return 1
	case annotation.Pronoun:
		return 0.1
	default:
		return 0.5
	}
}

func factor(same bool, otherwise float64) float64 {
	if same {
		return 1
	}
	return otherwise
}

// portion is an entity within one document, the unit that ACE values.
type portion struct {
	entity          *annotation.Entity
	group, document int
	// sum and level are the total and the greatest weight of its mentions.
	weight, sum, level float64
	// falseAlarms is the cost of the mentions that can match none of the key.
	falseAlarms float64
}

// aceMention is a mention as ACE sees it.
type aceMention struct {
	of       *portion
	weight   float64
	role     string
	metonymy bool
}

// aceSide is one side's entities in all documents of a scope.
type aceSide struct {
	portions []*portion
	// byGroup lists each group's portions in the order of their documents.
	byGroup [][]*portion
}

// portionIn returns nil when group has no mention in the document.
func (s *aceSide) portionIn(group, document int) *portion {
	portions := s.byGroup[group]
	if at, found := slices.BinarySearchFunc(portions, document, func(p *portion, document int) int { return p.document - document }); found {
		return portions[at]
	}
	return nil
}

// read adds a document, and returns its mentions with their heads as offsets in text.
func (s *aceSide) read(document int, v, text *version, placed []*mention) (mentions []aceMention, heads []annotation.Range) {
	mentions, heads = make([]aceMention, 0, len(placed)), make([]annotation.Range, 0, len(placed))
	for _, m := range placed {
		if m.group == none {
			continue
		}
		for len(s.byGroup) <= m.group {
			s.byGroup = append(s.byGroup, nil)
		}
		p := s.portionIn(m.group, document)
		if p == nil {
			entity := v.layer.Entity(m.source.Entity)
			p = &portion{entity: entity, group: m.group, document: document, weight: entityWeight(entity)}
			s.byGroup[m.group], s.portions = append(s.byGroup[m.group], p), append(s.portions, p)
		}
		weight, attributes := levelWeight(m.source.Level), m.source.Attributes
		p.sum, p.level = p.sum+weight, max(p.level, weight)
		mentions = append(mentions, aceMention{
			p, weight, cmp.Or(attributes["ROLE"], p.entity.Type), strings.EqualFold(attributes["METONYMY_MENTION"], "TRUE"),
		})
		heads = append(heads, text.offsetsOf(v, m.source.HeadOrSpan().Extent()))
	}
	return mentions, heads
}

// offsetsOf finds in v a range of another version, which has no more text than
// v. NIST counts the white space inside a head, so the axis will not do.
func (v *version) offsetsOf(other *version, r annotation.Range) annotation.Range {
	if other.doc == v.doc {
		return r
	}
	from, to := int(other.before[r.Start])+other.shift, int(other.before[r.End])+other.shift
	if from == to {
		return annotation.Range{}
	}
	return annotation.Range{Start: v.offsetOf(from), End: v.offsetOf(to-1) + 1}
}

func headsMatch(a, b annotation.Range) bool {
	shared := min(a.End, b.End) - max(a.Start, b.Start)
	return shared > 0 && float64(shared)/float64(max(a.Len(), b.Len())) >= leastHeadOverlap
}

func (k aceMention) valueOf(r aceMention) float64 {
	return min(k.weight, r.weight) * factor(k.weight == r.weight, wrongAttributeFactor) *
		factor(k.role == r.role, wrongAttributeFactor) * factor(k.metonymy == r.metonymy, wrongAttributeFactor)
}

// weighting is how much an entity is worth.
type weighting int

const (
	// byLevel is as much as its best mention.
	byLevel weighting = iota
	// byMention is as much as all its mentions.
	byMention
)

func (p *portion) worth(w weighting) float64 {
	if w == byLevel {
		return p.weight * p.level
	}
	return p.weight * p.sum
}

// unmappedCost is that of a response entity without a counterpart.
func (p *portion) unmappedCost(w weighting) float64 {
	return falseAlarmWeight * p.falseAlarms * p.worth(w) / p.sum
}

// mappedValue is that of r as k, where their mentions match for a total of matched.
func mappedValue(k, r *portion, matched float64, w weighting) float64 {
	value := min(k.weight, r.weight) * (matched - r.falseAlarms) *
		factor(k.entity.Type == r.entity.Type, wrongTypeFactor) *
		factor(k.entity.Subtype == r.entity.Subtype, wrongSubtypeFactor) *
		factor(classOf(k.entity) == classOf(r.entity), wrongClassFactor)
	if w == byLevel {
		return value * min(k.level, r.level) / k.sum
	}
	return value
}
