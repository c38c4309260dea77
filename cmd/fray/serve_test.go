//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"fray/cmd/fray/serve/browsertest"
)

// served is `fray serve` in a process of its own.
type served struct {
	*testing.T
	cmd         *exec.Cmd
	output      *bufio.Reader
	gm, players string
}

func frayIn(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("fray", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "XDG_STATE_HOME="+dir)
	return cmd
}

func serveIn(t *testing.T, dir string, args ...string) *served {
	return startServing(t, frayIn(dir, append([]string{"serve", "--no-open"}, args...)...))
}

func startServing(t *testing.T, cmd *exec.Cmd) *served {
	out, err := cmd.StdoutPipe()
	check(t, err)
	cmd.Stderr = os.Stderr
	check(t, cmd.Start())
	s := &served{T: t, cmd: cmd, output: bufio.NewReader(out)}
	t.Cleanup(s.kill)
	s.gm, s.players = s.readAfter("Your table:"), s.readAfter("Players' view:")
	return s
}

// readAfter returns the rest of the next line that starts with some words.
func (s *served) readAfter(words string) string {
	for {
		line, err := s.output.ReadString('\n')
		check(s.T, err)
		if rest, ok := strings.CutPrefix(line, words); ok {
			return strings.TrimSpace(rest)
		}
	}
}

func (s *served) kill() {
	_ = s.cmd.Process.Kill()
	_ = s.cmd.Wait()
}

func (s *served) get(address string) string {
	s.Helper()
	response, err := http.Get(address)
	check(s.T, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		s.Fatalf("%s: %s, %v", address, response.Status, err)
	}
	return string(page)
}

var revisionInPage = regexp.MustCompile(`revision(?:="|":")([^"]+)`)

func (s *served) revision() string { return revisionInPage.FindStringSubmatch(s.get(s.gm))[1] }

// enter types at the table's command line, and returns the answer.
func (s *served) enter(revision, text string) (string, error) {
	return s.click("enter", url.Values{"revision": {revision}, "text": {text}})
}

func (s *served) click(name string, fields url.Values) (string, error) {
	r, err := http.NewRequest("POST", s.gm+"table/do/"+name, strings.NewReader(fields.Encode()))
	if err != nil {
		return "", err
	}
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	r.Header.Set("Origin", "http://"+r.Host)
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return string(answer), err
}

func (s *served) mustEnter(text string) string {
	answer, err := s.enter(s.revision(), text)
	check(s.T, err)
	return answer
}

func pipeToResume(t *testing.T, dir, script string) string {
	cmd := frayIn(dir, "--resume")
	cmd.Stdin = strings.NewReader(script)
	out, err := cmd.Output()
	check(t, err)
	return strings.TrimSpace(string(out))
}

func TestAKilledServerLosesNothingAndRepeatsNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first := serveIn(t, dir)
	first.mustEnter("let $n = 0")
	answered, seen := 0, first.revision()
	for {
		if answered == 20 {
			go first.cmd.Process.Kill() // somewhere in a later click
		}
		answer, err := first.enter(seen, "$n = $n + 1")
		if err != nil {
			break
		}
		answered, seen = answered+1, revisionInPage.FindStringSubmatch(answer)[1]
	}
	first.kill()

	second := serveIn(t, dir, "--resume")
	if second.players != first.players {
		t.Errorf("the players' link was %s, and is %s", first.players, second.players)
	}
	if answer, err := second.enter(seen, "$n = 1000"); !strings.Contains(answer, `"stale":true`) {
		t.Errorf("a click from before the crash: %v, %.200s", err, answer)
	}
	second.kill()

	// The click that got no answer may have reached the disk.
	got := pipeToResume(t, dir, `say $n; let $word = "termi" + "nal"`)
	if got != fmt.Sprint(answered) && got != fmt.Sprint(answered+1) {
		t.Errorf("%d clicks were answered, and the game counts %s", answered, got)
	}
	if answer := serveIn(t, dir, "--resume", "1").mustEnter("say $word"); !strings.Contains(answer, "terminal") {
		t.Errorf("the browser lacks the terminal's entry: %s", answer)
	}
}

