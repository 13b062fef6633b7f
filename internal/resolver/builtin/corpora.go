package main

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format/catalog"
	"referent/internal/resolver"
)

// nonCommercial matches the GUM documents that a shipped model may not learn from.
var nonCommercial = regexp.MustCompile(`^GUM_(essay|fiction|letter|podcast|whow)_`)

const gumTrain, ewtTrain, litBankTrain = "gum/train/dep", "ud-english-ewt/train", "litbank/train"

func readCorpus(data, corpus string) ([]resolver.Example, error) {
	items, err := catalog.ReadAll(filepath.Join(data, corpus))
	examples := make([]resolver.Example, len(items))
	for i, item := range items {
		item.Document.Language = "en"
		examples[i] = resolver.Example{Document: item.Document, Layer: item.Layer}
	}
	return examples, err
}

// readTraining returns the documents of some corpora that a shipped model may learn from.
func readTraining(data string, corpora ...string) (all []resolver.Example, err error) {
	for _, corpus := range corpora {
		examples, err := readCorpus(data, corpus)
		if err != nil {
			return nil, err
		}
		all = append(all, examples...)
	}
	return slices.DeleteFunc(all, func(e resolver.Example) bool { return nonCommercial.MatchString(e.Document.Name) }), nil
}

// placeTypes are the ACE types that GUM's "place" stands for.
var placeTypes = map[string][]string{"place": {"FAC", "GPE", "LOC"}}

// objectTypes sorts GUM's objects by their heads. LitBank has no weapons, and few engines.
var objectTypes = map[string][]string{
	"VEH": strings.Fields(`aircraft airplane ambulance barge bicycle bike boat bus cab canoe car carriage cart coach craft cruiser ferry
		helicopter jeep jet kayak lander locomotive lorry minibus motorbike motorcycle plane raft rickshaw rover scooter ship shuttle
		spacecraft submarine tanker taxi tractor train tram trolley truck van vehicle vessel wagon warship yacht`),
	"WEA": strings.Fields(`ammunition arrow artillery axe blade bomb bullet cannon dagger explosive firearm grenade gun handgun knife
		missile pistol revolver rifle shotgun spear sword torpedo warhead weapon`),
}

// asACE keeps the entities of a GUM document that have one of ACE's types.
func asACE(e resolver.Example) (resolver.Example, error) {
	var contents annotation.Contents
	for _, entity := range e.Layer.Entities() {
		members := e.Layer.Members(entity.ID)
		kept := annotation.Entity{ID: entity.ID, Type: annotation.ACEType(entity.Type)}
		if placeTypes[entity.Type] != nil {
			kept.Type = entity.Type
		} else if head := e.Document.HeadToken(members[0]); entity.Type == "object" && head >= 0 {
			for name, nouns := range objectTypes {
				if slices.Contains(nouns, strings.ToLower(e.Document.Tokens[head].Lemma)) {
					kept.Type = name
				}
			}
		}
		if kept.Type == "" {
			continue
		}
		contents.Entities = append(contents.Entities, kept)
		for _, m := range members {
			contents.Mentions = append(contents.Mentions, annotation.Mention{ID: m.ID, Span: m.Span, Level: m.Level, Entity: m.Entity})
		}
	}
	layer, err := annotation.NewLayer(len(e.Document.Text), contents)
	return resolver.Example{Document: e.Document, Layer: layer}, err
}
