package rules

import "cmp"

// Grade is a named step on one of the Acquisition tables.
type Grade struct {
	Name string
	Mod  int
}

// The Acquisition tables.
var (
	Availabilities = []Grade{{"ubiquitous", 70}, {"abundant", 50}, {"plentiful", 30}, {"common", 20}, {"average", 10}, {"scarce", 0},
		{"rare", -10}, {"very rare", -20}, {"extremely rare", -30}, {"near unique", -50}, {"unique", -70}}
	Craftsmanships = []Grade{{"poor", 10}, {"common", 0}, {"good", -10}, {"best", -30}}
)

func scale(size int) int {
	mod := 30
	for _, largest := range [...]int{1, 5, 30, 100, 1000, 5000} {
		mod -= 10 * count(size > largest)
	}
	return mod
}

// Hire is an Acquisition test for a unit of goons.
type Hire struct {
	Unit          ID
	Profit        int
	Availability  Grade
	Craftsmanship Grade // by default common, or good for the elite
	Commerce      int   // degrees won, or lost
	Peer          bool
	Real          *Real
}

// Hire tests Acquisition. A unit that is not hired is gone.
func (w *World) Hire(h *Hire) error {
	c, real := &w.people[h.Unit], h.Real.orNone()
	if err := cmp.Or(c.mustBe("target", KindGoons, "hire"), atLeast("profit", h.Profit, 0), real.checkRogue(), real.check(1, &d100)); err != nil || !w.begin(c, "be hired") {
		return err
	}
	craft := cmp.Or(h.Craftsmanship, Craftsmanships[1+count(c.Unit.Elite)])
	bonus := w.mod(h.Availability.Mod, h.Availability.Name) + w.mod(scale(c.Size), "scale") + w.mod(craft.Mod, craft.Name+" craftsmanship") +
		w.mod(2*h.Commerce, "commerce") + w.mod(w.House[PeerBonus]*count(h.Peer), "peer") + w.mod(w.House[FlawBonus]*len(c.Unit.Flaws), "flaws")
	w.note("Hiring %s", c.Name)
	profit := Mod{"Profit Factor", h.Profit}
	if target := h.Profit + bonus; target > 0 && target < 100 {
		w.rollTest(ForAcquisition, profit, bonus, neverJams, real)
	} else {
		w.Last.Target, w.Last.Success = target, target > 0
		if w.Listen != nil {
			w.Listen(Tested{Purpose: ForAcquisition, Score: profit, Mods: w.named(), Target: target, Success: target > 0})
		}
		w.noteSpare("Acquisition", real.Rolls, 0)
	}
	if w.Last.Success {
		w.detail("%s are hired", c.Name)
	} else {
		w.detail("%s are not hired, and are gone", c.Name)
		w.leave(c)
	}
	return nil
}
