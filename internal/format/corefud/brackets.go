package corefud

import (
	"slices"
	"strconv"
	"strings"

	"referent/internal/format/treebank"
)

// maxAtOnce is the most mentions that may be open at one word, and the most
// brackets, links or fields in one place. It keeps the work on a hostile file
// in proportion to its size.
const maxAtOnce = 1000

// part is a run of nodes, with both ends included.
type part struct{ first, last int }

// bracketed is a mention as the Entity attribute has it.
type bracketed struct {
	// entity is the id as written.
	entity string
	parts  []part
	fields fields
	// opener is the text of the first opening bracket.
	opener string
	line   int
}

func (b *bracketed) first() int { return b.parts[0].first }
func (b *bracketed) last() int  { return b.parts[len(b.parts)-1].last }

func (b *bracketed) nodes() []int {
	var nodes []int
	for _, p := range b.parts {
		for node := p.first; node <= p.last; node++ {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// bracketParser follows the Entity attribute through a document.
type bracketParser struct {
	declared declaration
	// mentions are in the order in which they open.
	mentions []*bracketed
	// open holds a stack for each label, such as "e1" or "e1[2/3]".
	open map[string][]*bracketed
	// awaiting holds discontinuous mentions by the label of their next part.
	awaiting   map[string][]*bracketed
	unfinished int
}

func parseBrackets(t *treebank.Table, declared declaration) ([]*bracketed, *treebank.Fault) {
	p := bracketParser{declared: declared, open: map[string][]*bracketed{}, awaiting: map[string][]*bracketed{}}
	node := 0
	for _, s := range t.Sentences {
		for i := range s.Rows {
			r := &s.Rows[i]
			value, _ := r.Misc(keyEntity)
			if r.Kind == treebank.MultiwordRow {
				if value != "" {
					return nil, treebank.FaultAt(r.Line, "Entity stands on a multiword token, and belongs on its words")
				}
				continue
			}
			if bad := p.read(value, node, r.Line); bad != nil {
				return nil, bad
			}
			node++
		}
	}
	return p.mentions, p.firstUnfinished()
}

func (p *bracketParser) read(value string, node, line int) *treebank.Fault {
	if strings.Count(value, "(") > maxAtOnce {
		return treebank.FaultAt(line, "more than %d mentions open here, which is the limit", maxAtOnce)
	}
	for value != "" {
		rest, opens := strings.CutPrefix(value, "(")
		end := strings.IndexAny(rest, "()")
		if end < 0 {
			end = len(rest)
		}
		label := rest[:end]
		var closes bool
		value, closes = strings.CutPrefix(rest[end:], ")")
		if !opens && !closes {
			return treebank.FaultAt(line, "%q in Entity neither opens nor closes a mention", label)
		}
		var bad *treebank.Fault
		if opens {
			label, bad = p.openPart(label, node, line)
		}
		if closes && bad == nil {
			bad = p.closePart(label, node, line)
		}
		if bad != nil {
			return bad
		}
	}
	return nil
}

func (p *bracketParser) openPart(opener string, node, line int) (label string, bad *treebank.Fault) {
	label, parsed, ok := p.declared.parse(opener)
	entity, number, total := splitLabel(label)
	switch {
	case !ok:
		return "", treebank.FaultAt(line, "the mention %q has more fields than the %d that global.Entity declares; a hyphen in a value is written %%2D", opener, len(p.declared))
	case len(parsed) > maxAtOnce:
		return "", treebank.FaultAt(line, "a mention has more than %d fields, which is the limit", maxAtOnce)
	case entity == "":
		return "", treebank.FaultAt(line, "the mention %q has no entity id", opener)
	case number < 1 || number > total:
		return "", treebank.FaultAt(line, "%q is not an id with a part number, such as e1[1/2]", label)
	}
	var mention *bracketed
	if number == 1 {
		if p.unfinished++; p.unfinished > maxAtOnce {
			return "", treebank.FaultAt(line, "more than %d mentions are open here, which is the limit", maxAtOnce)
		}
		mention = &bracketed{entity: entity, fields: parsed, opener: opener, line: line}
		p.mentions = append(p.mentions, mention)
	} else if mention = pop(p.awaiting, label); mention == nil || mention.last() >= node {
		return "", treebank.FaultAt(line, "%s opens, but the part before it has not ended", label)
	}
	mention.parts = append(mention.parts, part{node, node})
	p.open[label] = append(p.open[label], mention)
	return label, nil
}

func (p *bracketParser) closePart(label string, node, line int) *treebank.Fault {
	mention := pop(p.open, label)
	if mention == nil {
		return treebank.FaultAt(line, "a mention of %q closes here, but none is open", label)
	}
	mention.parts[len(mention.parts)-1].last = node
	if entity, number, total := splitLabel(label); number < total {
		next := partLabel(entity, number+1, total)
		p.awaiting[next] = append(p.awaiting[next], mention)
	} else {
		p.unfinished--
	}
	return nil
}

func (p *bracketParser) firstUnfinished() *treebank.Fault {
	if p.unfinished == 0 {
		return nil
	}
	for _, m := range p.mentions {
		for label, stack := range p.open {
			if slices.Contains(stack, m) {
				return treebank.FaultAt(m.line, "the mention of %q that opens here is never closed", label)
			}
		}
		for label, stack := range p.awaiting {
			if slices.Contains(stack, m) {
				return treebank.FaultAt(m.line, "the discontinuous mention that opens here lacks its part %s", label)
			}
		}
	}
	return nil
}

func pop(stacks map[string][]*bracketed, label string) *bracketed {
	stack := stacks[label]
	if len(stack) == 0 {
		return nil
	}
	if stacks[label] = stack[:len(stack)-1]; len(stack) == 1 {
		delete(stacks, label)
	}
	return stack[len(stack)-1]
}

// splitLabel reads "e7[1/2]". A plain id is part 1 of 1, and a malformed part
// number is 0.
func splitLabel(label string) (entity string, number, total int) {
	entity, numbers, discontinuous := strings.Cut(label, "[")
	if !discontinuous {
		return label, 1, 1
	}
	before, after, _ := strings.Cut(strings.TrimSuffix(numbers, "]"), "/")
	number, _ = strconv.Atoi(before)
	total, _ = strconv.Atoi(after)
	return entity, number, total
}

func partLabel(entity string, number, total int) string {
	if total == 1 {
		return entity
	}
	return entity + "[" + strconv.Itoa(number) + "/" + strconv.Itoa(total) + "]"
}
