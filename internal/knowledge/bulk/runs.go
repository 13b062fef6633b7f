package bulk

import (
	"bufio"
	"bytes"
	"container/heap"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
)

// run reads one sorted stretch of a tally's file.
type run struct {
	in    *bufio.Reader
	key   []byte
	count int64
}

// next returns io.EOF after the last key.
func (r *run) next() (err error) {
	var shared, added, count uint64
	for _, number := range []*uint64{&shared, &added, &count} {
		if *number, err = binary.ReadUvarint(r.in); err != nil {
			return err
		}
	}
	r.key, r.count = slices.Grow(r.key[:shared], int(added))[:shared+added], int64(count)
	_, err = io.ReadFull(r.in, r.key[shared:])
	return err
}

// runs is a heap, with the least key first.
type runs []*run

func openRuns(file *os.File, ends []int64) (runs, error) {
	var all runs
	start := int64(0)
	for _, end := range ends {
		r := &run{in: bufio.NewReaderSize(io.NewSectionReader(file, start, end-start), 1<<15)}
		if err := r.next(); err != nil {
			return nil, err
		}
		all, start = append(all, r), end
	}
	heap.Init(&all)
	return all, nil
}

// advance drops the least key.
func (h *runs) advance() error {
	err := (*h)[0].next()
	if errors.Is(err, io.EOF) {
		heap.Pop(h)
		return nil
	}
	heap.Fix(h, 0)
	return err
}

func (h runs) Len() int           { return len(h) }
func (h runs) Less(i, j int) bool { return bytes.Compare(h[i].key, h[j].key) < 0 }
func (h runs) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *runs) Push(r any)        { *h = append(*h, r.(*run)) }

func (h *runs) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
