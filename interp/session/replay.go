package session

import (
	"fray/interp"
	"fray/interp/journal"
)

func (s *Session) tellFailure(id, index int, e *interp.Entry, err error) {
	s.notify(Alarm, "Entry %d of game %d, `%s`, no longer plays: %s. This is the game up to there. %s",
		index+1, id, e.Label(), firstLine(err), inACopy)
}

// replay plays a journal's entries, and compares the game with their digests.
func (s *Session) replay(id int, contents *journal.Contents) {
	entries := contents.Played
	differs, err := s.replayChecked(entries)
	if differs >= 0 {
		s.notify(Alarm, "Game %d does not replay as it was played: the first entry that differs is entry %d, `%s`. "+
			"The journal has been edited, or a rule has changed. %s", id, differs+1, entries[differs].Label(), inACopy)
	}
	records := contents.Records
	if played := len(s.game.Played); err != nil {
		s.tellFailure(id, played, entries[played], err)
		records = entryRecords(s.game.Played)
	} else {
		s.game.History = contents.History // the same entries, and those that can be redone
	}
	if differs < 0 && err == nil {
		return
	}
	// The copy is another game, of which the digests say nothing.
	for _, r := range records {
		if r.Entry != nil {
			r.Digest = ""
		}
	}
	s.journal.Fork(contents.Header, records)
}

// replayChecked returns the first entry found to differ, or -1, and the error of one that fails.
// A digest costs more in a larger game, so there it takes one only every so many entries.
func (s *Session) replayChecked(entries []*interp.Entry) (differs int, err error) {
	const combatantsPerEntry = 4
	differs = -1
	checked := 0 // entries that are known to match
	for i, e := range entries {
		if err = s.replayNext(e); err != nil {
			break
		}
		due := i == len(entries)-1 || i-checked >= s.game.World().Len()/combatantsPerEntry
		if differs >= 0 || !due || e.Digest == "" {
			continue
		}
		if s.matches(e) {
			checked = i + 1
		} else {
			differs = s.firstToDiffer(entries[:i+1], checked)
		}
	}
	if played := len(s.game.Played); err != nil && differs < 0 {
		differs = s.firstToDiffer(entries[:played], checked)
	}
	return differs, err
}

// firstToDiffer plays again the entries from one on, and compares each. It returns -1 if all match.
func (s *Session) firstToDiffer(played []*interp.Entry, from int) int {
	differs := -1
	_ = s.game.Rewind(from) // these entries have all just replayed
	for i := from; i < len(played); i++ {
		_ = s.game.Replay(played[i], nil)
		if differs < 0 && !s.matches(played[i]) {
			differs = i
		}
	}
	return differs
}

// matches reports whether the game stands as it did after an entry, as far as is known.
func (s *Session) matches(e *interp.Entry) bool { return e.Digest == "" || e.Digest == s.game.Digest() }
