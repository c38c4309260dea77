package rules_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fray/rules"
	"fray/rules/dice"
)

// step is one thing that happens in a game. It makes its requests through run.
type step func(w *rules.World, run func(rules.Request) error) error

// places are the requests of a game, as a script might make them again and again. The IDs are those of everyKind.
func places(t *rapid.T) []rules.Request {
	aimed := func(actor rules.ID, verb string, target rules.ID, args ...rules.Arg) rules.Request {
		return rules.Request{Verb: verb, Actor: actor, Targets: []rules.ID{target}, Args: args}
	}
	alone := func(actor rules.ID, verb string, args ...rules.Arg) rules.Request {
		return rules.Request{Verb: verb, Actor: actor, Args: args}
	}
	someone := rules.ID(upTo(t, 0, 6))
	dm := rules.With("dm", upTo(t, -1, 4))
	return []rules.Request{
		aimed(0, oneOf(t, "attack", "burst", "auto"), 1, dm),
		aimed(0, "attack", someone, rules.WithText("with", oneOf(t, "rifle", "grenade", "stunner")), dm),
		aimed(0, "attack", 1, rules.With("aim", upTo(t, 0, 1))),
		aimed(1, "attack", 0, rules.Arg{Word: "dodge", Value: rules.Truth(oneOf(t, true, false))}),
		aimed(4, "attack", 1, dm),
		aimed(someone, "attack", rules.ID(upTo(t, 0, 6))),
		aimed(2, oneOf(t, "attack", "burst", "auto"), 3, dm),
		aimed(3, "attack", 2, rules.With("bonus", upTo(t, 0, 1))),
		aimed(0, oneOf(t, "lead", "tactics", "confuse", "dominate"), 1),
		aimed(0, "boost", 1, rules.With("attack", 1)),
		alone(someone, "check", dm),
		alone(0, "check", rules.WithText("subject", "brawling")),
		alone(someone, oneOf(t, "reload", "heal", "heal")),
		alone(someone, "damage", rules.With("amount", upTo(t, 0, 9))),
		alone(someone, "tag", rules.WithText("text", "Pinned"), rules.With("rounds", 2), dm),
		alone(someone, "set", setting(oneOf(t, "size", "dex", "armour", "wounded", "ammo", "initiative"), rules.Number(upTo(t, 0, 9)))...),
		alone(someone, "set", setting("side", rules.Text(oneOf(t, "players", "enemies", "others")))...),
	}
}

func drawStep(t *rapid.T) step {
	n, who := upTo(t, 1, 4), rules.ID(upTo(t, 0, 6))
	plainly := func(change func(w *rules.World) error) step {
		return func(w *rules.World, _ func(rules.Request) error) error { return change(w) }
	}
	switch upTo(t, 0, 11) {
	case 3:
		gear, name := oneOf(t, "weapon", "wargear"), oneOf(t, "rifle", "fists", "grenade")
		damage := rules.Arg{Word: "damage", Value: rules.Dice(dice.Of(int(n), 6, 0))}
		return plainly(func(w *rules.World) error { return errorOf(w.Stock(gear, name, damage)) })
	case 4:
		setting := oneOf(t, book.Settings...)
		value := rules.Number(n)
		if setting.Takes == rules.Choice {
			value = rules.Text(oneOf(t, setting.Choices...))
		}
		return plainly(func(w *rules.World) error { return w.SetRule(setting.Word, value) })
	case 5:
		newcomer := oneOf(t, newcomers(n)...)
		return plainly(func(w *rules.World) error { return errorOf(w.Declare(newcomer.kind, "New", newcomer.args...)) })
	case 6:
		return plainly(oneOf(t,
			func(w *rules.World) error { return w.RollInitiative(nil, rules.NoSide) },
			func(w *rules.World) error { w.Advance(); return nil },
			func(w *rules.World) error { w.Ceasefire(); return nil }))
	case 7, 8, 9:
		how := rules.Targeting(n - 1)
		return plainly(func(w *rules.World) error { return w.AutoAttack(w.Get(who), how) })
	}
	r := oneOf(t, places(t)...)
	return func(_ *rules.World, run func(rules.Request) error) error { return run(r) }
}

type newcomer struct {
	kind string
	args []rules.Arg
}

func newcomers(n int64) []newcomer {
	return []newcomer{
		{"character", []rules.Arg{rules.WithText("weapon", "grenade"), {Word: "skill", Value: rules.Text("melee"), Count: n}}},
		{"character", []rules.Arg{{Word: "skill", Value: rules.Text("gun"), Count: n}}},
		{"squad", []rules.Arg{rules.With("level", n), rules.With("size", 3)}},
		{"goons", []rules.Arg{rules.With("size", 3*n), rules.WithText("armour", "flak")}},
		{"goons", []rules.Arg{rules.With("size", 3*n), rules.WithFlag("soldiers"), {Word: "special", Value: rules.Text("bomb"), Count: 1}}},
		{"explorer", []rules.Arg{rules.With("bs", 20*n), onSide("enemies")}},
	}
}

