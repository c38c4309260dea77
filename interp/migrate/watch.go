package migrate

import (
	"fmt"
	"slices"
	"strings"

	"fray/interp/event"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
	"fray/rules/traveller"
)

// Two statements play differently now without any error: an attack that is
// parried, and a fight that runs out of rounds. On the scratch game each has a
// mark before it, a `say` that tells the watcher which one is about to run.

const markSign = "\uE000" // a character for private use

// markKind is what a mark stands before.
type markKind string

const (
	aParry        markKind = "parry"
	aShotgunParry markKind = "shotgun" // the statement itself says `shotgun`
	aFight        markKind = "fight"
	aLongerFight  markKind = "longer" // it has been given its extra round
	aMendedFight  markKind = "mended"
)

const markText = `say "` + markSign + `\w+ \d+"; `

var (
	anyMark  = spell.PatternOf(markText)
	lastMark = spell.PatternOf(markText + "$")
)

func unmark(text string) string { return anyMark().ReplaceAllString(text, "") }

func (m *mender) newMark(kind markKind) string {
	m.marks++
	return fmt.Sprintf(`say "%s%s %d"; `, markSign, kind, m.marks)
}

func (m *mender) mark(text string) string {
	s := parse(text)
	var edits []edit
	var odds *lang.Command // the action of the latest `odds`, which is no statement
	for _, cmd := range s.commands() {
		var kind markKind
		switch {
		case cmd.Action != nil:
			odds = cmd.Action
		case cmd == odds:
		case cmd.Form.Word == "fight":
			kind = aFight
		case cmd.Arg(parryKey) != nil && cmd.Arg(shotgunKey) != nil:
			kind = aShotgunParry
		case cmd.Arg(parryKey) != nil:
			kind = aParry
		}
		if kind != "" {
			edits = append(edits, edit{lang.Span{Start: cmd.Start, End: cmd.Start}, m.newMark(kind)})
		}
	}
	return s.with(edits...)
}

// marked returns the span of a statement with any mark before it, and that mark.
func (s *script) marked(cmd *lang.Command) (whole lang.Span, mark string) {
	const longestMark = 40
	mark = lastMark().FindString(s.Text[max(0, cmd.Start-longestMark):cmd.Start])
	return lang.Span{Start: cmd.Start - int32(len(mark)), End: cmd.End}, mark
}

// watcher listens to one entry for the first statement that plays differently.
type watcher struct {
	*mender
	said  string // by the mark of the statement that is running
	kind  markKind
	fight fightStart
	found *fault
}

func (w *watcher) hear(happened rules.Event) {
	if w.found != nil {
		return
	}
	switch e := happened.(type) {
	case event.Said:
		w.heardSaid(e.Text)
	case rules.Skipped:
		w.kind = ""
	case rules.Attacked:
		if w.kind == aShotgunParry || w.kind == aParry && w.hitsAnArea(e) {
			w.found = atMark(w.said, func(s *script, cmd *lang.Command) edit { return s.dropParry(cmd, e) })
		}
		w.kind = ""
	case event.FightEnded:
		if e.RanOut > 0 {
			w.ranOut(e.RanOut)
		}
	}
}

func (w *watcher) heardSaid(text string) {
	mark, ok := strings.CutPrefix(text, markSign)
	if !ok {
		return
	}
	word, _, _ := strings.Cut(mark, " ")
	switch kind := markKind(word); kind {
	case aMendedFight:
		w.fight = fightStart{}
	case aFight, aLongerFight:
		w.fights[len(w.game.Played)][text]++
		w.fight = startOf(w.game.World(), text, kind)
	default:
		w.said, w.kind = text, kind
	}
}

// atMark returns the fault of the statement after the mark that said something.
func atMark(said string, mend func(*script, *lang.Command) edit) *fault {
	mark := `say "` + said + `"; `
	return &fault{
		isIn: func(text string) bool { return strings.Contains(text, mark) },
		mend: func(s *script) (edit, bool) {
			return mend(s, s.commandAt(int32(strings.Index(s.Text, mark)+len(mark)))), true
		},
	}
}

// hitsAnArea reports whether an attack is made with a shotgun or a blast weapon, against which a parry was ignored.
func (w *watcher) hitsAnArea(e rules.Attacked) bool {
	known := w.game.Knowledge()
	for _, weapon := range slices.Concat(known.Find(e.Actor).Weapons(), known.World.Weapons()) {
		if weapon.Gear() == traveller.Gear && weapon.Name == e.Weapon {
			return slices.ContainsFunc(weapon.Entries, spreads)
		}
	}
	return false
}

func spreads(e rules.Entry) bool {
	return (e.Option.Word == "shotgun" || e.Option.Word == "blast") && e.Value.Int() > 0
}

func (s *script) dropParry(cmd *lang.Command, e rules.Attacked) edit {
	a := s.attack(cmd)
	if cmd.Arg(shotgunKey) == nil {
		a.require(lang.Actor, ".name == "+spell.QuoteText(e.Actor))
		a.require(withKey, " == "+spell.QuoteText(e.Weapon))
	}
	return a.drop(parryKey)
}
