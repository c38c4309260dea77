package traveller

import (
	"fmt"
	"slices"
	"strings"

	"fray/lang/spell"
	"fray/rules"
)

func duringFight(cell rules.Cell, word string) *rules.Stat {
	return &rules.Stat{Option: rules.Option{Word: word, Takes: rules.Figure}, Cell: cell, Lasts: rules.UntilCeasefire}
}

var (
	actedInStat    = &rules.Stat{Option: rules.Option{Takes: rules.Figure}, Cell: actedIn, Lasts: rules.WhileInOrder}
	directedInStat = &rules.Stat{Option: rules.Option{Takes: rules.Figure}, Cell: directedIn, Lasts: rules.WhileInOrder}

	followerStats = []*rules.Stat{
		duringFight(leader, ""),
		duringFight(boostAttack, "boost_attack"),
		duringFight(boostDamage, "boost_damage"),
		duringFight(boostArmour, "boost_armour"),
		duringFight(tacticsBonus, "tactics"),
		actedInStat,
		directedInStat,
		{Kept: rules.Nowhere, Show: showFollower, Describe: describeFollower},
	}
	leaderStats = []*rules.Stat{
		{Option: rules.Option{Word: "points", Takes: rules.Figure}, Cell: points, Access: rules.Readable, Lasts: rules.UntilCeasefire},
		duringFight(leading, ""),
		actedInStat,
		directedInStat,
		duringFight(reactions, "reactions"),
		{Kept: rules.Nowhere, Show: showLeader, Describe: describeLeader},
	}
)

func leaderOf(squad *rules.Combatant) *rules.Combatant {
	return squad.World().Get(rules.ID(squad.At(leader) - 1))
}

func thisRound(c *rules.Combatant, when rules.Cell) bool {
	return c.At(when) != 0 && c.At(when) == c.World().Round()
}

func noteActed(c *rules.Combatant) { *c.Edit(actedIn) = c.World().Round() }

func gaveUpAction(c *rules.Combatant) bool { return thisRound(c, directedIn) }

const wentOnTactics = "this round's action went on tactics"

func showFollower(squad *rules.Combatant, card *rules.Card) {
	if chief := leaderOf(squad); chief != nil {
		card.Add(rules.Fact{Part: rules.Circumstance, Text: "led by " + chief.Name(), Key: "leader", Value: chief.AsValue()})
	}
	if n := squad.At(tacticsBonus); n > 0 {
		card.Add(rules.Fact{Part: rules.Circumstance, Text: fmt.Sprintf("tactics %+d", n), Key: "tactics", Value: rules.Number(n)})
	}
}

func showLeader(c *rules.Combatant, card *rules.Card) {
	if n := c.At(reactions); n > 0 && c.Status() != rules.Dead {
		card.Add(rules.Fact{Part: rules.Circumstance, Text: fmt.Sprintf("reacting %+d", -n), Key: "reactions", Value: rules.Number(n)})
	}
	if n := c.At(points); n > 0 {
		card.Add(rules.Fact{Part: rules.Circumstance, Text: spell.Plural(n, "leadership point"), Key: "points", Value: rules.Number(n)})
	}
}

func describeFollower(squad *rules.Combatant, d *rules.Description) {
	if chief := leaderOf(squad); chief != nil {
		d.Names("leader", chief.Name())
	}
}

func describeLeader(c *rules.Combatant, d *rules.Description) {
	d.Flag("acted", thisRound(c, actedIn))
	d.Flag("used_tactics", gaveUpAction(c))
}

var (
	otherScore = &rules.Option{Word: "using", Takes: rules.Choice, Choices: characteristicWords,
		Noun: "characteristic", Hint: "SCORE", Help: "another characteristic"}
	orderOptions = []*rules.Option{otherScore, rules.DM, rules.Rolls, rules.Totals}

	forAttack = &rules.Option{Word: "attack", Takes: rules.Figure, Help: "points for +1 attack each"}
	forDamage = &rules.Option{Word: "damage", Takes: rules.Figure, Help: "points for +1 damage each"}
	forArmour = &rules.Option{Word: "armour", Takes: rules.Figure, Help: "points for +1 armour each"}
	boosts    = map[*rules.Option]rules.Cell{forAttack: boostAttack, forDamage: boostDamage, forArmour: boostArmour}
)

var commandVerbs = []*rules.Verb{
	{
		Word: "lead", For: people, Targets: rules.SomeTargets, TargetKind: Squad, Friendly: true,
		Options: orderOptions, Event: rules.CheckEvent, Prepare: prepareLead,
		Help:    "Takes command of squads with a leadership + SOC check against 8 + level. The Effect becomes points for boost.",
		Example: officer + "Ahmose lead Gang rolls 10",
	},
	{
		Word: "boost", For: people, Targets: rules.OneTarget, TargetKind: Squad, Friendly: true,
		Options: []*rules.Option{forAttack, forDamage, forArmour}, Prepare: prepareBoost,
		Help:    "Spends leadership points on a squad, in the order written, as far as they go.",
		Example: officer + "Ahmose lead Gang rolls 10\nAhmose boost Gang attack 2 armour 1",
	},
	{
		Word: "tactics", For: people, Targets: rules.OneTarget, TargetKind: Squad, Friendly: true,
		Options: orderOptions, Event: rules.CheckEvent, Doing: "use tactics", Prepare: prepareTactics,
		Help:    "Gives up the leader's action for a tactics + INT check against 8 + level. The Effect adds to the squad's next action.",
		Example: officer + "Ahmose tactics Gang rolls 11",
	},
}