func drawGame(t *rapid.T) (steps []step) {
	for range 60 {
		steps = append(steps, drawStep(t))
	}
	return steps
}

// playPlainly plays each step in a new copy of the world, which has kept nothing. It returns each result and state.
func playPlainly(w *rules.World, steps []step) (states []string) {
	for _, step := range steps {
		w = copyOf(w)
		w.Listen = func(rules.Event) {}
		err := step(w, w.Do)
		states = append(states, fmt.Sprintln(err, state(w)))
	}
	return states
}

func playAlike(t *rapid.T, w *rules.World, run func(rules.Request) error, steps []step, want []string) {
	for i, step := range steps {
		err := step(w, run)
		if got := fmt.Sprintln(err, state(w)); got != want[i] {
			t.Fatalf("after step %d:\n%s\nbut the plain way gives:\n%s", i, got, want[i])
		}
	}
}

// withMemos keeps one Memo for each verb, so that one meets both the same request and others.
func withMemos(w *rules.World) func(rules.Request) error {
	memos := map[string]*rules.Memo{}
	return func(r rules.Request) error {
		if memos[r.Verb] == nil {
			memos[r.Verb] = new(rules.Memo)
		}
		return w.Perform(&r, memos[r.Verb])
	}
}

// withPrepared prepares each request only once, whatever happens afterwards.
func withPrepared(w *rules.World) func(rules.Request) error {
	kept := map[string]*rules.Prepared{}
	return func(r rules.Request) error {
		key := fmt.Sprint(r)
		if kept[key] == nil {
			p, err := w.Prepare(r)
			if err != nil {
				return w.Do(r)
			}
			kept[key] = p
		}
		return w.Run(kept[key])
	}
}

// Each of these is silent, and keeps its automatic attacks prepared, where the plain way does neither.
func TestShortcutsGiveTheSameDiceAndState(t *testing.T) {
	for name, shortcut := range map[string]func(*rules.World) func(rules.Request) error{
		"silent":   func(w *rules.World) func(rules.Request) error { return w.Do },
		"memos":    withMemos,
		"prepared": withPrepared,
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			w, steps := everyKind(rapid.Int64().Draw(t, "seed")), drawGame(t)
			want := playPlainly(w, steps)
			playAlike(t, w, shortcut(w), steps, want)
		}))
	}
}

func TestAHostThatDoesNothingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, steps := everyKind(rapid.Int64().Draw(t, "seed")), drawGame(t)
		want := playPlainly(w, steps)
		record(w, nil)
		playAlike(t, w, withMemos(w), steps, want)
	})
}

// A simulation plays run after run in one world, which keeps the sheets, weapons and attacks of the last.
func TestARewoundWorldIsAsGoodAsNew(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := everyKind(rapid.Int64().Draw(t, "seed"))
		for _, step := range drawGame(t)[:10] {
			_ = step(start, start.Do) // some are refused
		}
		w, before := copyOf(start), state(start)
		run := withMemos(w)
		first, second := drawGame(t)[:30], drawGame(t)[:30]
		for _, steps := range [][]step{first, first, second, first[:1]} {
			playAlike(t, w, run, steps, playPlainly(start, steps))
			w.Rewind(start)
			if !w.SameFight(start) || state(w) != before || state(start) != before {
				t.Fatalf("rewound to:\n%s\nfrom:\n%s", state(w), before)
			}
		}
	})
}

func TestACopyIsExactAndIndependent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := everyKind(rapid.Int64().Draw(t, "seed"))
		spare := everyKind(2) // so that the copy goes over something else
		for _, step := range drawGame(t) {
			spare.CopyFrom(w)
			before := state(w)
			if !spare.SameFight(w) || state(spare) != before {
				t.Fatalf("copied:\n%s\nas:\n%s", before, state(spare))
			}
			_ = step(w, w.Do)
			after := state(w)
			if state(spare) != before {
				t.Fatalf("playing on changed the copy")
			}
			spare.Last = w.Last
			if spare.SameFight(w) && state(spare) != after {
				t.Fatalf("SameFight misses a difference between:\n%s\nand:\n%s", state(spare), after)
			}
			_ = drawStep(t)(spare, spare.Do)
			if state(w) != after {
				t.Fatalf("playing the copy changed the original")
			}
		}
	})
}

func TestAPointerShowsWhoeverHasItsIDNow(t *testing.T) {
	w, vera, ogre := veraAndOgre()
	start := copyOf(w)
	check(w.Do(shot(vera, ogre, 10, 10)))
	for range 100 {
		squad(w, "More", 1, 1)
	}
	w.CopyFrom(start)
	if w.Get(1) != ogre || ogre.Vigour() != 30 || ogre.World() != w || start.Get(1) == ogre {
		t.Errorf("the ogre has %d HP", ogre.Vigour())
	}
}

