package transcript

import (
	"cmp"
	"strconv"
	"strings"

	"fray/interp"
	"fray/rules"
	"fray/rules/dice"
)

func (p *Printer) label(word string) {
	p.line = append(append(append(p.line, "  "...), word...), "        "[min(7, len(word)):]...)
}

func (p *Printer) number(before string, n int) {
	p.line = strconv.AppendInt(append(p.line, before...), int64(n), 10)
}

func (p *Printer) roll(r *dice.Roll) {
	if r.Dice == "" {
		p.Put(Plain, "0")
		return
	}
	p.line = append(append(append(p.line, r.Dice...), ' '), r.Shown()...)
}

func (p *Printer) mods(mods []rules.Mod) {
	for _, mod := range mods {
		if mod.Value < 0 {
			p.number(" - ", -mod.Value)
		} else {
			p.number(" + ", mod.Value)
		}
		if mod.Name != "" {
			p.line = append(p.line, ' ')
			p.Put(Plain, mod.Name)
		}
	}
}

func (p *Printer) attacked(e rules.Attacked) {
	verb, rest := "fire", [...]string{rules.Single: " at ", rules.Burst: " a burst at ", rules.Auto: " full auto at ", rules.Blast: " a blast at "}[e.Mode]
	switch {
	case e.Melee && e.Mode == rules.Burst:
		rest = " a burst in melee at "
	case e.Melee:
		verb, rest = "strike", " at "
	case e.Thrown:
		verb = "throw"
	}
	if !e.Group {
		verb += "s"
	}
	p.Put(Bold, e.Actor+" "+verb+rest+strings.Join(e.Targets, ", "))
	if e.Left != "" {
		p.Put(Plain, " ("+e.Weapon+", "+e.Left+" left)")
	} else if e.Weapon != "" {
		p.Put(Plain, " ("+e.Weapon+")")
	}
	p.End()
}

var labels = map[rules.Purpose]string{rules.ForLeadership: "lead", rules.ForAcquisition: "hire"}

func (p *Printer) verdict(purpose rules.Purpose, success bool) {
	yes, no := "success", "failure"
	if purpose == rules.ForAttack {
		yes, no = "hit", "miss"
	}
	if p.Put(Plain, ": "); success {
		p.Put(Green, yes)
	} else {
		p.Put(Yellow, no)
	}
}

func (p *Printer) checked(e rules.Checked) {
	if p.label(cmp.Or(labels[e.Purpose], e.Purpose.String())); e.Roll == nil {
		if p.number("given total ", e.Total); len(e.Mods) > 0 {
			p.Put(Plain, " (taken to include")
			p.mods(e.Mods)
			p.Put(Plain, ")")
		}
	} else {
		p.roll(e.Roll)
		p.mods(e.Mods)
		p.number(" = ", e.Total)
	}
	p.number(" vs ", e.Target)
	if p.verdict(e.Purpose, e.Effect >= 0); e.Effect >= 0 || e.Purpose != rules.ForAttack {
		p.number(", Effect ", e.Effect)
	}
	p.End()
}

func (p *Printer) tested(e rules.Tested) {
	if p.label(cmp.Or(labels[e.Purpose], e.Purpose.String())); e.Roll == nil {
		p.Put(Plain, "no roll")
	} else {
		p.roll(e.Roll)
	}
	p.Add(Plain, " vs %d %s", e.Score.Value, e.Score.Name)
	sum := e.Score.Value
	for _, mod := range e.Mods {
		sum += mod.Value
	}
	if p.mods(e.Mods); len(e.Mods) > 0 {
		p.number(" = ", e.Target)
	}
	if sum != e.Target {
		p.Put(Plain, " (modifiers stop at 60)")
	}
	if p.verdict(e.Purpose, e.Success); e.Jammed {
		p.Put(Red, ", jammed")
	} else if e.Roll != nil {
		p.Put(Plain, ", "+rules.Plural(max(e.Degrees, -e.Degrees), "degree"))
	}
	p.End()
}

