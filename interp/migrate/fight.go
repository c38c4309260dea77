package migrate

import (
	"fmt"
	"strings"

	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// fightStart is how the game stood as a `fight` began.
type fightStart struct {
	said    string // by its mark
	round   int64  // that its rounds count from
	oneMore bool   // it used to play a round more than it does now
}

func startOf(w *rules.World, said string, kind markKind) fightStart {
	start := fightStart{said: said, round: max(1, w.Round())}
	switch {
	case w.Round() == 0 || w.TurnOpen() || !w.RoundIsOver():
	case !w.TurnBegun():
		start.round++
	case kind == aFight: // the round's last turn was cut short
		start.oneMore = true
	}
	return start
}

// ranOut looks at a fight that its rounds have ended.
func (w *watcher) ranOut(rounds int64) {
	start, world := w.fight, w.game.World()
	if start.said == "" { // it has been mended already
		return
	}
	var rewrite func(*script, *lang.Command) string
	switch {
	case start.oneMore:
		rewrite = func(s *script, cmd *lang.Command) string {
			return w.newMark(aLongerFight) + s.oneRoundMore(cmd, rounds)
		}
	case !world.TurnOpen() && world.Round() == start.round+rounds && !world.Stalled():
		after := passOverARound(world)
		rewrite = func(s *script, cmd *lang.Command) string {
			return w.newMark(aMendedFight) + s.Slice(cmd.Span) + "; " + after
		}
	default:
		return
	}
	time := w.timesRun(start.said)
	w.found = atMark(start.said, func(s *script, cmd *lang.Command) edit {
		whole, _ := s.marked(cmd)
		if !s.repeats(cmd) {
			return edit{whole, rewrite(s, cmd)}
		}
		// Nothing in the game tells this time from the others, so the script counts them.
		w.marks++
		counter := fmt.Sprintf("$old_fight_%d", w.marks)
		counted := fmt.Sprintf("%s = %[1]s + 1; ", counter)
		counted += either(fmt.Sprintf("%s == %d", counter, time), rewrite(s, cmd), s.Slice(whole))
		return edit{s.body.Span, "let " + counter + " = 0; " + s.with(edit{whole, counted})}
	})
}

// timesRun returns how often a fight's mark has spoken in the game so far, this entry included.
func (w *watcher) timesRun(said string) (times int) {
	for _, fights := range w.fights[:len(w.game.Played)+1] {
		times += fights[said]
	}
	return times
}

func (s *script) oneRoundMore(cmd *lang.Command, rounds int64) string {
	if given := cmd.Arg(roundsKey); given != nil {
		if _, plain := given.Value.(*lang.Int); !plain {
			return fmt.Sprintf("fight rounds (%s) + 1", s.Slice(given.Value.Pos()))
		}
	}
	return fmt.Sprintf("fight rounds %d", rounds+1)
}

// passOverARound returns statements that go from the start of a round in which
// nobody can take a turn to the very start of the next, as a fight used to.
func passOverARound(w *rules.World) string {
	const tag = `"Waiting for the round to start"`
	var tags, untags []string
	for c := range w.Everyone {
		if c.Status() != rules.Gone {
			tags = append(tags, "tag "+spell.QuoteText(c.Name())+" "+tag+" skip")
			untags = append(untags, "untag "+spell.QuoteText(c.Name())+" "+tag)
		}
	}
	return fmt.Sprintf("quietly { %s }; fight rounds 1; quietly { %s }", strings.Join(tags, "; "), strings.Join(untags, "; "))
}