func TestServeKeepsToTheFolderOfAFileElsewhere(t *testing.T) {
	t.Parallel()
	dir, elsewhere := t.TempDir(), t.TempDir()
	check(t, os.WriteFile(filepath.Join(elsewhere, "a.fray"), []byte("use party.fray"), 0o666))
	check(t, os.WriteFile(filepath.Join(elsewhere, "party.fray"), []byte("character Vera"), 0o666))
	s := serveIn(t, dir, filepath.Join(elsewhere, "a.fray"))
	if !strings.Contains(s.get(s.players), "Vera") {
		t.Error("the file has not run")
	}
	s.mustEnter("save tonight")
	_, err := os.Stat(filepath.Join(elsewhere, "tonight.fray"))
	check(t, err)
	if answer := s.mustEnter(`save "` + dir + `/tonight"`); !strings.Contains(answer, "reaches only the files under") {
		t.Errorf("saving outside: %s", answer)
	}

	check(t, s.cmd.Process.Signal(os.Interrupt))
	s.readAfter("Game 1 is saved")
	check(t, s.cmd.Wait())
}

func TestServeRefusesAFaultyFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	check(t, os.Mkdir(filepath.Join(dir, "in"), 0o777))
	check(t, os.WriteFile(filepath.Join(dir, "party.fray"), nil, 0o666))
	for script, want := range map[string]string{
		"damage Nobody 1":      "a.fray:1:",
		"let $z = 0\nsay 1/$z": "a.fray:2:",
		`use "../party.fray"`:  "reaches only the files under",
	} {
		check(t, os.WriteFile(filepath.Join(dir, "in", "a.fray"), []byte(script), 0o666))
		cmd := frayIn(filepath.Join(dir, "in"), "serve", "--no-open", "a.fray")
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != exitFailure || !strings.Contains(string(out), want) {
			t.Errorf("%s: %v\n%s", script, cmd.ProcessState, out)
		}
	}
}

func TestTheBrowserIsOpenedWithoutTheToken(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("this stands in for xdg-open")
	}
	t.Parallel()
	dir := t.TempDir()
	opened := filepath.Join(dir, "opened")
	check(t, exec.Command("mkfifo", opened).Run())
	check(t, exec.Command("sh", "-c", `printf '#!/bin/sh\nprintf %%s "$1" >opened' >"$0" && chmod +x "$0"`, dir+"/xdg-open").Run())
	cmd := frayIn(dir, "serve")
	cmd.Env = append(cmd.Env, "PATH="+dir)
	s := startServing(t, cmd)
	address, err := os.ReadFile(opened)
	check(t, err)
	if strings.Contains(string(address), filepath.Base(s.gm)) || !revisionInPage.MatchString(s.get(string(address))) {
		t.Errorf("%s should lead to the table, and not be %s", address, s.gm)
	}
}

func TestAnEveningInABrowser(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first := serveIn(t, dir, "--max-steps", "1000000000000000")
	gm := browsertest.Open(t, first.gm)
	television := gm.Another(first.players)
	typeIn := func(tab *browsertest.Tab, text string) {
		tab.Click("#command :is(input, textarea)")
		tab.Keys(text + "\r")
	}
	typeIn(gm, `character "<b>Vera"`)
	television.WaitText("main", "<b>Vera")

	// A runaway script holds up no page, and can be stopped from any.
	typeIn(gm, "while true { }")
	secondTab := gm.Another(first.gm)
	secondTab.WaitText("main", "<b>Vera")
	first.get(first.players)
	secondTab.Click("#stop")
	gm.WaitText("main", "Stopped")

	first.kill()
	television.WaitText("#connection", "Out of touch")
	serveIn(t, dir, "--resume").mustEnter("character Anton")
	television.WaitText("main", "Anton")
	gm.WaitText("#connection", "newest address")
}
