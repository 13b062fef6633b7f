package learn

// Conjoin adds every conjunction of up to degree features, which lets a linear
// model do what a polynomial kernel of that degree does.
func (f *Features) Conjoin(degree int) {
	singles := len(*f)
	var extend func(conjunction Value, from, room int)
	extend = func(conjunction Value, from, room int) {
		for i := from; i < singles && room > 0; i++ {
			longer := conjunction.With(Value((*f)[i]))
			f.add(longer)
			extend(longer, i+1, room-1)
		}
	}
	for i := range singles {
		extend(Value(1).With(Value((*f)[i])), i+1, degree-1)
	}
}
