package learn

import (
	"runtime"
	"slices"
)

// Perceptron trains a Linear classifier by the averaged perceptron rule with a
// margin. The caller drives it one instance at a time, so that an instance can
// depend on earlier predictions, as in tagging and parsing.
type Perceptron struct {
	classes int
	margin  float32
	index   table
	rows    [][]trainedWeight
	seen    float32
}

type trainedWeight struct {
	class uint16
	value float32
	// timed is the sum of each change times the moment of it, from which the
	// average over all moments follows.
	timed float32
}

// NewPerceptron returns a learner that corrects its weights until the right
// class leads by margin.
func NewPerceptron(classes int, margin float32) *Perceptron {
	return &Perceptron{classes: classes, margin: margin}
}

// Scores overwrites scores with those of the present weights.
func (p *Perceptron) Scores(features Features, scores []float32) {
	clear(scores)
	rows, touched := p.index.numbers(features, make([]uint32, 0, usualFeatures)), uint16(0)
	for _, row := range rows {
		touched += p.rows[row][0].class // See table.touch.
	}
	runtime.KeepAlive(touched)
	for _, row := range rows {
		for _, w := range p.rows[row] {
			scores[w.class] += w.value
		}
	}
}

// Learn takes an instance, the scores that Scores gave it and its right class.
// To keep a class from being corrected against, set its score to minus infinity.
func (p *Perceptron) Learn(features Features, scores []float32, right int) {
	p.seen++
	rival := -1
	for class, score := range scores {
		if class != right && (rival < 0 || score > scores[rival]) {
			rival = class
		}
	}
	if rival < 0 || scores[right]-scores[rival] > p.margin {
		return
	}
	for _, feature := range features {
		row, found := p.index.find(feature)
		if !found {
			row = uint32(len(p.rows))
			p.index.insert(feature, row)
			p.rows = append(p.rows, make([]trainedWeight, 0, 2))
		}
		p.change(row, uint16(right), 1)
		p.change(row, uint16(rival), -1)
	}
}

func (p *Perceptron) change(row uint32, class uint16, by float32) {
	i := slices.IndexFunc(p.rows[row], func(w trainedWeight) bool { return w.class == class })
	if i < 0 {
		i = len(p.rows[row])
		p.rows[row] = append(p.rows[row], trainedWeight{class: class})
	}
	p.rows[row][i].value += by
	p.rows[row][i].timed += by * p.seen
}

// Model returns the average of the weights over all instances, without those
// smaller than floor. One correction is worth 1.
func (p *Perceptron) Model(floor float32) *Linear {
	var averages []exactWeight
	return compact(p.classes, &p.index, floor, func(row uint32) []exactWeight {
		averages = averages[:0]
		for _, w := range p.rows[row] {
			averages = append(averages, exactWeight{w.class, w.value - w.timed/(p.seen+1)})
		}
		return averages
	})
}
