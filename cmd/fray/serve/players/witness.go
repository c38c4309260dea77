package players

import (
	"slices"

	"fray/rules"
)

// moment is what the players know at the end of an entry. It never changes, so undo only has to go back to an earlier one.
type moment struct {
	sight  Sight
	inView []presence // in order of ID
	turn   *rules.ID  // the latest turn of this round that they could see
}

// presence is someone in view, and the status that the log last gave them.
type presence struct {
	id     rules.ID
	status rules.Status
}

// account is what one entry adds.
type account struct {
	moment
	happenings []happening
}

// witness listens to one entry. It must hear each event as it happens, since who can be seen changes within an entry.
type witness struct {
	account
	world *rules.World

	deed     deed           // the outermost action of the latest event
	open     bool           // the last happening is that action's, and takes more lines
	hit      *rules.Damaged // whose change of health is still to come
	wounds   string         // the same, of a hit that is counted in Wounds: "Hax takes 2 Wounds"
	attempt  attempt        // of the last happening
	unsaid   bool           // someone may have come into view or changed status, with no event to say so
	ownsList bool           // inView is not shared with an earlier moment
}

// deed tells one action from the next.
type deed struct {
	actor *rules.Combatant
	verb  *rules.Verb
}

func newWitness(before moment) *witness { return &witness{account: account{moment: before}} }

// finish returns the entry's account, once it has run.
func (w *witness) finish(world *rules.World) account {
	w.world = world
	w.followTurn()
	w.catchUp()
	return w.account
}

func (w *witness) sees(c *rules.Combatant) bool { return c != nil && w.sight.Sees(c) }

// meet brings into view someone who acts or is attacked, unless they are hidden.
func (w *witness) meet(c *rules.Combatant) {
	w.sight = w.sight.meeting(c)
	if _, known := w.place(c); !known && w.sees(c) {
		w.remember(c)
	}
}

// named returns whom an event names now. A name is free again once its holder is gone.
func (w *witness) named(name string) *rules.Combatant {
	for id := rules.ID(w.world.Len() - 1); id >= 0; id-- {
		if c := w.world.Get(id); c.Name() == name && c.Status() != rules.Gone {
			return c
		}
	}
	return nil
}

func (w *witness) place(c *rules.Combatant) (at int, known bool) {
	return slices.BinarySearchFunc(w.inView, c.ID(), func(p presence, id rules.ID) int { return int(p.id - id) })
}

// remember notes that the players know of someone as they now stand.
func (w *witness) remember(c *rules.Combatant) {
	now := presence{c.ID(), c.Status()}
	at, known := w.place(c)
	if known && w.inView[at] == now {
		return
	}
	w.ownList()
	if known {
		w.inView[at] = now
	} else {
		w.inView = slices.Insert(w.inView, at, now)
	}
}

func (w *witness) forget(c *rules.Combatant) {
	if at, known := w.place(c); known {
		w.ownList()
		w.inView = slices.Delete(w.inView, at, at+1)
	}
}

func (w *witness) ownList() {
	if !w.ownsList {
		w.inView, w.ownsList = slices.Clone(w.inView), true
	}
}

// catchUp tells of arrivals, departures and changes of status by looking, as their own events are text for the GM.
func (w *witness) catchUp() {
	w.unsaid = false
	var arrivals []*rules.Combatant
	for id := range rules.ID(w.world.Len()) {
		c := w.world.Get(id)
		at, known := w.place(c)
		switch {
		case !w.sees(c):
			if known && c.Status() == rules.Gone && w.inView[at].status == rules.Standing && !tagged(c, hiddenTag) {
				w.remark(c, does(c, "leaves", "leave"))
			}
			w.forget(c)
			continue
		case !known && !inParty(c):
			arrivals = append(arrivals, c)
		case known && w.inView[at].status != c.Status():
			w.remark(c, statusSentence(c))
		}
		w.remember(c)
	}
	if arrivals != nil {
		w.remark(arrivals[0], arrivalSentence(arrivals))
	}
}

// followTurn keeps the latest turn that the players could see.
func (w *witness) followTurn() {
	c := w.world.Turn()
	if w.sees(c) && (w.turn == nil || *w.turn != c.ID()) {
		w.turn = new(c.ID())
	}
}

// add puts a happening in the log, which takes no more lines.
func (w *witness) add(h happening) {
	w.happenings = append(w.happenings, h)
	w.open, w.attempt = false, attempt{}
}

func (w *witness) remark(c *rules.Combatant, text string) {
	w.add(happening{Heading: text, Camp: campOf(c)})
}

// begin puts an action in the log.
func (w *witness) begin(actor *rules.Combatant, heading string) {
	if w.unsaid {
		w.catchUp()
	}
	w.remark(actor, heading)
	w.open = true
}

// tell adds a line to the action in progress or, if that is not in the log, by itself.
func (w *witness) tell(l line) {
	if !w.open {
		w.add(happening{Camp: nobody})
	}
	last := &w.happenings[len(w.happenings)-1]
	last.Lines = append(last.Lines, l)
}
