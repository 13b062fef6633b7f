package learn

import "errors"

// Hybrid ranks the options of a choice by a linear model, which can afford rare
// features, and a network, which combines the frequent ones. They learn apart
// and their scores are averaged, which is as accurate as learning their sum and
// less sure of its errors.
type Hybrid struct {
	Linear  *Linear  `json:"linear"`
	Network *Network `json:"network"`
}

// linearShare is the linear model's part in the average.
const linearShare = 0.4

// Check reports whether a hybrid that was read from a file can be used.
func (h *Hybrid) Check() error {
	if h == nil || h.Linear == nil || h.Network == nil || h.Linear.Classes() != 1 || h.Network.Outputs() != 1 {
		return errors.New("a ranker is missing or incomplete")
	}
	return nil
}

// HybridPlan is how a Hybrid learns.
type HybridPlan struct {
	NetworkPlan
	// LinearRate and LinearCaution are for NewMaxEnt, and LinearFloor for MaxEnt.Model.
	LinearRate, LinearCaution, LinearFloor float32
}

// Chooser scores one choice after another with a Hybrid, or trains one. It is
// not for concurrent use.
type Chooser struct {
	linear  Scorer
	network interface {
		Encode(*Part, Input)
		Scores(*Pass, ...*Part) []float32
	}
	options                     []*option
	linearScores, networkScores []float32
	usesNetwork                 bool

	// These are set while it trains.
	maxEnt  *MaxEnt
	learner *NetworkLearner
	floor   float32
	step    Step
}

type option struct {
	linear Features
	own    Part
	pass   Pass
}

// Chooser returns a chooser that uses h.
func (h *Hybrid) Chooser() *Chooser { return &Chooser{linear: h.Linear, network: h.Network} }

// NewChooser returns a chooser that trains a Hybrid, from base if there is one.
func NewChooser(plan HybridPlan, seed uint64, base *Hybrid) *Chooser {
	c := &Chooser{maxEnt: NewMaxEnt(plan.LinearRate, plan.LinearCaution), floor: plan.LinearFloor}
	var network *Network
	if base != nil {
		network = base.Network
		c.maxEnt.From(base.Linear)
	}
	c.learner = NewNetworkLearner(plan.NetworkPlan, seed, 1, network, []int{0})
	c.linear, c.network = c.maxEnt, c.learner
	return c
}

// Visit tells a chooser that trains how far it is.
func (c *Chooser) Visit(step Step) { c.step = step }

// Begin starts a choice.
func (c *Chooser) Begin() {
	c.linearScores, c.networkScores, c.usesNetwork = c.linearScores[:0], c.networkScores[:0], false
	if c.learner != nil {
		c.learner.Begin(c.step)
	}
}

// Encode makes part stand for what several options have in common.
func (c *Chooser) Encode(part *Part, in Input) {
	if c.learner != nil && c.step.Epoch == 0 {
		c.learner.Notice(in.Features)
	}
	c.network.Encode(part, in)
}

// Add adds an option, with its features for the linear model, and its own
// features and shared parts for the network. Without shared parts the network
// gives it 0, and a choice of only such options is the linear model's alone.
func (c *Chooser) Add(linear, own Features, shared ...*Part) {
	if len(c.options) == len(c.linearScores) {
		c.options = append(c.options, &option{})
	}
	o, score := c.options[len(c.linearScores)], float32(0)
	if c.learner != nil {
		o.linear = append(o.linear[:0], linear...)
		c.step.Drop(&o.linear)
		linear = o.linear
	}
	if o.pass.parts = o.pass.parts[:0]; len(shared) > 0 {
		c.Encode(&o.own, Input{Features: own})
		o.pass.parts = append(append(o.pass.parts, &o.own), shared...)
		score, c.usesNetwork = c.network.Scores(&o.pass, o.pass.parts...)[0], true
	}
	c.linearScores, c.networkScores = append(c.linearScores, c.linear.Score(linear)), append(c.networkScores, score)
}

// Scores returns the score of each option.
func (c *Chooser) Scores() []float32 {
	scores := make([]float32, len(c.linearScores))
	if c.usesNetwork {
		AddScaled(scores, linearShare, c.linearScores)
		AddScaled(scores, 1-linearShare, c.networkScores)
	} else {
		copy(scores, c.linearScores)
	}
	return scores
}

// Learn raises the total probability of the right options. With none it does nothing.
func (c *Chooser) Learn(right func(option int) bool) {
	for i, gradient := range Gradients(c.linearScores, right) {
		c.maxEnt.Climb(c.options[i].linear, gradient)
	}
	if !c.usesNetwork {
		return
	}
	for i, gradient := range Gradients(c.networkScores, right) {
		if pass := &c.options[i].pass; gradient != 0 && len(pass.parts) > 0 {
			c.learner.Learn(pass, gradient)
		}
	}
	for _, o := range c.options[:len(c.networkScores)] {
		c.learner.Update(o.pass.parts...)
	}
}

// Model returns what the chooser has learned.
func (c *Chooser) Model() (*Hybrid, error) {
	network, err := c.learner.Model()
	return &Hybrid{Linear: c.maxEnt.Model(c.floor), Network: network}, err
}
