// Package ua reads and writes Universal Anaphora's CoNLL-U Plus, in which
// identity, bridging and discourse deixis each have a column.
// docs/formats/ua.md describes the mapping.
package ua

import (
	"regexp"
	"strings"

	"referent/internal/format"
	"referent/internal/format/wordwise"
)

const extension = ".conllua"

var codec = wordwise.Codec{
	Name: "ua", Title: "Universal Anaphora", Extension: extension,
	Holds:      wordwise.Capacity{Zeros: true, Gaps: true, Crossing: true, NonReferring: true},
	Recognises: recognises, Parse: parse, Print: printDocument,
}

// Format is Universal Anaphora.
var Format = codec.Format()

// The columns after the ten of CoNLL-U.
const (
	columnIdentity = iota
	columnBridging
	columnDeixis
	columnReference
	columnSemantics
	columnCount
)

const (
	columnsKey  = "global.columns"
	columnNames = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC IDENTITY BRIDGING DISCOURSE_DEIXIS REFERENCE NOM_SEM"
	header      = "# " + columnsKey + " = " + columnNames + "\n"
	blank       = "_"
)

// The keys in a bracket.
const (
	keyEntity        = "EntityID"
	keyMarkable      = "MarkableID"
	keyMin           = "Min"
	keySemType       = "SemType"
	keyElementOf     = "ElementOf"
	keyRelation      = "Rel"
	keyMentionAnchor = "MentionAnchor"
	keyEntityAnchor  = "EntityAnchor"
	keyType          = "Entity_Type"
)

const comments = `\A(?:#[^\r\n]*[\r\n]|\s)*`

var (
	declaresIdentity = regexp.MustCompile(comments + `#[ \t]*(?i:global\.columns[ \t]*=[^\r\n]*\bIDENTITY\b)`)
	startsWide       = regexp.MustCompile(comments + `[01](?:[ \t]+\S+){10}`)
)

// recognises also takes a system's output that has lost its header.
func recognises(path, start string) bool {
	_, named := format.CutExtension(path, extension)
	return named || declaresIdentity.MatchString(start) || startsWide.MatchString(start) && strings.Contains(start, "("+keyEntity+"=")
}
