package session_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fray/interp"
	"fray/interp/session"
)

const fuzzSteps = 20_000

// Whatever is typed at the prompt, short forms and answers included, the journal gives the same game back.
func FuzzPrompt(f *testing.F) {
	f.Add("initiative Vera 30, Rex 20\nat gan 6 4\n9\nn\nattack Vera\n3 4\n2\ny\n\nwhy\nundo 2\nredo")
	f.Add("Vera kick Gang\n6 6\n\nVera pray\n5\nWound\nif false { }\nelse { damage Vera 6 }\nno\nhelp kick")
	f.Add("Vera e Ve}K")
	f.Add("stat loot = []\nVera.loot += [Gang, dice(d6)]\nuse morale\nsave a\nexport b\nsave a\nyes\nuse b.fray\nstatus")
	f.Fuzz(func(t *testing.T, typed string) {
		host := folder{}.host(t.TempDir())
		g := gm{t, session.Start(host, interp.Options{Seed: 1, MaxSteps: fuzzSteps})}
		g.enter(houseRules)
		var reply session.Reply
		for line := range strings.SplitSeq(typed, "\n") {
			var request session.Request = session.Enter{Text: line}
			if reply.Question != nil && reply.Question.Fits(line) {
				request = session.Answer{Text: line}
			}
			reply = g.Submit(t.Context(), request)
			read(reply)
		}
		must(t, g.Close())

		resumed, greeting := resume(t, host, 0)
		defer resumed.Close()
		same(t, "resuming", greeting, "")
		const probe = "status; say d1000000"
		same(t, "the resumed game", resumed.try(session.Enter{Text: probe}), g.try(session.Enter{Text: probe}))
	})
}

// A journal of any release, however damaged, is refused or opens, and what opens can be resumed again with no complaint.
func FuzzResume(f *testing.F) {
	for _, path := range []string{"testdata/1.jsonl", "../journal/testdata/1.jsonl"} {
		stored, err := os.ReadFile(path)
		must(f, err)
		f.Add(strings.Replace(string(stored), `"max_steps":10000000`, `"max_steps":20000`, 1))
	}
	f.Fuzz(func(t *testing.T, stored string) {
		store := t.TempDir()
		must(t, os.WriteFile(filepath.Join(store, "1.jsonl"), []byte(stored), 0o600))
		host := folder{}.host(store)
		if contents, err := host.Store.Read(1); err != nil || contents.MaxSteps <= 0 || contents.MaxSteps > fuzzSteps {
			return
		}
		g, _ := resume(t, host, 1)
		g.try(session.Enter{Text: "let $fuzzed = d6"})
		id := g.ID()
		must(t, g.Close())
		if id != 0 {
			again, greeting := resume(t, host, id)
			defer again.Close()
			same(t, "resuming again", greeting, "")
		}
	})
}
