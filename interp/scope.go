package interp

import (
	"iter"
	"slices"

	"fray/lang"
)

// frame is the local variables of a routine being compiled.
type frame struct {
	*routine
	scopes []map[string]int
	outer  *frame // what a plan or trigger may copy from
}

func (f *frame) declare(key string) int {
	f.scopes[len(f.scopes)-1][key] = f.frame
	f.frame++
	return f.frame - 1
}

func (f *frame) find(key string) (slot int, found bool) {
	for _, scope := range slices.Backward(f.scopes) {
		if slot, found = scope[key]; found {
			return slot, true
		}
	}
	if f.outer != nil {
		if slot, found = f.outer.find(key); found {
			f.scopes[0][key], f.captures = f.frame, append(f.captures, capture{slot, f.frame})
			f.frame++
			return f.frame - 1, true
		}
	}
	return 0, false
}

// variable is a resolved $name: a slot in the frame, or else a global.
type variable struct {
	slot   int
	global symbol
}

func (c *compiler) variable(v *lang.Var, assigning bool) variable {
	if slot, found := c.frame.find(v.Key); found {
		return variable{slot, noSymbol}
	}
	sym, at := c.variables.internKey(v.Key, v.Name), c.place(v)
	check := func() {
		switch {
		case c.declared[sym] || c.before.globals.get(sym).kind != unknown || c.excuses(v.Key):
		case v.Key == "me" || v.Key == "foe":
			c.report(at, "$%s is known only inside a plan", v.Name)
		case assigning:
			c.report(at, "unknown variable $%s; declare it with `let $%[1]s = ...`%s", v.Name, lang.DidYouMean("$"+v.Name, c.variableNames()))
		default:
			c.report(at, "unknown variable $%s%s", v.Name, lang.DidYouMean("$"+v.Name, c.variableNames()))
		}
	}
	if mayRunLater := c.deferred || c.maybe && len(c.opening) > 1; !mayRunLater {
		check()
	} else if !c.trial && !c.lenient {
		frame := &frame{scopes: slices.Clone(c.frame.scopes)}
		c.later = append(c.later, func() { c.frame = frame; check() })
	}
	return variable{global: sym}
}

// variableNames yields the variables in scope, with their dollars.
func (c *compiler) variableNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for sym, name := range c.variables.names {
			if (c.declared[symbol(sym)] || c.before.globals.get(symbol(sym)).kind != unknown) && !yield("$"+name) {
				return
			}
		}
		for _, scope := range c.frame.scopes {
			for name := range scope {
				if !yield("$" + name) {
					return
				}
			}
		}
	}
}
