//go:build unix

package main

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// terminal is fray running on a pseudo-terminal.
type terminal struct {
	*testing.T
	cmd    *exec.Cmd
	keys   *os.File
	output chan string
	raw    string // all that it has written
	seen   int    // how much of that, as plain text, has been matched
}

func start(t *testing.T, dir string, columns uint16, args ...string) *terminal {
	return startOn(t, "xterm", dir, columns, args...)
}

func startOn(t *testing.T, kind, dir string, columns uint16, args ...string) *terminal {
	cmd := exec.Command("fray", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "XDG_STATE_HOME="+dir, "TERM="+kind, "NO_COLOR=")
	keys, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: columns})
	check(t, err)
	term := &terminal{T: t, cmd: cmd, keys: keys, output: make(chan string, 1<<12)}
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), keys.Close(); _ = cmd.Wait() })
	go func() {
		defer close(term.output)
		for buffer := make([]byte, 1<<16); ; {
			n, err := keys.Read(buffer)
			if term.output <- string(buffer[:n]); err != nil {
				return
			}
		}
	}()
	return term
}

func newGame(t *testing.T) (*terminal, string) {
	t.Parallel()
	dir := t.TempDir()
	return start(t, dir, 80, "--seed", "1").see("fray> "), dir
}

var escapes = regexp.MustCompile("\x1b\\[[?0-9;]*[a-zA-Z]|\r")

// see waits for each text in turn.
func (t *terminal) see(texts ...string) *terminal {
	t.Helper()
	for _, text := range texts {
		if _, shown := t.waitFor(text); !shown {
			t.Fatalf("never saw %q in:\n%s", text, escapes.ReplaceAllString(t.raw, "")[t.seen:])
		}
	}
	return t
}

// waitFor returns what comes before a text, unless fray ends first. The deadline only turns a hang into a failure.
func (t *terminal) waitFor(text string) (before string, shown bool) {
	for {
		unseen := escapes.ReplaceAllString(t.raw, "")[t.seen:]
		if before, _, shown = strings.Cut(unseen, text); shown {
			t.seen += len(before) + len(text)
			return before, true
		}
		select {
		case more, open := <-t.output:
			if !open {
				return "", false
			}
			t.raw += more
		case <-time.After(time.Minute):
			return "", false
		}
	}
}

func (t *terminal) press(keys string) *terminal {
	_, err := t.keys.WriteString(keys)
	check(t.T, err)
	return t
}

// enter types a line, then waits for the texts and the next prompt.
func (t *terminal) enter(line string, texts ...string) *terminal {
	t.Helper()
	return t.press(line + "\r").see("\n").see(texts...).see("> ")
}

func (t *terminal) exits(status int) {
	t.Helper()
	for more := range t.output {
		t.raw += more
	}
	if _ = t.cmd.Wait(); t.cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%v:\n%s", t.cmd.ProcessState, t.raw)
	}
}

func TestAFightAtTheTable(t *testing.T) {
	term, _ := newGame(t)
	term.enter(`player Vera; squad "Space Marines" level 3 size 3`).enter("Vera brust", "did you mean burst?")
	term.press("initiative Vera 1, \"Space Marines\" 5; fight\r").see("damage before armour", "round 1, Vera> ")
	term.press("ve\t").see("Vera ").press("bu\t").see("burst ").press("sp\t").see(`"Space Marines" `).press("ro\t").see("rof", "rolls")
	term.press("\t").see(`Marines" rof`).press(" 4 rolls 6 4\r").see("hit, Effect 2", "damage dice, 3d6")
	term.press("19\r").see("cannot total 19", "damage dice").enter("14", "6/6/6 -> 6/2")
	term.enter("status", "6/2").enter("undo", "Undone: Vera burst", "for 14").enter(`"Space Marines".hp`, "6/6/6").enter("redo", "Redone")
	term.press("Vera attack turn total 9\r").see("both attacker and target", "> ")
	term.press("Vera attack \"Space Marines\" total 20\r").see("damage dice").enter("", "damage  3d6 [", "-> 6:")
	term.press("Vera attack \"Space Marines\" total 20\r").see("damage dice").press("\x03").see("Nothing has changed", "> ")
	term.enter("help", "Declarations").enter("help cover", "-2").press("quit\r").see("Game 1 is saved").exits(0)
	if !strings.Contains(term.raw, "\x1b[32m") {
		t.Error("no colour on a terminal")
	}
}

func TestShortTurns(t *testing.T) {
	term, _ := newGame(t)
	term.enter("player Vera, Bob; squad Marines level 3 size 3; initiative Vera 30, Marines 20, Bob 10")
	term.press("at mar 6 4\r").see("= Vera attack Marines rolls 6 4", "damage dice").enter("16", "6/6/6 -> 6/6")
	term.press("n\r").see("= next; fight", "Marines fire", "round 1, Bob> ")
	term.enter("a mar", "a could be attack or auto").enter("undo 2", "next; fight", "Vera attack Marines rolls 6 4 for 16")
}

