package export

import (
	"fmt"
	"slices"

	"fray/lang/spell"
	"fray/rules"
)

// restate returns the arguments that declare a combatant in spite of its kind's defaults, and
// what must then be `set`. A default that repeats is left to the kind, and any other is overridden.
func (d *draft) restate(c *rules.Combatant) (args []rules.Arg, changes []string) {
	w, kind := &d.m.World, c.Kind()
	args = c.Declaration()
	if !kind.Added() {
		return args, nil
	}
	dice := w.Dice.Fork(0)
	var defaults []rules.Arg
	// If they can no longer be worked out, each that repeats is given again, and the comparison tells of it.
	d.m.Attempt(func() { defaults = w.KindDefaults(kind) })
	rolled := w.Dice.Fork(0) != dice
	for _, usual := range defaults {
		o := kind.Option(usual.Word)
		var change string
		if o.Repeats {
			args, change = withoutDefault(args, o, usual, rolled)
		} else {
			args, change = overriding(args, o, c, usual)
		}
		if change != "" {
			changes = append(changes, change)
		}
	}
	return args, changes
}

// withoutDefault takes from a declaration an option that its kind adds. If the combatant has lost it, or has another count, that is set.
func withoutDefault(args []rules.Arg, o *rules.Option, usual rules.Arg, rolled bool) (rest []rules.Arg, change string) {
	at := slices.IndexFunc(args, func(arg rules.Arg) bool {
		return arg.Word == usual.Word && spell.Same(arg.Value.Text(), usual.Value.Text())
	})
	if at < 0 {
		return args, fmt.Sprintf("%s %s false", o.Word, term(usual.Value))
	}
	if own := args[at]; o.Count != nil && (rolled || own.Count != usual.Count) {
		change = option(o, own.Value, own.Count)
	}
	return slices.Delete(args, at, at+1), change
}

// overriding adds an option that a declaration leaves out, where the kind's default would serve instead.
func overriding(args []rules.Arg, o *rules.Option, c *rules.Combatant, usual rules.Arg) (all []rules.Arg, change string) {
	value := c.Option(o.Word)
	switch {
	case value.Type() == rules.NoType || slices.ContainsFunc(args, func(arg rules.Arg) bool { return arg.Word == o.Word }):
		return args, ""
	case o.Takes != rules.Flag || isAdded(c.Kind(), o.Word):
		return append(args, rules.Arg{Word: o.Word, Value: value}), ""
	case usual.Value.Holds() && !value.Holds():
		return args, o.Word + " false"
	}
	return args, ""
}
