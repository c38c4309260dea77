package roguetrader

import (
	"slices"

	"fray/lang/spell"
	"fray/rules"
	"fray/rules/dice"
)

// The options that shape any pool.
var (
	takingPart = &rules.Option{Word: "count", Takes: rules.Figure, Min: 1, Help: "only this many take part"}
	onDie      = &rules.Option{Word: "on", Takes: rules.OneDie, Hint: "d10|d20",
		Help: "nigh impossible: roll that die, and only its top face counts"}
	equipped  = &rules.Option{Word: "equipped", Help: "good equipment: the target drops by 1"}
	calm      = &rules.Option{Word: "calm", Help: "no stress: the target drops by 1"}
	commanded = &rules.Option{Word: "commanded", Help: "a Rogue Trader commands: the target drops by 1"}
	anyBonus  = &rules.Option{Word: "bonus", Takes: rules.Figure, Min: rules.Signed, Live: true, Modifier: "bonus",
		Help: "the target drops by N, never below 4+"}

	poolOptions = []*rules.Option{takingPart, onDie, equipped, calm, commanded, anyBonus}
)

// bestTarget is as good as it gets for goons.
const bestTarget = 4

// pool is the dice of a task or an attack, as far as they can be prepared.
type pool struct {
	most       int64     // goons who take part
	fieldDice  rules.Mod // the extra dice of their field, if they act in it
	advantages rules.Sum
	on         int64 // 10 or 20: the nigh impossible, on that die
}

// preparePool reads the options, and the field that the goons say that they act in.
func preparePool(call *rules.Call, field *rules.Option) (pool, error) {
	p := pool{most: call.NumberOr(takingPart, rules.MaxMembers), on: call.Number(onDie), advantages: rules.NamedSum()}
	if p.on != 0 && p.on != 10 && p.on != 20 {
		return p, rules.Refuse(onDie.Word, "the nigh impossible is rolled on d10 or d20, not d%d", p.on)
	}
	for _, hits := range call.Real.Totals {
		if err := rules.Within("a pool's total", hits, 0, dice.MaxDice); err != nil {
			return p, rules.About(rules.Totals.Word, err)
		}
	}
	for _, advantage := range []*rules.Option{equipped, calm, commanded} {
		p.advantages.AddIf(call.Flag(advantage), 1, advantage.Word)
	}
	name, own := call.Text(field), fields(call.Actor)
	if i := slices.IndexFunc(own, func(e rules.Entry) bool { return spell.Same(e.Value.Text(), name) }); i >= 0 {
		p.fieldDice = rules.Mod{Name: own[i].Value.Text(), Value: 1 + rules.OneIf(own[i].Option == &narrow.Option)}
		return p, call.Real.CheckCount(1)
	}
	for _, e := range own {
		if spell.NearMiss(name, e.Value.Text()) {
			return p, rules.Refuse(field.Word, "%s have no field %s; did you mean %s?", call.Actor.Name(), spell.Quote(name), e.Value.Quoted())
		}
	}
	return p, call.Real.CheckCount(1)
}

func suggestFields(_ *rules.World, c *rules.Combatant) (names []string) {
	if c != nil {
		for _, e := range fields(c) {
			names = append(names, e.Value.Text())
		}
	}
	return names
}

// muster is what a task or an attack brings to its pool.
type muster struct {
	goons     int64
	extra     rules.Sum // dice for each goon, beyond its own
	base      rules.Mod // the target before it is lowered, and why
	on        int64
	explosive bool
}

// muster starts a pool of some goons: 6 to succeed, or 5+ in their field.
func (p *pool) muster(a *rules.Action, goons int64) muster {
	m := muster{goons: min(goons, p.most), extra: a.Sum(), base: rules.Mod{Value: 6}, on: p.on}
	if p.fieldDice.Value > 0 {
		m.base = rules.Mod{Name: "their field", Value: 5}
	}
	return m
}

// group returns the dice of some goons who need target on a d6. Above 6 they need 10 on a d10.
func (m *muster) group(count, target int64) dice.Group {
	count = min(count, dice.MaxDice+1) // which the dice refuse
	if m.on == 0 && target <= 6 {
		return dice.Group{Count: int(count), Sides: 6, Need: int(target)}
	}
	sides := int(max(10, m.on))
	return dice.Group{Count: int(count), Sides: sides, Need: sides}
}

