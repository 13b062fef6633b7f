package learn_test

import (
	"bytes"
	"strings"
	"testing"

	"referent/internal/learn"
)

func TestFile(t *testing.T) {
	var buffer bytes.Buffer
	if err := (learn.File{Kind: "test", Version: 2}).Write(&buffer, "contents"); err != nil {
		t.Fatal(err)
	}
	whole := buffer.String()
	var got string
	if err := (learn.File{Kind: "test", Version: 3}).Read(&buffer, &got); err != nil || got != "contents" {
		t.Errorf("a later version read %q, %v", got, err)
	}

	flipped := []byte(whole)
	flipped[len(flipped)-16] ^= 1
	packed := func(model any) string {
		var file strings.Builder
		if err := (learn.File{Kind: "test", Version: 2}).Write(&file, model); err != nil {
			t.Fatal(err)
		}
		return file.String()
	}
	for name, c := range map[string]struct{ data, want string }{
		"empty":        {"", "not a model file"},
		"another kind": {strings.Replace(whole, "test", "best", 1), "not a model file"},
		"newer":        {strings.Replace(whole, "test 2", "test 3", 1), "has version 3"},
		"cut short":    {whole[:len(whole)-3], "damaged"},
		"a bomb":       {packed(make([]int8, 8_000_100)), "8 million values"},
		"one bit off":  {string(flipped), "damaged"},
	} {
		err := learn.File{Kind: "test", Version: 2}.Read(strings.NewReader(c.data), &got)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want an error with %q", name, err, c.want)
		}
	}
}
