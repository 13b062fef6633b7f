package project

import (
	"slices"
	"testing"
	"time"
)

func BenchmarkPrelinkTenTimesACE(b *testing.B) {
	for _, method := range []string{ExactMethod, LearnedMethod} {
		b.Run(method, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				f := tenTimesACE(b)
				b.StartTimer()
				b.ReportMetric(float64(must(f.Prelink(b.Context(), f.project, Prelinking{Method: method}, quietly)).Suggested), "links")
			}
		})
	}
}

// BenchmarkReviewTenTimesACE answers items, and times each answer and each next item.
func BenchmarkReviewTenTimesACE(b *testing.B) {
	f := tenTimesACE(b)
	f.prelink()
	check(f.Rank(b.Context(), f.project, nil, quietly))
	for _, queue := range []ReviewQueue{SuggestedLinks, MissedLinks} {
		b.Run(string(queue), func(b *testing.B) {
			var nexts, answers []time.Duration
			for b.Loop() {
				start := time.Now()
				item := f.next(queue)
				nexts, start = append(nexts, time.Since(start)), time.Now()
				if item.Pair != nil {
					f.judge(item, item.Pair.Probability > 0.5)
				} else {
					f.divide(item)
				}
				answers = append(answers, time.Since(start))
			}
			for name, times := range map[string][]time.Duration{"next": nexts, "answer": answers} {
				slices.Sort(times)
				b.ReportMetric(times[len(times)*95/100].Seconds()*1000, name+"-p95-ms")
				b.ReportMetric(times[len(times)-1].Seconds()*1000, name+"-worst-ms")
			}
		})
	}
}
