package rules

import "fray/lang/spell"

// status is a combatant's state in the fight. A player's is whatever it is set to; anyone else's follows from their sheet.
var status = inCore(statusCell, Stat{
	Option: Option{Word: "status", Takes: Choice, Choices: StatusNames},
	Access: Readable | Settable,
})

func init() { status.CheckSet, status.Set, status.Edits = checkStatus, setStatus, statusEdits } // which refer back to Player

func statusOf(e Edit) Status { return Status(spell.Index(StatusNames, e.Value.Text())) }

func checkStatus(c *Combatant, e Edit) error {
	if wanted := statusOf(e); c.Is(Player) || wanted == Standing || wanted == Dead || wanted == Withdrawn {
		return nil
	}
	return Refuse("", "setting the status %s needs a player, and %s is %s; anyone can be set to dead, withdrawn or standing",
		statusOf(e), c.Name(), c.kind.Phrase)
}

func setStatus(c *Combatant, e Edit) error {
	switch wanted := statusOf(e); {
	case wanted == Withdrawn:
		c.withdraw()
	case wanted == Standing && c.Status() == Withdrawn:
		c.enter(Standing, c.Size())
	case c.Is(Player):
		c.SetStatus(wanted)
	case wanted == Dead:
		c.kill()
	case !c.Standing():
		return RefuseNow("", "%s is %s by their own figures; `heal` them, or set those figures", c.Name(), c.Status())
	}
	if c.world.round > 0 && c.placing() != placed {
		return c.world.arrive(c)
	}
	return nil
}

func statusEdits(c *Combatant) []Edit {
	told := c.Is(Player) && c.Status() != Standing && c.Status() != Withdrawn
	if told || c.Status() == Dead && !c.kind.DiesOfWounds {
		return []Edit{{Value: status.stored(c)}}
	}
	return nil
}

func (c *Combatant) kill() {
	if c.kind.Kill != nil {
		c.kind.Kill(c)
	} else {
		c.disband()
	}
	c.SetStun(0)
	c.enter(Dead, 0)
}

// disband leaves a group with no members.
func (c *Combatant) disband() {
	if c.kind.Group && c.Size() > 0 {
		_ = c.kind.Settable("size").Set(c, Edit{Value: Number(0)}) // a group can always shrink
	}
}

// withdraw takes someone who has not fallen out of the fight, with all their figures.
func (c *Combatant) withdraw() {
	if c.Status() <= Stunned {
		c.SetStun(0)
		c.enter(Withdrawn, max(1, c.Size()))
		c.world.rerank(c)
	}
}

var withdrawVerb = &Verb{
	Word: "withdraw", Manner: Is, Free: true,
	Help:    "Takes a combatant out of the fight with all its figures. `set NAME status standing` brings it back.",
	Example: sample + "withdraw Vera",
	Prepare: Plainly(func(a *Action) {
		c := a.Actor
		if c.Status() > Stunned {
			a.World.Note("No withdrawal for %s: %s", c.Name(), c.Status())
			return
		}
		a.World.Note("%s %s", c.Name(), spell.Agreeing(c.FullSize(), "withdraws", "withdraw"))
		c.withdraw()
	}),
}

// played marks a sheet that Fray keeps and a person plays.
var played = inCore(playedCell, Stat{
	Option:   Option{Word: "player", Free: true, Help: "a person plays it: `fight` waits at its turn, and the prompt asks for its dice"},
	Access:   Declarable | Readable | Settable,
	Describe: func(c *Combatant, d *Description) { d.Flag("player", c.near[playedCell] != 0) },
	Show: func(c *Combatant, card *Card) {
		if c.near[playedCell] != 0 {
			card.Add(Fact{Part: Kit, Text: "player", Key: "player", Value: Truth(true)})
		}
	},
})

// Played reports whether a person at the table takes the combatant's turns and rolls its dice.
func (c *Combatant) Played() bool { return c.near[playedCell] != 0 }
