// Package repl is Fray at the table: the terminal's side of a live game.
package repl

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	"github.com/chzyer/readline"
	"github.com/mattn/go-runewidth"

	"fray/cmd/fray/files"
	"fray/interp"
	"fray/interp/assist"
	"fray/interp/journal"
	live "fray/interp/session"
	"fray/interp/transcript"
	"fray/lang"
	"fray/rules/prose"
)

// Table says what the prompt is connected to.
type Table struct {
	Typed  bool // input is a terminal
	Screen bool // output is a terminal
	Colour bool

	Import Importer // if set, it is asked about each entry that fails
}

// ErrFailed is returned where a piped script has failed, and its errors have been shown.
var ErrFailed = errors.New("the script failed")

// session is the terminal's side of one sitting at a game.
type session struct {
	console
	game    *live.Session
	history history

	out     io.Writer
	held    bytes.Buffer // output, which is written in one go
	printer *transcript.Printer
	cancel  atomic.Pointer[func()] // stops the running entry

	seedNotice string // shown once dice are used
	pasted     bool   // the present entry was pasted whole
	quit       bool
}

func newSession(table Table, stateDir string, game *live.Session) *session {
	s := &session{console: plainConsole{bufio.NewReader(os.Stdin)}, game: game, out: readline.Stdout}
	s.printer = transcript.NewPrinter(&s.held)
	s.printer.Colour = table.Colour
	if stateDir != "" {
		s.history = historyIn(stateDir)
	}
	return s
}

// hostIn returns this computer's files, with the games kept in a folder, or with "" nowhere.
func hostIn(stateDir string) live.Host {
	host := live.Host{Read: interp.Disk, Write: files.Write}
	host.Exists = func(path string) bool {
		_, err := os.Lstat(path)
		return err == nil
	}
	if stateDir != "" {
		host.Store = journal.StoreIn(stateDir)
	}
	return host
}

// Start begins a new game, with some scripts as its first entries.
func Start(table Table, options interp.Options, sources []*lang.Source) error {
	dir, err := journal.StateDir()
	if err != nil {
		dir = "" // the first entry will say that the game is not being saved
	}
	s := newSession(table, dir, live.Start(hostIn(dir), options))
	if !options.SeedChosen {
		s.seedNotice = fmt.Sprintf("(this game's dice come from seed %d)", options.Seed)
	}
	return s.sit(table, func() {
		s.printer.Put(prose.Bold, "Fray.")
		s.printer.Line(prose.Plain, " Type help for the rest, or start with:")
		s.printer.Line(prose.Green, "  squad Marines level 3 size 3; Vera burst Marines rof 4")
		s.say(prose.Plain, "Tab completes, undo takes an entry back, and quit leaves. Every entry is saved.")
		for _, source := range sources {
			s.show()
			s.submit(live.Run{Source: source})
		}
	})
}

// Resume returns to a game, or with id 0 to the last one played. If script is
// not nil, it is played as the only entry.
func Resume(table Table, id int, script *lang.Source) error {
	dir, err := journal.StateDir()
	if err != nil {
		return err
	}
	game, resumed, err := live.Resume(hostIn(dir), id)
	if err != nil {
		return err
	}
	s := newSession(table, dir, game)
	if script != nil {
		return s.pipe(resumed.Reply, script)
	}
	return s.sit(table, func() {
		s.printer.Add(prose.Bold, "Resumed game %d.", resumed.ID)
		if resumed.LastEntry != "" {
			s.printer.Add(prose.Plain, " Last entry: %s", resumed.LastEntry)
		}
		s.printer.End()
		for _, e := range resumed.Events {
			s.print(e)
		}
		const mostToList = 40
		if game.Knowledge().World.Len() <= mostToList {
			s.submit(live.Enter{Text: "status"})
		}
	})
}

// pipe plays a script in a resumed game. As with `fray run`, only the transcript goes to standard output.
func (s *session) pipe(greeting live.Reply, script *lang.Source) error {
	s.watchSignals()
	reply := s.run(live.Run{Source: script})
	for _, event := range append(greeting.Events, reply.Events...) {
		switch e := event.(type) {
		case live.Notice:
			s.show()
			fmt.Fprintln(os.Stderr, lang.Printable(e.Text))
		case live.Failure:
			s.show()
			fmt.Fprint(os.Stderr, cmp.Or(e.Faults.Report(), lang.Printable(e.Message)+"\n"))
		default:
			s.print(e)
		}
	}
	s.show()
	if reply.Failed || s.game.Unsaved() {
		return errors.Join(ErrFailed, s.game.Close())
	}
	return s.game.Close()
}

// sit takes the terminal and reads entries until the GM leaves.
func (s *session) sit(table Table, begin func()) error {
	if table.Typed && table.Screen {
		editor, err := newEditor(table.Colour, s.history.load(), s.complete)
		if err != nil {
			return err
		}
		s.console = editor
	}
	defer s.close()
	s.watchSignals()
	s.printer.Width = s.width()
	begin()
	for !s.quit {
		s.show()
		text, err := s.readEntry()
		s.printer.Width = s.width()
		switch {
		case err == nil:
			s.keep(text)
			s.enter(text, table.Import)
		case err == io.EOF:
			s.submit(live.Leave{})
		case err == errClosed:
			s.quit = true
		case text == "":
			s.say(prose.Plain, "(quit or Ctrl-D leaves the game)")
		}
	}
	s.show()
	return s.game.Close()
}

// watchSignals keeps an interrupt from ending the game, and gives the terminal back if the process is told to end.
func (s *session) watchSignals() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		for received := range signals {
			if received != os.Interrupt {
				s.close()
				os.Exit(128 + int(syscall.SIGTERM))
			} else if cancel := s.cancel.Load(); cancel != nil {
				(*cancel)()
			}
		}
	}()
}

func (s *session) complete(text string) assist.Completion {
	return (&assist.Completer{Knowledge: s.game.Knowledge(), Prompt: true, Short: true, Files: assist.FilesIn(".")}).Complete(text)
}

// say adds a message to the output, wrapped to the screen.
func (s *session) say(style prose.Style, format string, args ...any) {
	for _, line := range transcript.Wrap(fmt.Sprintf(format, args...), cmp.Or(s.printer.Width, transcript.DefaultWidth)) {
		s.printer.Line(style, "%s", line)
	}
}

func (s *session) show() {
	_, _ = s.held.WriteTo(s.out) // with the screen gone there is nobody to tell, and the game is on disk
	s.held = bytes.Buffer{}
}

func (s *session) prompt() string {
	prompt := "fray"
	round, name := s.game.Turn()
	if round > 0 {
		prompt = fmt.Sprintf("round %d", round)
	}
	if name != "" {
		prompt += ", " + runewidth.Truncate(lang.Printable(name), 20, "…")
	}
	if s.game.Unsaved() {
		prompt += " (unsaved)"
	}
	return prompt + "> "
}

// keep puts an entry in the history, on one line so that Up brings back all of it.
func (s *session) keep(text string) {
	if line := lang.Printable(lang.OneLine(text)); line != "" && len(line) < 4096 {
		s.remember(line)
		s.history.add(line)
	}
}
