package score

// Counts are the measures before division, the form in which documents add up.
// The zero value counts nothing.
type Counts struct{ mentions, muc, bCubed, ceafEntities, lea tally }

func countTable(t *table) Counts {
	return Counts{mentionDetection(t), muc(t), bCubed(t), ceafEntities(t), lea(t)}
}

// Add puts other's counts into c.
func (c *Counts) Add(other Counts) {
	c.mentions.add(other.mentions)
	c.muc.add(other.muc)
	c.bCubed.add(other.bCubed)
	c.ceafEntities.add(other.ceafEntities)
	c.lea.add(other.lea)
}

// Result divides the counts.
func (c Counts) Result() *Result {
	r := &Result{
		Mentions: c.mentions.metric(), MUC: c.muc.metric(), BCubed: c.bCubed.metric(),
		CEAFe: c.ceafEntities.metric(), LEA: c.lea.metric(),
	}
	r.CoNLL = (r.MUC.F1 + r.BCubed.F1 + r.CEAFe.F1) / 3
	return r
}
