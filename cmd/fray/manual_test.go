//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/creack/pty"
)

var (
	fenced    = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	fileName  = regexp.MustCompile(`^# (\S+\.fray)\n`)
	promptRE  = regexp.MustCompile(`^(fray> |round \d+(, [^>\n]+)?> |\.\.\. |  damage dice[^?\n]*\? )`)
	localLink = regexp.MustCompile(`\]\(([^:)#]+)(#[^)]*)?\)`)
)

// TestManual runs every example in the manual, and compares what it shows.
//
// A fray block is run with seed 1, and an output block is the transcript of the
// one before it; one that starts with "# NAME.fray" is also saved as that file.
// A console block is shell commands, and a repl block a new game with seed 1.
func TestManual(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, path := range append(pages, "../../README.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			page, err := os.ReadFile(path)
			check(t, err)
			for _, link := range localLink.FindAllStringSubmatch(string(page), -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
					t.Errorf("broken link: %v", err)
				}
			}
			r := reader{T: t, dir: t.TempDir()}
			got := fenced.ReplaceAllStringFunc(string(page), func(block string) string {
				parts := fenced.FindStringSubmatch(block)
				return "```" + parts[1] + "\n" + r.follow(parts[1], parts[2]) + "```"
			})
			if *update {
				check(t, os.WriteFile(path, []byte(got), 0o666))
			} else if got != string(page) {
				t.Error(udiff.Unified(path, "now", string(page), got))
			}
		})
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// reader follows one page, in a folder of its own.
type reader struct {
	*testing.T
	dir, transcript string
}

func (r *reader) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), "XDG_STATE_HOME="+r.dir)
	return cmd
}

// follow returns what a block should hold.
func (r *reader) follow(kind, text string) string {
	switch kind {
	case "fray":
		if name := fileName.FindStringSubmatch(text); name != nil {
			check(r.T, os.WriteFile(filepath.Join(r.dir, name[1]), []byte(text), 0o666))
		}
		out, err := r.command("fray", "run", "--seed", "1", "-e", text).CombinedOutput()
		if r.transcript = string(out); err != nil {
			r.Errorf("%v:\n%s", err, out)
		}
	case "output":
		return r.transcript
	case "console":
		var shown strings.Builder
		for line := range strings.Lines(text) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				out, _ := r.command("sh", "-c", command).CombinedOutput() // some examples show a failure
				shown.WriteString(line + string(out))
			}
		}
		return shown.String()
	case "repl":
		return r.game(text)
	}
	return text
}

// game types a block's entries. With output piped, the REPL prints its prompts but no echo.
func (r *reader) game(text string) string {
	var typed []string
	for line := range strings.Lines(text) {
		if prompt := promptRE.FindString(line); prompt != "" {
			typed = append(typed, line[len(prompt):])
		}
	}
	keys, terminal, err := pty.Open()
	check(r.T, err)
	defer keys.Close()
	defer terminal.Close()
	_, err = keys.WriteString(strings.Join(typed, "") + "\x04")
	check(r.T, err)
	cmd := r.command("fray", "--seed", "1")
	cmd.Stdin = terminal
	out, err := cmd.CombinedOutput()
	check(r.T, err)
	var shown strings.Builder
	for rest := string(out[strings.Index(string(out), "\nfray> ")+1:]); rest != ""; {
		prompt := promptRE.FindString(rest)
		if prompt == "" {
			line, after, _ := strings.Cut(rest, "\n")
			shown.WriteString(line + "\n")
			rest = after
			continue
		} else if len(typed) == 0 {
			break
		}
		shown.WriteString(prompt + typed[0])
		rest, typed = rest[len(prompt):], typed[1:]
	}
	return shown.String()
}
