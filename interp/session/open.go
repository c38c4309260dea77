package session

import (
	"cmp"
	"errors"
	"time"

	"fray/interp"
	"fray/interp/journal"
	"fray/interp/migrate"
)

// Start begins a new game. It is on disk from its first entry.
func Start(host Host, options interp.Options) *Session {
	s := newSession(host, options)
	s.journal = host.Store.New(journal.Header{
		Started:  time.Now().UTC().Truncate(time.Second),
		Seed:     options.Seed,
		Params:   options.Params,
		MaxSteps: options.MaxSteps,
	})
	return s
}

// Resumed says which game Resume has opened, and how that went.
type Resumed struct {
	ID        int    // of the game asked for; play may go on in a copy
	LastEntry string // its label, or ""
	Reply
}

// Resume returns to a game, or with id 0 to the last one played. A journal that is in use,
// is damaged or does not replay as it was played is left as it is, and play goes on in a copy.
func Resume(host Host, id int) (*Session, Resumed, error) {
	if id == 0 {
		games, err := host.Store.Games()
		if len(games) == 0 {
			return nil, Resumed{}, cmp.Or(err, errors.New("there is no game to resume: `fray` starts one"))
		}
		id = games[0].ID
	}
	file, contents, err := host.Store.Resume(id)
	if err != nil {
		return nil, Resumed{}, err
	}
	s := newSession(host, interp.Options{Seed: contents.Seed, Params: contents.Params, MaxSteps: contents.MaxSteps})
	s.journal = file
	s.tellCondition(id, contents)
	if contents.Journal < journal.Version {
		s.upgrade(id, contents)
	}
	s.replay(id, contents)

	resumed := Resumed{ID: id, Reply: s.takeReply()}
	if played := s.game.Played; len(played) > 0 {
		resumed.LastEntry = played[len(played)-1].Label()
	}
	return s, resumed, nil
}

const inACopy = "You are playing on in a copy; the original is untouched."

func (s *Session) tellCondition(id int, contents *journal.Contents) {
	if contents.Damaged > 0 {
		s.notify(Alarm, "The journal of game %d is damaged at line %d. This is the game up to there. %s", id, contents.Damaged, inACopy)
		return
	}
	if contents.Torn {
		s.notify(Warning, "The last entry was cut short on disk, and has been dropped.")
	}
	if s.ID() == 0 {
		s.notify(Warning, "Game %d is open elsewhere, or read-only, so you are playing on in a copy of it.", id)
	}
}

func entryRecords(entries []*interp.Entry) (records []journal.Record) {
	for _, e := range entries {
		records = append(records, journal.Record{Op: journal.Enter, Entry: e})
	}
	return records
}

// upgrade migrates the contents of an old journal, those entries that could be redone included, and stores them.
func (s *Session) upgrade(id int, contents *journal.Contents) {
	standing := len(contents.Played)
	for contents.Redo() != nil {
	}
	old := contents.Played
	entries, err := migrate.Entries(old, s.options)
	contents.History, contents.Records = interp.History{Played: entries}, entryRecords(entries)
	for len(contents.Played) > standing && contents.Undo() != nil {
		contents.Records = append(contents.Records, journal.Record{Op: journal.Undo})
	}
	s.tellChanges("This game was played with Fray 0.1.")

	if len(entries) < standing {
		s.tellFailure(id, len(entries), old[len(entries)], err)
		s.journal.Fork(contents.Header, contents.Records)
	} else if err := s.journal.Upgrade(contents.Header, contents.Records); err != nil {
		s.notify(Warning, "Its journal cannot be rewritten: %v. %s", err, inACopy)
	} else if s.ID() != 0 {
		s.notify(Remark, "Its old journal is kept as %s.", s.host.Store.OriginalPath(id))
	}
}
