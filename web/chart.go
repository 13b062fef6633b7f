package web

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"referent/internal/project"
)

// Charts place things by percentages, so that they fill any width while their
// text keeps its size.

// at gives a share of a chart's width or height.
func at(share float64) string { return strconv.FormatFloat(100*share, 'f', 2, 64) + "%" }

func shareOf(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// tick is a label on an axis, at a share of its length.
type tick struct {
	at    float64
	label string
}

// countAxis returns round marks from 0 up to top, which is at least highest.
func countAxis(highest int) (ticks []tick, top int) {
	const mostSteps = 4
	step := 1
	for i := 0; step*mostSteps < highest; i++ {
		step = []int{1, 2, 5}[i%3] * int(math.Pow10(i/3))
	}
	top = max(1, (highest+step-1)/step) * step
	for value := 0; value <= top; value += step {
		label := strconv.Itoa(value)
		if value > 0 && step >= 1000 {
			label = strconv.Itoa(value/1000) + "k"
		}
		ticks = append(ticks, tick{shareOf(value, top), label})
	}
	return ticks, top
}

// calendar cuts the time up to today into days, weeks or months.
type calendar struct {
	unit   string
	starts []time.Time
}

// newCalendar takes the finest unit that leaves each period wide enough to see.
func newCalendar(first, now time.Time) calendar {
	const fewestDays, mostDays, mostWeeks = 7, 45, 45
	today := project.StartOfDay(now)
	days := max(fewestDays, project.DaysBetween(first, today)+1)
	c, start, months, step := calendar{unit: "day"}, today.AddDate(0, 0, 1-days), 0, 1
	switch {
	case days > 7*mostWeeks:
		c.unit, start, months, step = "month", start.AddDate(0, 0, 1-start.Day()), 1, 0
	case days > mostDays:
		c.unit, start, step = "week", start.AddDate(0, 0, -(int(start.Weekday())+6)%7), 7
	}
	for ; !start.After(today); start = start.AddDate(0, months, step) {
		c.starts = append(c.starts, start)
	}
	return c
}

// period finds the one that a day is in. A day still to come is in the last.
func (c calendar) period(day time.Time) int {
	i := len(c.starts) - 1
	for i > 0 && c.starts[i].After(day) {
		i--
	}
	return i
}

func (c calendar) middle(period int) float64 {
	return (float64(period) + 0.5) / float64(len(c.starts))
}

func (c calendar) title(period int) string {
	return c.starts[period].Format(map[string]string{"day": "Mon 2 Jan", "week": "Week of 2 Jan", "month": "January 2006"}[c.unit])
}

// ticks count back from the present, which so always has its label.
func (c calendar) ticks() (ticks []tick) {
	const most = 5
	layout := "2 Jan"
	if c.unit == "month" {
		layout = "Jan 2006"
	}
	for i := len(c.starts) - 1; i >= 0; i -= (len(c.starts) + most - 1) / most {
		ticks = append(ticks, tick{c.middle(i), c.starts[i].Format(layout)})
	}
	return ticks
}

// point is a place in a chart, as shares of its width and of its height from below.
type point struct {
	x, y  float64
	title string
}

// curve is a line through points, in the colour that its key has in the style sheet.
type curve struct {
	key    string
	points []point
}

// path is for a view box of one unit square.
func (c curve) path() string {
	var path strings.Builder
	for _, p := range c.points {
		fmt.Fprintf(&path, "%.4f,%.4f ", p.x, 1-p.y)
	}
	return path.String()
}

// figures are a chart's numbers as a table, for those who cannot see it or want them exact.
type figures struct {
	headings []string
	rows     [][]string
}

// bar is a row of a list of bars.
type bar struct {
	label, url string
	count      int
}

func longest(bars []bar) (count int) {
	for _, b := range bars {
		count = max(count, b.count)
	}
	return count
}

// segment is one state's part of a bar.
type segment struct {
	state        project.State
	start, width float64
	amount       project.Amount
}

// segments divide a bar by tokens, with what has come furthest first.
func segments(progress project.ByState) (parts []segment) {
	start, total := 0.0, progress.Total().Tokens
	for i := range documentStates {
		state := documentStates[len(documentStates)-1-i]
		if amount, ok := progress[state]; ok {
			parts = append(parts, segment{state, start, shareOf(amount.Tokens, total), amount})
			start += shareOf(amount.Tokens, total)
		}
	}
	return parts
}
