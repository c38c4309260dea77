package traveller

import (
	"slices"
	"strconv"
	"strings"

	"fray/rules"
)

// The values of gruntKill are also how much more than its HP it takes to fell a grunt.
const (
	killOnReach = iota
	killOnExceed
)

var gruntKill = &rules.Setting{
	Option: rules.Option{Word: "grunt_kill", Takes: rules.Choice, Choices: []string{"reach", "exceed"},
		Help: "a grunt falls when damage reaches, or exceeds, its HP"},
	Eased: func(value int64, people []*rules.Combatant) int64 {
		for _, c := range people {
			if c.Is(Squad) && slices.Contains(living(c), 0) {
				return killOnExceed
			}
		}
		return value
	},
}

var (
	grunts = &rules.Stat{Kept: rules.InRow, Cell: eachGrunt} // each one's HP, the living first; the fallen are 0
	block  = &rules.Stat{
		Option: rules.Option{Word: "hp", Takes: rules.Open, Notation: rules.Notation{Slashed: `hp is a block in quotes, such as "6/6/2"`}},
		Access: rules.Readable | rules.Settable, Kept: rules.Nowhere,
		Get:      func(c *rules.Combatant) rules.Value { return rules.Text(hpBlock(c, rules.MaxMembers)) },
		CheckSet: func(_ *rules.Combatant, e rules.Edit) error { _, err := parseBlock(e.Value); return err },
		Set:      setBlock,
		Edits:    blockEdits,
		Describe: func(c *rules.Combatant, d *rules.Description) { d.Row("hp", living(c)) },
	}
	gruntStats = []*rules.Stat{grunts, {Option: rules.Option{Takes: rules.Figure}, Cell: totalHP}, block}
)

// living returns the HP of a squad's living grunts, for reading.
func living(squad *rules.Combatant) []int64 { return squad.Row(grunts)[:squad.Size()] }

// hpBlock writes "6/6/2", and a run of more than longest like grunts as "6×40".
func hpBlock(squad *rules.Combatant, longest int) string {
	var text []byte
	for hp, run := range rules.Runs(living(squad)) {
		if run > longest {
			text = strconv.AppendInt(append(text, '/'), hp, 10)
			text = strconv.AppendInt(append(text, "×"...), int64(run), 10)
			continue
		}
		for range run {
			text = strconv.AppendInt(append(text, '/'), hp, 10)
		}
	}
	squad.World().Charge(squad.Size())
	return strings.TrimPrefix(string(text), "/")
}

// automatic reports whether a mode uses the rate of fire.
func automatic(mode rules.Mode) bool { return mode == rules.Burst || mode == rules.Auto }

// spread sets how a blow lands on a squad.
func spread(b *rules.Blow, mode rules.Mode, rof int64, area bool, catch int64) {
	switch {
	case area:
		b.Reach = catch
	case automatic(mode):
		b.Reach = rof
		b.Spills = mode == rules.Burst
	default:
		b.Reach = 1
	}
}

// takeGrunts deals damage to the rightmost grunts that the blow can reach.
func takeGrunts(h *rules.Hit, damage int64) (lost int64) {
	w, squad := h.Action.World, h.Target.Combatant
	reached := min(h.Blow.Reach-(h.Target.SizeBefore-squad.Size()), squad.Size())
	if reached <= 0 {
		return 0 // earlier hits have felled all that it could reach
	}
	w.Charge(reached >> 2)
	row := squad.EditPart(eachGrunt, squad.Size()-reached, squad.Size())
	extra := w.Setting(gruntKill)
	var fell int64
	if h.Blow.Spills {
		lost, fell = shareDamage(row, damage, extra)
	} else {
		lost, fell = dealToEach(row, damage, extra)
	}
	*squad.Edit(totalHP) -= lost
	squad.Lose(fell)
	return lost
}

// shareDamage spills damage through some grunts, from the right.
func shareDamage(reached []int64, damage, extra int64) (lost, fell int64) {
	// The loop does not stop when the damage runs out: a branch on the dice costs more than the few turns that it saves.
	for i, hp := range slices.Backward(reached) {
		taken := min(hp, damage)
		reached[i] -= taken
		lost += taken
		fell += rules.OneIf(damage >= max(1, hp+extra))
		damage = max(0, damage-hp-extra)
	}
	return lost, fell
}

