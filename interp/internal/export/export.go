// Package export writes a game's rules, combatants and weapons as declarations, to be used in another.
package export

import (
	"errors"
	"fmt"
	"slices"

	"fray/interp/internal/compile"
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// Request is what to export, and where it is to go.
type Request struct {
	Side   string // or "" for everyone
	Path   string
	Reader compile.Reader
	Base   *lang.Vocabulary // without the game's own words

	// Load runs a script as a new game.
	Load func(script *lang.Source) (*machine.Machine, error)
}

// Result is an export that loads.
type Result struct {
	Text string
	Lost []string // what it could not carry, each with the reason
}

// exporter is what lasts from one draft to the next.
type exporter struct {
	Request
	Writer
	m       *machine.Machine // a copy of the game, after a ceasefire
	people  []*rules.Combatant
	files   []*ruleFile
	refused map[string]string // why a piece would not load, by its text
}

// Script returns the rules in force, then the combatants as they would stand after a ceasefire,
// with their wounds, ammunition, gear and lasting tags, and then the other weapons.
func Script(m *machine.Machine, r Request) (Result, error) {
	x := &exporter{Request: r, Writer: Writer{m.Vocabulary}, m: m.Fork(m.Namespaces), refused: map[string]string{}}
	w := &x.m.World
	x.m.Refill()
	w.Watch(0)
	w.Ceasefire()
	x.people = slices.DeleteFunc(slices.Collect(w.Everyone), func(c *rules.Combatant) bool {
		return c.Status() == rules.Gone || r.Side != "" && c.Side() != w.FindSide(r.Side)
	})
	switch {
	case len(x.people) > 0:
	case r.Side != "":
		return Result{}, fmt.Errorf("nobody is on the side %s%s", m.Quote(r.Side), spell.DidYouMean(r.Side, m.SideNames))
	case len(w.Stocked()) == 0 && len(x.inForce()) == 0:
		return Result{}, errors.New("there is nobody to export")
	}
	x.files = x.ruleFiles()
	for {
		d := &draft{exporter: x, gear: map[shelf]string{}, declared: map[rules.ID]bool{}}
		err := d.write()
		if err == nil {
			return Result{d.out.String(), d.lost}, nil
		}
		faults, ok := errors.AsType[lang.Errors](err)
		if !ok {
			return Result{}, err
		}
		if !d.leaveOut(faults) {
			return Result{}, fmt.Errorf("the export would not load: %s", faults[0].Message)
		}
	}
}
