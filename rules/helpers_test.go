package rules_test

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"fray/rules"
	"fray/rules/dice"
	"fray/rules/roguetrader"
	"fray/rules/traveller"
)

// The arena has no game of its own, so its tests play the two that Fray ships with.
var book = must(rules.NewRulebook(traveller.System, roguetrader.System))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(err error) { must(0, err) }

func upTo(t *rapid.T, low, high int64) int64 { return rapid.Int64Range(low, high).Draw(t, "n") }

func oneOf[T any](t *rapid.T, choices ...T) T {
	return choices[rapid.IntRange(0, len(choices)-1).Draw(t, "choice")]
}

func squad(w *rules.World, name string, level, size int64, more ...rules.Arg) *rules.Combatant {
	return must(w.Declare("squad", name, append(more, rules.With("level", level), rules.With("size", size))...))
}

func given(word string, v rules.Value) rules.Arg { return rules.Arg{Word: word, Value: v} }

func onSide(name string) rules.Arg { return rules.WithText("side", name) }

func request(actor *rules.Combatant, verb string, args ...rules.Arg) rules.Request {
	return rules.Request{Verb: verb, Actor: actor.ID(), Args: args}
}

func do(actor *rules.Combatant, verb string, args ...rules.Arg) error {
	return actor.World().Do(request(actor, verb, args...))
}

func setting(word string, v rules.Value) []rules.Arg {
	return []rules.Arg{rules.WithText("property", word), {Word: "value", Value: v}}
}

func set(c *rules.Combatant, word string, v rules.Value) error {
	return do(c, "set", setting(word, v)...)
}

// shot is an attack with real dice: the sum of the attack roll, and of the damage roll.
func shot(actor, target *rules.Combatant, roll, damage int, args ...rules.Arg) rules.Request {
	r := request(actor, "attack", args...)
	r.Targets = []rules.ID{target.ID()}
	r.Real = &rules.Real{Rolls: []dice.Given{{roll}}, Damage: []dice.Given{{damage}}}
	return r
}

func copyOf(w *rules.World) *rules.World {
	fresh := new(rules.World)
	fresh.CopyFrom(w)
	return fresh
}

// state writes out all that can be seen of a world, its next dice included.
func state(w *rules.World) string {
	var text strings.Builder
	w.Describe(&text)
	for c := range w.Everyone {
		fmt.Fprintln(&text, c.Name(), c.Vitals(), c.Vigour(), c.Initiative(), c.Tags())
	}
	for side := range rules.Side(w.Sides()) {
		fmt.Fprintln(&text, w.SideName(side), w.Heads(side), w.SideInUse(side))
	}
	for _, c := range w.Order() {
		fmt.Fprint(&text, c.ID(), " ")
	}
	next := w.Dice
	fmt.Fprintln(&text, w.Round(), w.TurnOpen(), w.Contested(), w.Last, next.Pick(1<<30))
	return text.String()
}

// hooks is a Host that is one function.
type hooks func(*rules.Occasion)

func (h hooks) Hear(o *rules.Occasion)      { h(o) }
func (hooks) AppendState(key []byte) []byte { return key }

const everyPoint = rules.Points(1<<(rules.Nesting+1) - 1)

// on has a function called at one point.
func on(w *rules.World, point rules.Point, hear hooks) {
	w.Host = hear
	w.Watch(rules.Points(0).With(point))
}

func advance(w *rules.World) rules.Step {
	step, _ := w.Advance()
	return step
}
