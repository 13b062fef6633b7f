package main

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format/catalog"
	"referent/internal/language"
	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
	"referent/internal/nlp/mention"
	"referent/internal/resolver"
	"referent/internal/resolver/feature"
)

const gsdTrain, gsdDev = "ud-chinese-gsdsimp/train/zh_gsdsimp-udv1-train.conllu", "ud-chinese-gsdsimp/dev/zh_gsdsimp-udv1-dev.conllu"

// version2 renames the labels of UD version 1 that have plain successors.
var version2 = map[string]string{
	"CONJ": "CCONJ", "dobj": "obj", "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass",
}

var nameTag = regexp.MustCompile(`\tNER=([A-Z-]+)`)

// readGSD returns the treebank as documents of a few sentences, with no space between them.
func readGSD(path string) ([]resolver.Example, error) {
	const sentencesInDocument = 5
	items, err := catalog.ReadAll(path)
	if err != nil {
		return nil, err
	}
	file, err := os.ReadFile(path)
	whole, tags := items[0].Document, nameTag.FindAllStringSubmatch(string(file), -1)
	if err != nil || len(tags) != len(whole.Tokens) {
		return nil, cmp.Or(err, fmt.Errorf("%s: it needs one document, with NER= on every word", path))
	}
	var examples []resolver.Example
	for sentences := range slices.Chunk(whole.Sentences, sentencesInDocument) {
		doc := excerpt(whole, sentences)
		doc.Name = fmt.Sprint("gsd-", len(examples))
		var mentions singletons
		for i, s := range sentences {
			words := nlp.Bare(doc, i)
			words.TakeTags(doc)
			words.TakeTree(doc)
			var names []string
			for _, tag := range tags[s.From:s.To] {
				names = append(names, tag[1])
			}
			for _, m := range chineseMentions(nlp.NewTree(words), names) {
				mentions.add(m.Range(words), m.Level, m.Type)
			}
		}
		layer, err := annotation.NewLayer(len(doc.Text), mentions.Contents)
		if err != nil {
			return nil, err
		}
		examples = append(examples, resolver.Example{Document: doc, Layer: layer})
	}
	return examples, nil
}

// excerpt joins some sentences as Chinese does.
func excerpt(whole *annotation.Document, sentences []annotation.Sentence) *annotation.Document {
	doc := &annotation.Document{Language: language.Chinese}
	for _, s := range sentences {
		tokens := whole.Tokens[s.From:s.To]
		shift := len(doc.Text) - tokens[0].Start
		doc.Text = append(doc.Text, whole.Text[tokens[0].Start:tokens[len(tokens)-1].End]...)
		doc.Sentences = append(doc.Sentences, annotation.Sentence{From: len(doc.Tokens), To: len(doc.Tokens) + len(tokens)})
		for _, t := range tokens {
			t.Start, t.End = t.Start+shift, t.End+shift
			t.UPOS, t.Dependency = cmp.Or(version2[t.UPOS], t.UPOS), cmp.Or(version2[t.Dependency], t.Dependency)
			doc.Tokens = append(doc.Tokens, t)
		}
	}
	return doc
}

// singletons gives each mention an entity of its own.
type singletons struct{ annotation.Contents }

func (s *singletons) add(r annotation.Range, level annotation.Level, kind string) {
	id := fmt.Sprint("m", len(s.Mentions))
	s.Entities = append(s.Entities, annotation.Entity{ID: annotation.EntityID(id), Type: kind})
	s.Mentions = append(s.Mentions, annotation.Mention{ID: annotation.MentionID(id), Span: annotation.Span{r}, Level: level, Entity: annotation.EntityID(id)})
}

// chineseNarrower has the types of the pronouns that do not show theirs.
var chineseNarrower = map[string][]string{"place": placeTypes["place"], "thing": {"FAC", "GPE", "LOC", "ORG"}, "any": {"FAC", "GPE", "LOC", "ORG", "PER"}}

// chineseMentions takes names from their tags. Nobody has marked the treebank's
// nominals and pronouns, so those follow from word lists and the true tree.
func chineseMentions(tree *nlp.Tree, nameTags []string) (mentions []mention.Annotated) {
	for i, tag := range nameTags {
		if kind, begins := strings.CutPrefix(tag, "B-"); begins {
			mentions = append(mentions, mention.Annotated{Words: mention.Words{First: i, Last: i}, Level: annotation.Name, Type: kind})
		} else if tag != "O" && len(mentions) > 0 {
			mentions[len(mentions)-1].Last = i
		}
	}
	for i, name := range mentions {
		// The tags have one type for all places, and 台湾 and 上海 do not end as bays and seas do.
		if ending := lexicon.ChineseEnding(tree.At(name.Last).Text); name.Type == "LOC" {
			mentions[i].Type = "GPE"
			if ending == "FAC" || ending == "LOC" && !slices.Contains(placesLikeWaters, tree.At(name.Last).Text) {
				mentions[i].Type = ending
			}
		}
	}
	for i, w := range tree.Sentence {
		m := mention.Annotated{Words: nounPhrase(tree, i), Level: annotation.Nominal, Type: mention.ChineseNoun(tree, i)}
		if feature.IsChinesePronoun(w.Text) {
			m.Words, m.Level, m.Type = mention.Words{First: i, Last: i}, annotation.Pronoun, cmp.Or(pronounTypes[w.Text], "PER")
		}
		crosses := func(other mention.Annotated) bool { return other.Crosses(m.Words) }
		if nameTags[i] == "O" && m.Type != "" && w.Dependency.Name != "case:suff" && !slices.ContainsFunc(mentions, crosses) {
			mentions = append(mentions, m)
		}
	}
	return mentions
}

var placesLikeWaters = strings.Fields("台湾 上海 浙江 黑龙江 青海 珠海 威海 青岛 中山 鞍山 唐山 佛山 釜山 旧金山 太原 镇江 九江 冰岛")

var pronounTypes = map[string]string{
	"它": "thing", "它们": "thing", "其": "any", "自己": "any", "自身": "any",
	"这里": "place", "那里": "place", "这儿": "place", "那儿": "place", "当地": "place",
}

// nounPhrase has a noun with the modifiers before it, back to the nearest comma.
func nounPhrase(tree *nlp.Tree, noun int) mention.Words {
	modifiers := []string{"nmod", "det", "amod", "nummod", "acl:relcl", "case:suff", "case:pref"}
	words := mention.Words{First: noun, Last: noun}
	for _, child := range slices.Backward(tree.Children[noun]) {
		if child > noun {
			continue
		}
		hasComma := slices.ContainsFunc(tree.Sentence[tree.First[child]:noun], func(w nlp.Word) bool { return w.Text == "，" })
		if hasComma || !slices.Contains(modifiers, tree.At(child).Dependency.Name) {
			break
		}
		words.First = tree.First[child]
	}
	return words
}