const dodging = `rule Dodge before damage for character {
  if ask($me, "Dodge?", true) { roll d6 as "dodge" by $me; this.amount -= last.total }
}
rule Scream after damage { if ask($me, "Scream?", false) { say "Aargh" } }
character Vera player
`

func TestAScriptAsksAtThePrompt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "dodging.fray"), []byte(dodging), 0o666))
	term := start(t, dir, 80, "dodging.fray").see("fray> ")
	term.press("damage Vera 6\r").see("  Vera: Dodge? [Y/n] ").press("\x03").see("Nothing has changed", "fray> ")
	term.press("damage Vera 6\r").see("[Y/n] ").press("maybe\r").see("Type yes or no", "[Y/n] ").press("\r")
	term.see("  Vera's dodge, 1d6 (Enter to roll)? ").press("4\r").see("Scream? [y/N] ").enter("")
	term.enter("Vera.end * 111", "555").enter("why", "Dodge").enter("undo", "given true, 4, false; damage Vera 6")
	term.press("quit\r").exits(0)

	piped := exec.Command("fray", "--resume")
	piped.Env, piped.Stdin = term.cmd.Env, strings.NewReader("damage Vera 9\nexpect Vera.end < 7\n")
	out, err := piped.CombinedOutput()
	if err != nil || strings.Contains(string(out), "[Y/n]") {
		t.Errorf("from a pipe: %v\n%s", err, out)
	}
}

func TestKillAndResume(t *testing.T) {
	term, dir := newGame(t)
	party := filepath.Join(dir, "party.fray")
	check(t, os.WriteFile(party, []byte("squad Gang level 1 size 3"), 0o666))
	term.press("use pa\t").see("party.fray ").enter("").enter("damage Gang 5").enter("damage Gang 5").enter("undo").enter("roll 9d1000 rolls 4321", "= 4321")
	check(t, term.cmd.Process.Kill())
	check(t, os.Remove(party))
	_ = term.cmd.Wait() // it was killed
	start(t, dir, 80).see("fray> ").enter("player Other").press("\x04").exits(0)

	term = start(t, dir, 80, "--resume", "1").see("Resumed game 1", "4/4/2", "fray> ")
	start(t, dir, 80, "--resume", "1").see("open elsewhere", "fray> ").enter("remove Gang")
	term.enter("last.total", "4321").enter("undo", "roll").enter("undo", "damage").enter("Gang.hp", "4/4/4")
	term.press("\x12").see("bck-i-search").press("other").see("player Other").press("\r").see("Other (player)")
	if info, err := os.Stat(filepath.Join(dir, "fray", "history")); err != nil || info.Mode()&0o077 != 0 {
		t.Errorf("the history is not private: %v %v", info.Mode(), err)
	}
}

func TestAClosedTerminalEntersNoHalfLine(t *testing.T) {
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("under nohup, fray would inherit a hang-up that does nothing")
	}
	term, dir := newGame(t)
	term.enter("squad Gang level 1 size 3").press("remove Gang").see("remove Gang")
	check(t, term.cmd.Process.Signal(syscall.SIGHUP))
	check(t, term.keys.Close())
	_ = term.cmd.Wait() // it was hung up on
	start(t, dir, 80, "--resume").see("4/4/4")
}

func TestSaveAndExportAskFirst(t *testing.T) {
	term, dir := newGame(t)
	term.enter("squad Gang level 1 size 3; damage Gang 5").enter("save evening", "evening.fray")
	term.press("export evening.fray\r").see("Replace it?").enter("n", "left as it was")
	start(t, dir, 80, "evening.fray").see("4/4/4 -> 4/4/2", "fray> ")
	term.press("export evening.fray side enemies\r").see("Replace it?").enter("y", "Exported").enter("export x side enemis", "did you mean enemies?")
	if text, _ := os.ReadFile(filepath.Join(dir, "evening.fray")); !strings.Contains(string(text), `set Gang hp "4/4/2"`) {
		t.Errorf("%s", text)
	}
}

func TestCtrlCStopsAnEntryAndNeverQuits(t *testing.T) {
	t.Parallel()
	term := start(t, t.TempDir(), 80, "--max-steps", "1000000000000").see("fray> ")
	term.enter("let $n = 1; squad Gang level 1 size 1").press("\x03").see("quit or Ctrl-D").press("if true {\r").see("... ").press("\x03").see("fray> ")
	// The question shows that the entry is running.
	term.press("$n = 2; Vera attack Gang total 9; while true { }\r").see("damage dice").press("\r").see("\n").press("\x03").see("Stopped", "fray> ")
	term.enter("$n * 111", "111")
	// A signal may come late, and would stop an entry that followed it.
	check(t, term.cmd.Process.Signal(os.Interrupt))
	term.press("quit\r").see("is saved").exits(0)
}

