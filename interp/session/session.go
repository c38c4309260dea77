// Package session holds one live game, with no terminal in it: its entries,
// questions, undo, autosave, save and export.
//
// A client calls Submit and shows the Reply. Nothing waits for the GM: an entry
// that needs an answer is taken back, and played again once it has one.
package session

import (
	"context"
	"errors"
	"fmt"

	"fray/interp"
	"fray/interp/journal"
	"fray/interp/migrate"
	"fray/lang"
	"fray/rules"
)

// Host is the world outside the game.
type Host struct {
	Store  journal.Store
	Read   interp.Files                  // for `use`
	Exists func(path string) bool        // for `save` and `export`, which ask before they replace a file
	Write  func(path, text string) error // whole or not at all

	// These may be nil.
	Backup   func(path string) string // where `export` keeps the file that it replaces; by default, with .bak added
	Listener Listener
}

// Session is one sitting at a game. It serves one request at a time.
type Session struct {
	host    Host
	options interp.Options
	game    *interp.Game
	journal *journal.Journal

	work   work  // of the present request
	reply  Reply // to it
	latest latestEntry

	unsaved     bool // the journal is behind
	metOldSave  bool // in the present entry
	toldChanges bool
}

func newSession(host Host, options interp.Options) *Session {
	s := &Session{host: host, options: options}
	s.game = interp.NewGame(migrate.Files(host.Read, func(string) { s.metOldSave = true }), options)
	return s
}

// Request is something that the GM does.
type Request interface{ request() }

type (
	// Enter is statements as they are typed at the prompt.
	Enter struct {
		Text   string
		Pasted bool // Fray rolls any dice that it would have asked for, and takes the usual answers
	}
	// Run is a script, played as one entry.
	Run struct {
		*lang.Source
		Asks bool // for players' dice and answers, as an Enter does
	}
	// Answer answers the latest reply's Question. Empty text has dice rolled, or gives the usual yes or no.
	Answer struct{ Text string }
	// Cancel withdraws what led to that Question.
	Cancel struct{}
	// Leave is `quit`.
	Leave struct{}
)

func (Enter) request()  {}
func (Run) request()    {}
func (Answer) request() {}
func (Cancel) request() {}
func (Leave) request()  {}

// Reply is what came of a request. Whatever it tells of is already on disk, unless a Notice has said otherwise.
type Reply struct {
	// Events holds, in order, those of the game and the Notice, Failure, Expanded, Moved and Help events of the session.
	Events []rules.Event
	// Question, if set, needs an Answer or a Cancel. Events has the entry up to the
	// question, and later replies do not repeat that. Any other request drops the entry.
	Question *Question
	Failed   bool // an entry was refused or stopped, or an `expect` did not hold
	Quit     bool
}

// Submit carries out a request. Cancelling ctx stops the running entry, which then changes nothing.
func (s *Session) Submit(ctx context.Context, request Request) Reply {
	switch r := request.(type) {
	case Enter:
		s.work = work{asks: !r.Pasted}
		if source, wasOld := migrate.Script(typed(r.Text)); wasOld {
			s.work.steps = []step{{source: source, oldSave: true}}
		} else {
			s.work.steps = s.stepsOf(r.Text)
		}
	case Run:
		source, wasOld := migrate.Script(r.Source)
		s.work = work{steps: []step{{source: source, oldSave: wasOld}}, asks: r.Asks && !wasOld}
	case Leave:
		s.work = work{steps: []step{{command: &lang.Command{Form: s.Vocabulary().Keyword("quit")}}}}
	case Answer:
		s.answer(r.Text)
	case Cancel:
		s.cancel()
	}
	s.proceed(ctx)
	return s.takeReply()
}

func (s *Session) takeReply() Reply {
	reply := s.reply
	reply.Question = s.work.question
	s.reply = Reply{}
	return reply
}

// ID returns the game's number, or 0 if it is not on disk yet.
func (s *Session) ID() int { return s.journal.ID() }

// Unsaved reports whether autosave has fallen behind.
func (s *Session) Unsaved() bool { return s.unsaved }

// UsedSeed reports whether dice have been drawn from the game's own seed.
func (s *Session) UsedSeed() bool { return s.game.UsedSeed() }

// Knowledge returns what has been declared, for completion and for showing the game.
func (s *Session) Knowledge() interp.Knowledge { return s.game.Knowledge() }

// Vocabulary returns the statements that the next entry may use.
func (s *Session) Vocabulary() *lang.Vocabulary { return s.game.Language().Vocabulary() }

// Turn returns the round, or 0 outside a fight, and whose turn is still to be played, or "".
func (s *Session) Turn() (round int64, name string) {
	w := s.game.World()
	if w.Turn() != nil && w.TurnOpen() {
		name = w.Turn().Name()
	}
	return w.Round(), name
}

// Copy returns the game as it stands, to read or to play ahead in while the session goes on.
func (s *Session) Copy() *interp.Game { return s.game.Copy() }

// History returns the game's entries, for reading until the next request.
func (s *Session) History() *interp.History { return &s.game.History }

// Close lets another process resume the game.
func (s *Session) Close() error { return s.journal.Close() }

// record puts the whole game on disk, with any new records. If it cannot, the GM is told and plays on.
func (s *Session) record(records ...journal.Record) {
	was := s.journal.ID()
	err := s.journal.Append(records...)
	switch {
	case err != nil && !s.unsaved:
		s.notify(Alarm, "Autosave failed: %v. You can play on, and Fray will try again at each entry; "+
			"`save FILE` can write the game somewhere else.", err)
	case err == nil && s.unsaved:
		s.notify(Relief, "Autosave is working again, and has caught up.")
	}
	s.unsaved = err != nil
	if now := s.journal.ID(); err == nil && was != 0 && now != was {
		s.notify(Warning, "Something else has changed the journal of game %d, so this game goes on, whole, as game %d.", was, now)
	}
}

func (s *Session) tell(e rules.Event) { s.reply.Events = append(s.reply.Events, e) }

func (s *Session) notify(tone Tone, format string, args ...any) {
	s.tell(Notice{tone, fmt.Sprintf(format, args...)})
}

func (s *Session) fail(err error) {
	s.reply.Failed = true
	faults, _ := errors.AsType[lang.Errors](err)
	s.tell(Failure{err.Error(), faults})
}
