package annotationtest

import (
	"reflect"
	"slices"
	"testing"
)

func TestNewsHasTheProportionsOfACE(t *testing.T) {
	const size = 100
	stories := slices.Collect(News(1, size))
	if !reflect.DeepEqual(stories, slices.Collect(News(1, size))) {
		t.Error("one seed gave two corpora")
	}
	var entities, named, mentions int
	bearers, labels := map[string]map[int]bool{}, map[int]map[string]bool{}
	for _, story := range stories {
		if err := story.Document.Check(); err != nil {
			t.Fatal(err)
		}
		entities, named, mentions = entities+len(story.Layer.Entities()), named+len(story.Identity), mentions+len(story.Layer.Mentions())
		for id, identity := range story.Identity {
			label := story.Layer.Label(story.Document.Text, id)
			note(bearers, label, identity)
			note(labels, identity, label)
		}
	}
	if entities != 30*size || named != 12*size || mentions < 90*size || mentions > 94*size {
		t.Errorf("%d entities, %d of them named, and %d mentions", entities, named, mentions)
	}
	if namesakes, varied := several(bearers), several(labels); namesakes < 5 || varied < 20 {
		t.Errorf("%d names have several bearers, and %d things several names", namesakes, varied)
	}
}

func note[K, V comparable](sets map[K]map[V]bool, key K, value V) {
	if sets[key] == nil {
		sets[key] = map[V]bool{}
	}
	sets[key][value] = true
}

func several[K, V comparable](sets map[K]map[V]bool) (count int) {
	for _, set := range sets {
		if len(set) > 1 {
			count++
		}
	}
	return count
}