// dealToEach gives each of some grunts the whole damage, and closes up their ranks.
func dealToEach(reached []int64, damage, extra int64) (lost, fell int64) {
	alive := int64(0)
	for _, hp := range reached {
		taken := min(hp, damage)
		lost += taken
		reached[alive] = hp - taken
		alive += rules.OneIf(damage < max(1, hp+extra))
	}
	clear(reached[alive:])
	return lost, int64(len(reached)) - alive
}

// healGrunts mends the living, from the left.
func healGrunts(squad *rules.Combatant, points int64) {
	row := squad.EditRow(grunts)[:squad.Size()]
	for i, hp := range row {
		gained := min(points, squad.Get(eachHP)-hp)
		row[i] += gained
		points -= gained
		*squad.Edit(totalHP) += gained
	}
	squad.World().Charge(squad.Size())
}

// refitGrunts keeps each grunt's wounds when their HP change, but kills none.
func refitGrunts(squad, was *rules.Combatant) {
	gained := squad.Get(eachHP) - was.Get(eachHP)
	row := squad.EditRow(grunts)[:squad.Size()]
	for i, hp := range row {
		row[i] = max(hp+gained, min(hp, 1))
		*squad.Edit(totalHP) += row[i] - hp
	}
}

// setGrunts replaces a squad's living grunts. More than its full size enlarges it.
func setGrunts(squad *rules.Combatant, alive []int64) error {
	count := int64(len(alive))
	if err := squad.RoomFor(count); err != nil {
		return err
	}
	row := squad.SetRow(grunts, max(count, squad.FullSize()))
	copy(row, alive)
	clear(row[count:])
	total := int64(0)
	for _, hp := range row {
		total += hp
	}
	*squad.Edit(totalHP) = total
	squad.Resize(count)
	return nil
}

// resizeSquad takes grunts from the right, or adds unhurt ones.
func resizeSquad(squad *rules.Combatant, count int64) error {
	kept := living(squad)[:min(count, squad.Size())]
	newcomers := slices.Repeat([]int64{squad.Get(eachHP)}, int(count)-len(kept))
	return setGrunts(squad, slices.Concat(kept, newcomers))
}

func parseBlock(v rules.Value) (alive []int64, err error) {
	written := strings.TrimSpace(v.String())
	if written == "" {
		return nil, nil
	}
	for grunt := range strings.SplitSeq(written, "/") {
		hp, err := strconv.ParseInt(strings.TrimSpace(grunt), 10, 64)
		if err != nil {
			return nil, rules.Refuse(rules.SetTo.Word, `hp is whole numbers split by slashes, such as "6/6/2", not %s`, v.Brief())
		}
		alive = append(alive, hp)
	}
	return alive, nil
}

func setBlock(squad *rules.Combatant, e rules.Edit) error {
	alive, err := parseBlock(e.Value)
	if err != nil {
		return err
	}
	lowest, highest := 1-squad.World().Setting(gruntKill), squad.Get(eachHP)
	for _, hp := range alive {
		if hp < lowest || hp > highest {
			return rules.RefuseNow(rules.SetTo.Word, "a living grunt of %s has from %d to %d HP, not %d", squad.Name(), lowest, highest, hp)
		}
	}
	return setGrunts(squad, alive)
}

func hurt(squad *rules.Combatant) bool { return squad.At(totalHP) != squad.Size()*squad.Get(eachHP) }

// An export sets the block of a squad with a hurt grunt, and otherwise only the size.
func blockEdits(squad *rules.Combatant) []rules.Edit {
	if !hurt(squad) {
		return nil
	}
	return []rules.Edit{{Value: rules.Text(hpBlock(squad, rules.MaxMembers))}}
}

func sizeEdits(squad *rules.Combatant) []rules.Edit {
	if hurt(squad) || squad.Size() == squad.FullSize() {
		return nil
	}
	return []rules.Edit{{Value: rules.Number(squad.Size())}}
}
