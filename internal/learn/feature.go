// Package learn holds the learners that every trained stage shares. It knows
// nothing of language or coreference.
//
// Learners are deterministic, and what they produce is safe for concurrent use.
package learn

// Value is what a feature is made of: a small number or a hashed string.
type Value uint64

// Hash returns the value of a string. Stored models depend on it, so it must
// never change. It is FNV-1a.
func Hash(s string) Value {
	h := Value(14695981039346656037)
	for i := range len(s) {
		h = (h ^ Value(s[i])) * 1099511628211
	}
	return h
}

// With returns the value of the sequence v, next.
func (v Value) With(next Value) Value {
	v = (v<<5 | v>>59) ^ next
	v *= 0x9e3779b97f4a7c15
	return v ^ v>>29
}

// Flag returns 1 for true and 0 for false.
func Flag(b bool) Value {
	if b {
		return 1
	}
	return 0
}

// Bucket returns n up to 4 and, above that, one value for each half octave.
// A negative number mirrors its positive.
func Bucket(n int) Value {
	if n < 0 {
		return -Bucket(-n)
	}
	bucket := 0
	for ; n > 4; n = n * 2 / 3 {
		bucket++
	}
	if bucket > 0 {
		return Value(4 + bucket)
	}
	return Value(n)
}

// Features are the binary features that hold for one instance.
type Features []uint32

// Add notes that the feature of this name has these values.
func (f *Features) Add(name string, values ...Value) {
	h := Hash(name)
	for _, value := range values {
		h = h.With(value)
	}
	f.add(h.With(0))
}

func (f *Features) add(hashed Value) {
	*f = append(*f, max(uint32(hashed>>32), 1)) // 0 marks a free slot in a table.
}

// Reset empties f and keeps its memory.
func (f *Features) Reset() { *f = (*f)[:0] }