// outcomes returns the exact chance of each result of a request.
func outcomes(start *rules.World, r rules.Request, merged bool) map[string]float64 {
	w, chances := copyOf(start), map[string]float64{}
	check(dice.Explore(new(dice.Budget(1e9)), merged, func(source dice.Source) error {
		w.Rewind(start)
		w.Dice = source
		if err := w.Do(r); err != rules.ErrPaused {
			return err
		}
		return nil
	}, func(p float64) {
		chances[fmt.Sprint(w.Last.Success, w.Last.Hits, w.Last.Damage, w.Last.Dropped)] += p
	}))
	return chances
}

func TestMergingPathsKeepsTheOdds(t *testing.T) {
	w := book.NewWorld(1)
	bob := must(w.Declare("player", "Bob"))
	gang := squad(w, "Gang", 1, 3, rules.With("hp", 3), rules.With("armour", 1))
	frail := must(w.Declare("character", "Frail", rules.WithText("upp", "213777")))
	args := []rules.Arg{rules.With("rof", 3), {Word: "damage", Value: rules.Dice(dice.Of(1, 2, 0))}, rules.With("dm", -1)}
	for _, targets := range [][]rules.ID{{gang.ID()}, {frail.ID()}, {frail.ID(), gang.ID()}} {
		r := rules.Request{Verb: "auto", Actor: bob.ID(), Targets: targets, Args: args}
		merged, plain := outcomes(w, r, true), outcomes(w, r, false)
		if len(plain) < 10 || !maps.EqualFunc(merged, plain, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
			t.Errorf("at %v, merged:\n%v\nplain:\n%v", targets, merged, plain)
		}
	}
}

func TestAPreparedAttackTakesUpAWeaponThatIsDeclaredAgain(t *testing.T) {
	w, vera, ogre := veraAndOgre()
	p := must(w.Prepare(shot(vera, ogre, 10, 10, rules.WithText("with", "pistol"))))
	must(w.Stock("weapon", "pistol", given("damage", rules.Dice(dice.Of(2, 6, 5)))))
	check(w.Run(p))
	if want := int64(10 + 5 + 2 - 3); w.Last.Damage != want {
		t.Errorf("it did %d, want %d", w.Last.Damage, want)
	}
}

// With its three grenades gone, a character falls back on fists, which here are declared again with a rate of fire.
func TestAnAutomaticTurnTakesUpNewFists(t *testing.T) {
	w := book.NewWorld(1)
	vera := must(w.Declare("character", "Vera", rules.WithText("weapon", "grenade")))
	squad(w, "Ogre", 1, 1, rules.With("hp", 1000))
	var modes []rules.Mode
	w.Listen = func(e rules.Event) {
		if attack, is := e.(rules.Attacked); is && attack.Weapon == "fists" {
			modes = append(modes, attack.Mode)
		}
	}
	for range 4 {
		check(w.AutoAttack(vera, rules.First))
	}
	must(w.Stock("weapon", "fists", given("damage", rules.Dice(dice.Of(1, 6, 0))), rules.With("rof", 2)))
	check(w.AutoAttack(vera, rules.First))
	if !slices.Equal(modes, []rules.Mode{rules.Single, rules.Burst}) {
		t.Errorf("the fists made %v", modes)
	}
}

func TestAnActionIsLimitedByItsOwnWorkAlone(t *testing.T) {
	w := book.NewWorld(1)
	gang, foe := squad(w, "Gang", 1, 3, rules.With("rof", 3)), squad(w, "Foe", 1, 9, onSide("players"))
	w.Dice.Work = 1 << 40 // as after a long game, where no Host takes it
	r := request(gang, "auto")
	r.Targets = []rules.ID{foe.ID()}
	if err := w.Do(r); err != nil {
		t.Error(err)
	}
}

func TestHooksHearOfHitsThoughNoOutcomeIsRead(t *testing.T) {
	w := book.NewWorld(1)
	gang, lost := squad(w, "Gang", 1, 1), int64(0)
	w.OutcomesUnread = true
	on(w, rules.AfterDamage, func(o *rules.Occasion) { lost += o.Lost })
	check(do(gang, "damage", rules.With("amount", 5)))
	if lost != 5-3 {
		t.Errorf("the hook heard of %d HP lost", lost)
	}
}

func TestTheLossesOfTheWithdrawnLeaveTheHeadCountAlone(t *testing.T) {
	w := book.NewWorld(1)
	gang := squad(w, "Gang", 1, 3)
	squad(w, "Rest", 1, 5)
	check(do(gang, "withdraw"))
	gang.Lose(1)
	if gang.Size() != 2 || w.Heads(rules.Enemies) != 5 {
		t.Errorf("the gang has %d, and its side %d", gang.Size(), w.Heads(rules.Enemies))
	}
}
