package learn

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
)

const (
	// MaxFileSize is the most bytes that a model file may have.
	MaxFileSize = 128 << 20
	// maxUnpacked is the most JSON that it may unpack to.
	maxUnpacked = 256 << 20
	// maxValues bounds the memory that its JSON can take. Weights count as one value.
	maxValues = 8_000_000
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
	packer, err := gzip.NewWriterLevel(w, gzip.BestSpeed) // The weights are packed already.
	if err != nil {
		return err
	}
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
	if bytes.Count(data, []byte(","))+bytes.Count(data, []byte("{")) > maxValues {
		return fmt.Errorf("it holds more than the limit of %d million values", maxValues/1_000_000)
	}
	if err == nil {
		err = json.Unmarshal(data, model)
	}
	if err != nil {
		return fmt.Errorf("it is damaged or cut short: %w", err)
	}
	return nil
}

// Pack turns small numbers into text for a model's JSON. It compresses them
// first, since base64 would hide their pattern from gzip.
func Pack(data []byte) ([]byte, error) {
	var packed bytes.Buffer
	packer, err := flate.NewWriter(&packed, flate.HuffmanOnly)
	if err != nil {
		return nil, err
	}
	if _, err := packer.Write(data); err != nil {
		return nil, err
	}
	if err := packer.Close(); err != nil {
		return nil, err
	}
	return base64.StdEncoding.AppendEncode(nil, packed.Bytes()), nil
}

// Unpack reads what Pack wrote.
func Unpack(text []byte) ([]byte, error) {
	// Huffman coding alone shrinks nothing below an eighth, and no sound part of a model is this large.
	const largest = 64 << 20
	packed := base64.NewDecoder(base64.StdEncoding, bytes.NewReader(text))
	return io.ReadAll(io.LimitReader(flate.NewReader(packed), min(8*int64(len(text)), largest)))
}