// throw works out the targets and rolls. The healthy take part first, and the wounded need 1 more.
func (p *pool) throw(a *rules.Action, m *muster) {
	c := a.Actor
	m.extra.AddExtraDice(a)
	each := max(1, 1+m.extra.Total)
	easier := a.Sum()
	easier.AddIf(isElite(c), 1, "elite")
	easier.AddSum(&p.advantages)
	easier.AddDM(a)
	easier.AddTags(a)
	target := max(bestTarget, m.base.Value-easier.Total)
	hurt := max(0, m.goons-(c.Size()-c.Get(wounded)))

	thrown := dice.Pool{Low: 1, Explode: m.explosive}
	thrown.Groups[0] = m.group((m.goons-hurt)*each, target)
	thrown.Groups[1] = m.group(hurt*each, target+1)
	if onDrugs(c) {
		thrown.Low = 2
	}
	var record *[]dice.Wave
	if a.Narrating() {
		record = new([]dice.Wave)
	}
	if len(a.Real.Totals) > 0 {
		callOut(a, &thrown, m.goons)
		return
	}
	given := rules.Nth(a.Real.Rolls, 0)
	if a.World.Supply != nil {
		given = a.World.Supplied(given, rules.Wanted{By: c, Purpose: "pool"})
	}
	result, err := a.World.Dice.Throw(&thrown, given, record)
	if err != nil {
		a.Fail(rules.RefuseNow(rules.Rolls.Word, "%v", err))
		return
	}
	a.Target, a.Outcome.Dice = int64(thrown.Groups[0].Need), int64(thrown.Size())
	a.Hits, a.Success = int64(result.Hits), result.Hits > 0
	a.Marks.Put(Lame, result.MostlyLow)
	a.Marks.Put(Super, result.MostlyTop)
	if a.Narrating() {
		a.Tell(Pooled{
			Goons: m.goons, Wounded: hurt, Each: each, Extra: m.extra.Mods(), Base: m.base, Easier: easier.Mods(), Impossible: m.on != 0,
			Groups: thrown.Groups, Waves: *record, Given: given != nil, Hits: a.Hits, Lame: result.MostlyLow, Super: result.MostlyTop,
		})
	}
}

// callOut takes a pool's successes as the table has counted them. With no faces there is no LAME! or SUPER!.
func callOut(a *rules.Action, thrown *dice.Pool, goons int64) {
	hits, size := a.Real.Totals[0], int64(thrown.Size())
	if hits > size && !thrown.Explode {
		a.Fail(rules.RefuseNow(rules.Totals.Word, "a pool of %s cannot have %d successes", countDice(size), hits))
		return
	}
	a.Target, a.Outcome.Dice = int64(thrown.Groups[0].Need), size
	a.Hits, a.Success = hits, hits > 0
	if a.Narrating() {
		a.Tell(CalledOut{Goons: goons, Dice: size, Hits: hits})
	}
}

var (
	task   = &rules.Option{Word: "subject", Takes: rules.Word, Unnamed: true, Required: true, Hint: "FIELD|TASK", Suggest: suggestFields}
	needed = &rules.Option{Word: "need", Takes: rules.Figure, Min: 1, Default: 1, Help: "the successes needed; 1 by default",
		Notation: rules.Notation{Modifier: "bonus"}}
)

var tryVerb = &rules.Verb{
	Word: "try", Brief: true, Aliases: []string{"tries"}, For: units, Event: rules.CheckEvent, Prepare: prepareTry,
	Options: slices.Concat([]*rules.Option{task, needed}, poolOptions, []*rules.Option{rules.Rolls, rules.Totals}),
	Help:    "Goons attempt a task. In one of their fields they roll more dice, at 5+.",
	Example: "goons Guards size 3 broad \"Secure Area\"\nGuards try \"Secure Area\" calm",
}

func prepareTry(call *rules.Call) (rules.Deed, error) {
	p, err := preparePool(call, task)
	return rules.Deed{Rule: rules.Play(p.try), Skill: call.Text(task)}, err
}

func (p *pool) try(a *rules.Action) {
	if a.Narrating() {
		a.World.Note("%s try %s", a.Actor.Name(), a.Text(task))
	}
	m := p.muster(a, a.Actor.Size())
	m.extra.Add(p.fieldDice.Value, p.fieldDice.Name)
	p.throw(a, &m)
	a.Success = a.Hits >= a.Number(needed)
	switch {
	case !a.Narrating() || a.Failed():
	case a.Success:
		a.World.Detail("they succeed (%d needed)", a.Number(needed))
	default:
		a.World.Detail("they fail (%d needed)", a.Number(needed))
	}
}
