package project

import "testing"

// BenchmarkIndexAtScale builds the index of ten times ACE 2005 from nothing.
func BenchmarkIndexAtScale(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		f := tenTimesACE(b)
		b.StartTimer()
		check(f.start().CatchUp(b.Context()))
	}
}
