package learn

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
)

const (
	// MaxFileSize is the most bytes that a model file may have.
	MaxFileSize = 128 << 20
	// maxUnpacked is the most JSON that it may unpack to.
	maxUnpacked = 256 << 20
)

// File is a kind of model file: a line with Kind and Version, then JSON in
// gzip, whose checksum shows damage. Equal models give equal bytes.
type File struct {
	// Kind is one word.
	Kind    string
	Version int
}

// Write stores model.
func (f File) Write(w io.Writer, model any) error {
	if _, err := fmt.Fprintf(w, "%s %d\n", f.Kind, f.Version); err != nil {
		return err
	}
	packer := gzip.NewWriter(w)
	if err := json.NewEncoder(packer).Encode(model); err != nil {
		return err
	}
	return packer.Close()
}

// Read fills model from a file of this or an earlier version.
func (f File) Read(r io.Reader, model any) error {
	limited := &io.LimitedReader{R: r, N: MaxFileSize + 1}
	buffered := bufio.NewReader(limited)
	header, err := buffered.ReadSlice('\n')
	version := 0
	if err == nil {
		_, err = fmt.Sscanf(string(header), f.Kind+" %d\n", &version)
	}
	if err != nil || version < 1 {
		return fmt.Errorf("it is not a model file: its first line is not %q and a version", f.Kind)
	}
	if version > f.Version {
		return fmt.Errorf("it has version %d, and this Referent reads up to version %d; use a newer Referent", version, f.Version)
	}
	var data []byte
	unpacker, err := gzip.NewReader(buffered)
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(unpacker, maxUnpacked+1))
	}
	if limited.N == 0 {
		return fmt.Errorf("it is larger than the limit of %d MB", MaxFileSize>>20)
	}
	if len(data) > maxUnpacked {
		return fmt.Errorf("it unpacks to more than the limit of %d MB", maxUnpacked>>20)
	}
	if err == nil {
		err = json.Unmarshal(data, model)
	}
	if err != nil {
		return fmt.Errorf("it is damaged or cut short: %w", err)
	}
	return nil
}
