package bulk

// The stages of making a store, in their order. Not every store has all.
const (
	Reading  = "Reading"
	Sorting  = "Sorting links"
	Deriving = "Deriving the taxonomy"
	Storing  = "Storing"
)

// Progress hears how much of a stage of the work is done.
type Progress func(stage string, done, total int)

// Of returns what hears of one stage. Progress may be nil.
func (p Progress) Of(stage string) func(done, total int) {
	return func(done, total int) {
		if p != nil {
			p(stage, done, total)
		}
	}
}
