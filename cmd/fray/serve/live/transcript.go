package live

import (
	"slices"

	"fray/interp/session"
	"fray/rules"
)

// mostEvents is how many of an entry's events the transcript keeps: the last ones.
const mostEvents = 2000

// Entry is a part of the transcript. It never changes. An undo takes its entry out, with all that came after.
//
// What the session says of a request (a session.Notice, Failure, Moved or Help) is an Entry of its own, at the
// request's end. That has a Text only if nothing else came of the request, as with `undo` or a refused entry.
type Entry struct {
	ID       int    // higher than any before it in this process
	Text     string // the statements
	Name     string // of the file that they came from, or "" if they were typed
	Events   []rules.Event
	Omitted  int    // how many events came before those
	Kept     bool   // it is in the journal, and so comes back on resuming
	Previous *Entry // nil for the first
}

// Latest returns this entry and those before it, at most n, the oldest first. The entry may be nil.
func (e *Entry) Latest(n int) (entries []*Entry) {
	for ; e != nil && len(entries) < n; e = e.Previous {
		entries = append(entries, e)
	}
	slices.Reverse(entries)
	return entries
}

// recorder builds the transcript.
type recorder struct {
	last   *Entry
	kept   []*Entry // one for each of the game's entries
	asking *Entry
	serial int

	typed string // the text of the present request, until something has come of it
}

func (r *recorder) begin(typed string) { r.typed = typed }

func (r *recorder) hear(heard session.Heard) {
	r.typed, r.asking = "", nil
	entry := r.newEntry(heard.Text, heard.Events)
	entry.Name = heard.Name
	switch heard.Fate {
	case session.Asking:
		r.asking = entry
		return
	case session.Kept:
		r.rewind(len(heard.Game.Played) - 1)
		entry.Kept = true
		r.kept = append(r.kept, entry)
	}
	r.add(entry)
}

// end finishes a request, after which the game has some number of entries.
func (r *recorder) end(reply session.Reply, played int) {
	r.rewind(played)
	if reply.Question == nil {
		r.asking = nil
	}
	var said []rules.Event
	for _, e := range reply.Events {
		switch e.(type) {
		case session.Notice, session.Failure, session.Moved, session.Help:
			said = append(said, e)
		}
	}
	if said != nil {
		r.add(r.newEntry(r.typed, said))
	}
}

func (r *recorder) newEntry(text string, events []rules.Event) *Entry {
	r.serial++
	omitted := max(0, len(events)-mostEvents)
	return &Entry{ID: r.serial, Text: text, Events: slices.Clone(events[omitted:]), Omitted: omitted}
}

func (r *recorder) add(entry *Entry) {
	entry.Previous = r.last
	r.last = entry
}

func (r *recorder) rewind(played int) {
	if played < len(r.kept) {
		r.last = r.kept[played].Previous
		r.kept = r.kept[:played]
	}
}