const leadership = "leadership"

// order is a leadership or tactics check.
type order struct {
	skill  string
	talent talent
}

func prepareOrder(call *rules.Call, skill string, usual *rules.Stat) (order, error) {
	score := int64(slices.Index(characteristics, usual))
	if call.Has(otherScore) {
		score = call.Choice(otherScore)
	}
	return order{skill, prepareTalent(call.Actor, skill, score)}, call.Real.Check(1, plainCheck)
}

// give makes the check, against 8 + the highest level among the squads, and returns the Effect.
func (o *order) give(a *rules.Action) int64 {
	k := newCheck(o.skill, plainCheck, 0)
	for _, squad := range a.Targets {
		k.Target = max(k.Target, average+squad.At(level))
	}
	bonus := a.Sum()
	o.talent.add(&bonus, a.Actor)
	bonus.AddDM(a)
	o.talent.pending.spend(&bonus, a)
	return k.Make(a, bonus, 0, nil)
}

// lead makes someone the leader of squads that have none, pass or fail. A positive Effect adds to their points.
type lead struct{ order }

func prepareLead(call *rules.Call) (rules.Deed, error) {
	o, err := prepareOrder(call, leadership, SOC)
	return rules.Deed{Rule: &lead{o}, Skill: leadership}, err
}

func (*lead) Obstacle(a *rules.Action) string {
	for _, squad := range a.Targets {
		if chief := leaderOf(squad.Combatant); chief != nil {
			return chief.Name() + " already leads " + squad.Name()
		}
	}
	return ""
}

func (l *lead) Play(a *rules.Action) {
	c := a.Actor
	*c.Edit(leading) = 1
	for _, squad := range a.Targets {
		*squad.Edit(leader) = int64(c.ID()) + 1
	}
	if a.Narrating() {
		a.World.Note("%s leads %s", c.Name(), strings.Join(a.TargetNames(), ", "))
	}
	effect := l.give(a)
	*c.Edit(points) += max(0, effect)
	if a.Narrating() {
		a.World.Detail("%s has %s to spend", c.Name(), spell.Plural(c.At(points), "point"))
	}
}

// boost spends a leader's points on a squad that they lead, in the order written, as far as they go.
type boost struct{}

func prepareBoost(call *rules.Call) (rules.Deed, error) {
	if len(call.Entries) == 0 {
		return rules.Deed{}, rules.Refuse("", "boost needs something to spend on: attack N, damage N or armour N")
	}
	return rules.Deed{Rule: boost{}}, nil
}

func (boost) Obstacle(a *rules.Action) string {
	switch squad := a.Targets[0]; {
	case leaderOf(squad.Combatant) != a.Actor:
		return a.Actor.Name() + " does not lead " + squad.Name()
	case a.Actor.At(points) == 0:
		return "no leadership points are left"
	}
	return ""
}

func (boost) Play(a *rules.Action) {
	c, squad := a.Actor, a.Targets[0].Combatant
	var bought []string
	for _, wanted := range a.Entries {
		spent := drain(c.Edit(points), wanted.Value.Int())
		*squad.Edit(boosts[wanted.Option]) += spent
		if a.Narrating() {
			bought = append(bought, fmt.Sprintf("+%d %s", spent, wanted.Option.Word))
		}
	}
	a.Success = true
	if a.Narrating() {
		a.World.Note("%s boosts %s: %s (%s left)", c.Name(), squad.Name(), strings.Join(bought, ", "), spell.Plural(c.At(points), "point"))
		a.World.Detail("%s now attack %+d, armour %d", squad.Name(), attackBonus(squad), squad.StoredArmour())
	}
}

// tactics gives up the leader's action to help a squad's next one.
type tactics struct{ order }

func prepareTactics(call *rules.Call) (rules.Deed, error) {
	o, err := prepareOrder(call, "tactics", INT)
	return rules.Deed{Rule: &tactics{o}, Skill: o.skill}, err
}

func (*tactics) Obstacle(a *rules.Action) string {
	switch {
	case gaveUpAction(a.Actor):
		return wentOnTactics
	case thisRound(a.Actor, actedIn):
		return a.Actor.Name() + " has already acted this round"
	}
	return ""
}

func (t *tactics) Play(a *rules.Action) {
	c, squad := a.Actor, a.Targets[0].Combatant
	*c.Edit(directedIn) = a.World.Round()
	if a.Narrating() {
		a.World.Note("%s directs %s", c.Name(), squad.Name())
	}
	effect := t.give(a)
	if effect <= 0 {
		return
	}
	*squad.Edit(tacticsBonus) = effect
	if a.Narrating() {
		a.World.Detail("%s %+d on their next action", squad.Name(), effect)
	}
}

// dismiss takes away a squad's leader, and what leadership bought for it.
func dismiss(squad *rules.Combatant) {
	for _, cell := range []rules.Cell{leader, boostAttack, boostDamage, boostArmour} {
		*squad.Edit(cell) = 0
	}
}

// loseCommand ends the command of a leader who has stopped standing.
func loseCommand(c *rules.Combatant) {
	if c.At(leading) == 0 || c.Is(Squad) {
		return
	}
	*c.Edit(leading) = 0
	*c.Edit(points) = 0
	w := c.World()
	for squad := range w.Everyone {
		if !squad.Is(Squad) || leaderOf(squad) != c {
			continue
		}
		dismiss(squad)
		if w.Narrating() && squad.Standing() {
			w.Detail("%s lose their leader: now attack %+d, armour %d", squad.Name(), attackBonus(squad), squad.StoredArmour())
		}
	}
}
