// Package bulk reads, sorts and stores more than fits in memory.
package bulk

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"os"
	"slices"
	"strings"
)

// Tally adds up counts by key, and gives them back in the order of the keys.
// Whatever exceeds its budget of memory goes to a file, as a sorted run.
type Tally struct {
	folder string
	budget int

	keys    []byte
	records []record

	file *os.File
	// ends are the offsets at which the runs end.
	ends    []int64
	spilled int
	err     error
}

type record struct {
	// lead is the start of the key, which settles most comparisons.
	lead       uint64
	start, end uint32
	count      int64
}

const (
	recordSize  = 24
	tallyBudget = 24 << 20
	separator   = "\x00"
)

// Add counts a key, whose fields must hold no NUL. Err and Each report a fault.
func (t *Tally) Add(count int64, fields ...string) {
	start := len(t.keys)
	for i, field := range fields {
		if i > 0 {
			t.keys = append(t.keys, separator...)
		}
		t.keys = append(t.keys, field...)
	}
	var lead [8]byte
	copy(lead[:], t.keys[start:])
	t.records = append(t.records, record{binary.BigEndian.Uint64(lead[:]), uint32(start), uint32(len(t.keys)), count})
	if len(t.keys)+recordSize*len(t.records) >= t.budget {
		t.spill()
	}
}

// Err returns the first fault in writing, such as a full disk.
func (t *Tally) Err() error { return t.err }

func (t *Tally) key(r record) []byte { return t.keys[r.start:r.end] }

func (t *Tally) spill() {
	if t.err == nil && len(t.records) > 0 {
		t.err = t.writeRun()
	}
	t.keys, t.records = t.keys[:0], t.records[:0]
}

// writeRun writes each key as what it does not share with the one before.
func (t *Tally) writeRun() (err error) {
	if t.file == nil {
		if t.file, err = os.CreateTemp(t.folder, "tally"); err != nil {
			return err
		}
	}
	slices.SortFunc(t.records, func(a, b record) int {
		if a.lead != b.lead {
			return cmp.Compare(a.lead, b.lead)
		}
		return bytes.Compare(t.key(a), t.key(b))
	})
	out := bufio.NewWriterSize(t.file, 1<<16)
	var previous []byte
	for i := 0; i < len(t.records); t.spilled++ {
		key, count := t.key(t.records[i]), int64(0)
		for ; i < len(t.records) && bytes.Equal(t.key(t.records[i]), key); i++ {
			count += t.records[i].count
		}
		shared := 0
		for shared < min(len(key), len(previous)) && key[shared] == previous[shared] {
			shared++
		}
		encoded := binary.AppendUvarint(out.AvailableBuffer(), uint64(shared))
		encoded = binary.AppendUvarint(encoded, uint64(len(key)-shared))
		encoded = binary.AppendUvarint(encoded, uint64(count))
		_, _ = out.Write(append(encoded, key[shared:]...)) // Flush reports it.
		previous = key
	}
	if err := out.Flush(); err != nil {
		return err
	}
	end, err := t.file.Seek(0, io.SeekCurrent)
	t.ends = append(t.ends, end)
	return err
}

// Each visits every key once, in order, with the sum of its counts. The slice
// of fields is used again, its strings are not. It leaves the tally empty.
func (t *Tally) Each(ctx context.Context, progress func(done, total int), visit func(fields []string, count int64) error) error {
	t.spill()
	t.keys, t.records = nil, nil
	defer t.close()
	if t.err != nil {
		return t.err
	}
	runs, err := openRuns(t.file, t.ends)
	var fields []string
	for done, reported := 0, 0; err == nil && len(runs) > 0; {
		key, count := string(runs[0].key), int64(0)
		for ; err == nil && len(runs) > 0 && string(runs[0].key) == key; done++ {
			count += runs[0].count
			err = runs.advance()
		}
		if done >= reported {
			reported += 1 << 14
			progress(done, t.spilled)
			err = cmp.Or(err, ctx.Err())
		}
		if err == nil {
			fields = slices.AppendSeq(fields[:0], strings.SplitSeq(key, separator))
			err = visit(fields, count)
		}
	}
	return err
}

func (t *Tally) close() {
	if t.file != nil {
		// Its folder is removed at the end in any case; this frees the disk sooner.
		_ = t.file.Close()
		_ = os.Remove(t.file.Name())
	}
	t.file, t.ends, t.spilled = nil, nil, 0
}