func TestPasting(t *testing.T) {
	const script = "squad\tGang level 1 size 3\r\nif false {\r\n\tsay 1\r\n}\r\nelse {\r\n\tsay 6 * 7\r\n}\r\nplayer Ann,\r\n\tBob\r\nAnn attack Gang total 20\r\nsay Gang.size * 111\r\n"
	term, _ := newGame(t)
	term.press("\x1b[200~say later()\r\n"+script+"define later() { return 5 * 5 }\r\n\x1b[201~").see("\n25\n", "42\n", "Bob (player)", "222\n", "fray> ")
	term.enter("undo").enter("status", "Nobody")
	term.press(script).see("42\n", "Bob (player)", "222\n")
}

func TestAMistakeInABlockRunsNoneOfIt(t *testing.T) {
	term, _ := newGame(t)
	term.enter("player Vera; squad Gang level 1 size 1; initiative Vera 9").enter("nxet", "did you mean next?")
	term.press("if false {\rsya 1\rdamage Gang 30\r}\r").see("did you mean say?", "> ").press("\x1b[A").see("if false { sya 1; damage Gang 30 }").press("\x03")
	term.press("if true { }\relse {\rdamage Gang 30\r}\rGang.size * 111\r").see("\n111")
	term.enter("damage Gang 30", "Only players are left").enter("undo 2", "damage Gang", "player Vera")
}

func TestKeysThatTrapReadline(t *testing.T) {
	term, _ := newGame(t)
	term.press("\x00").press("\x1b[3~").press("\x1a").enter("6 * 7", "42")
	term.press("9 * 99").press("\x1b[D").press("\x1b[3~").enter("", "81")
	term.press("\x1b[A").enter("", "81")
	term.press("\x04").exits(0)
}

func TestTheKeysThatTmuxSends(t *testing.T) {
	term, _ := newGame(t)
	term.press("1 * 1").press("\x1b[1~").press("1").press("\x1b[4~").enter("2", "132")
	term.press("100 + 23").press("\x1b[1;5D").enter("9", "1023")
}

func TestLongUnmarkedPastes(t *testing.T) {
	term, _ := newGame(t)
	block := "let $n = 0; if true {\r" + strings.Repeat("\t$n = $n + 3\r", 4000) + "}\r"
	line := "say $n" + strings.Repeat(" + 1000", 150) + " # " + strings.Repeat("x", 16_000) + "\r"
	term.press(block + line + "quit\r").exits(0)
	if !strings.Contains(term.raw, "162000") {
		t.Errorf("the sum is not in %q", term.raw[max(0, len(term.raw)-300):])
	}
}

func TestADumbTerminalGetsNoEscapes(t *testing.T) {
	t.Parallel()
	term := startOn(t, "dumb", t.TempDir(), 40).see("fray> ")
	term.enter("player Vera, Victor").press("show V\t").see("Victor").press("e\t").see("Vera ").enter("", "(player)")
	term.press("\x12pla").see("player Vera").press("\x07\x0c").press("6 * 8").see("6 * 8").enter("\x7f7", "42")
	term.press(strings.Repeat("1 + ", 20)).see("1 + ").press("\x01").enter("100 + \x055", "125")
	term.enter("sya 1", "did you mean").press("\x03").see("quit or Ctrl-D").press("\x04").exits(0)
	if strings.Contains(term.raw, "\x1b") {
		t.Errorf("%q", term.raw)
	}
}

func TestTinyTerminals(t *testing.T) {
	t.Parallel()
	for _, columns := range []uint16{0, 1, 10} {
		term := start(t, t.TempDir(), columns).see("fray> ")
		term.enter("player AVeryLongNameIndeed, AVeryLongNameAsWell").press("show AV\t").see("AsWell", "fray> ")
		term.press("\t\x1b[D").enter("", "AVeryLongNameIndeed", "(player)")
		term.enter("status; help").press("quit\r").exits(0)
	}
}

func TestPlayingOnWhenTheDiskRefuses(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "fray"), nil, 0o666))
	term := start(t, dir, 80).see("fray> ")
	term.enter("player Vera", "Autosave failed", "(unsaved)").press("quit\r").see("Leave anyway?").enter("")
	check(t, os.Remove(filepath.Join(dir, "fray")))
	term.enter("player Bob", "caught up").press("quit\r").exits(0)
	start(t, dir, 80, "--resume").see("Vera", "Bob")
}

func TestInterruptingASimulation(t *testing.T) {
	t.Parallel()
	term := start(t, t.TempDir(), 80, "sim", "-n", "100000000000", "-e", "character Vera; squad Gang level 1 size 1; fight")
	term.see("% ", " runs").press("\x03").see("Simulated", "players", "results so far").exits(130)
}