func (p *Printer) damaged(e rules.Damaged) {
	if p.label("damage"); e.Roll == nil {
		p.number("", e.Harm)
	} else {
		p.roll(e.Roll)
		p.mods(e.Mods)
	}
	piercing := "AP"
	if e.Pen {
		piercing = "Pen"
	}
	if e.Armour > 0 {
		p.number(" - ", e.Soaked)
		p.Put(Plain, " armour")
	}
	if e.Armour > 0 && (e.Doubled || e.AP > 0) {
		if p.number(" (", e.Armour); e.Doubled {
			p.Put(Plain, " doubled")
		}
		if e.AP > 0 {
			p.Add(Plain, " - %d %s", e.AP, piercing)
		}
		p.Put(Plain, ")")
	}
	if e.Toughness > 0 {
		p.Add(Plain, " - %d Toughness bonus", e.Toughness)
	}
	if p.number(" = ", e.Total); e.Minimum {
		p.Put(Plain, " (Effect 6 or more always does 1)")
	}
	if e.Reported {
		p.End()
		p.Add(Red, "  %s takes %d damage before armour", e.Target, e.Total)
		if e.AP > 0 {
			p.Add(Plain, ", %s %d", piercing, e.AP)
		}
		if e.Doubled {
			p.Put(Plain, ", armour doubled")
		}
		if e.Stun {
			p.Put(Plain, ", stun")
		}
	}
	p.End()
}

func (p *Printer) changed(e rules.Changed) {
	before, after := e.Before, e.After
	p.Put(Plain, "  "+e.Name+" "+cmp.Or(before.Health, "none"))
	if before == after {
		p.Line(Plain, ": no change")
		return
	}
	if after.Health != before.Health {
		p.Put(Plain, " -> "+cmp.Or(after.Health, "none"))
	}
	switch fell := before.Size - after.Size; {
	case e.Group && fell > 0:
		p.Put(Plain, ": ")
		if p.Put(Red, strconv.Itoa(fell)+agreeing(fell, " falls", " fall")); after.Size == 0 {
			p.Put(Red, ", wiped out")
		} else if e.Attack != nil {
			p.Add(Plain, ", now attack %+d", *e.Attack)
		}
	case after.Stun > 0 && after.Stun != before.Stun:
		p.Put(Plain, ": ")
		p.Put(Red, "stunned for "+rules.Plural(after.Stun, "turn"))
	case after.Status != before.Status:
		p.Put(Plain, ": ")
		p.Put(statusStyle(after.Status), after.Status.String())
	}
	p.End()
}

func statusStyle(s rules.Status) Style {
	if s == rules.Standing {
		return Green
	}
	return Red
}

func (p *Printer) initiative(e rules.Initiative) {
	working := func(r rules.InitiativeRoll) {
		if r.Roll == nil {
			p.Put(Plain, "given")
			return
		}
		p.roll(r.Roll)
		p.mods(r.Mods)
	}
	if e.Late {
		p.Put(Plain, "  initiative ")
		working(e.Rolls[0])
		p.Line(Plain, " = %d", e.Rolls[0].Total)
		return
	}
	if p.Put(Bold, "Initiative"); e.Ambush != "" {
		p.Add(Plain, " (%s ambush, and go first in round 1)", e.Ambush)
	}
	p.End()
	rows := make([][]Cell, len(e.Rolls))
	for i, r := range e.Rolls {
		rows[i] = []Cell{{Text: strconv.Itoa(r.Total), Right: true}, {Text: r.Name}}
	}
	columns := columnWidths(rows)
	for i, r := range e.Rolls {
		p.Put(Plain, "  ")
		p.cells(rows[i], columns)
		if working(r); r.Speed {
			p.Put(Plain, " (Speed! goes early in round 1)")
		}
		p.End()
	}
}

func (p *Printer) rolled(e interp.Rolled) {
	if e.Aside {
		p.Line(Plain, "(%s = %d)", e.Working, e.Total)
		return
	}
	switch p.Put(Plain, "Roll "+e.Working); {
	case e.Choice != "":
		p.Put(Plain, " = ")
		p.Put(Bold, e.Choice)
	case e.Success == nil || e.Against != "":
		p.Put(Plain, " = ")
		p.Put(Bold, strconv.FormatInt(e.Total, 10))
	}
	if e.Against != "" {
		p.Put(Plain, ", needing "+e.Against)
	}
	if e.Success != nil {
		p.verdict(rules.ForCheck, *e.Success)
	}
	p.End()
}
