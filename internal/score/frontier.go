package score

// step is a column that a search has reached.
type step struct {
	distance int64
	column   int32
}

func (s step) before(other step) bool { return s.distance < other.distance }

// frontier is a heap of steps, the nearest first. Searches take millions of
// steps, and container/heap would allocate for each.
type frontier []step

func (f *frontier) push(s step) {
	*f = append(*f, s)
	heap, i := *f, len(*f)-1
	for ; i > 0 && s.before(heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = s
}

func (f *frontier) pop() step {
	heap, size := *f, len(*f)-1
	nearest, last := heap[0], heap[size]
	i := 0
	for child := 1; child < size; i, child = child, 2*child+1 {
		if child+1 < size && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(last) {
			break
		}
		heap[i] = heap[child]
	}
	heap[i], *f = last, heap[:size]
	return nearest
}
