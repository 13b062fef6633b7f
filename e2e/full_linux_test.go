package e2e

import (
	"testing"

	"golang.org/x/sys/unix"
)

// limitFiles makes the server's writes past a size fail, as those to a full disk do.
func (s *server) limitFiles(size uint64) {
	s.tb.Helper()
	check(s.tb, unix.Prlimit(s.process.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
}

func TestAnEditOutlastsAFullDisk(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, "Ada Quill wrote to Bram.")
	page.tolerate(`status of 507`)
	d.limitFiles(0)
	page.mark("Ada Quill")
	page.see(".save-mark", "disk is full")
	page.reload()
	page.wantMarks("Ada Quill")
	check(t, differs("mentions stored meanwhile", len(d.stored().Mentions), 0))

	d.limitFiles(unix.RLIM_INFINITY)
	page.saved()
	d.wantChains("Ada Quill")
	eventually(t, func() error {
		return differs("what is found", get[struct{ Total int }](d.server, "/projects/%d/results?q=quill", d.corpus.id).Total, 1)
	})
	check(t, d.command("check").Run())
}
