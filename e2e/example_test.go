package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/format/catalog"
	"referent/internal/testenv"
)

func TestTheExampleInTheManualOfTheAPI(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "curl")
	testenv.Program(t, "jq")
	manual, err := os.ReadFile("../docs/api.md")
	check(t, err)
	s, _ := start(t)
	token, err := s.command("user", "token", "lead").Output()
	check(t, err)

	example := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", string(regexp.MustCompile("(?s)```sh\n(.*?)```").FindSubmatch(manual)[1]))
	example.Dir, example.Stderr = t.TempDir(), t.Output()
	example.Env = append(os.Environ(), "SITE="+s.site, "TOKEN="+strings.TrimSpace(string(token)), "NO_PROXY=127.0.0.1")
	check(t, example.Run())

	exported, err := catalog.ReadAll(filepath.Join(example.Dir, "news.zip"))
	check(t, err)
	check(t, differs("the text", strings.Fields(string(exported[0].Document.Text))[0], "Nora"))
	d := corpus{server: s, id: 1}.document("bakery")
	var confirmed []string
	for _, m := range d.layer().Mentions() {
		if m.Status == annotation.Confirmed {
			confirmed = append(confirmed, d.text.Phrase(m.Span))
		}
	}
	check(t, differs("what is confirmed", confirmed, []string{"She"}))
}
