package compile

import (
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// frame is the local variables of a routine being compiled.
type frame struct {
	*machine.Routine
	scopes []map[string]int
	outer  *frame // what a plan or trigger may copy from

	held       []bool // for each party: it is never assigned, so it is read from the machine's frame
	isCaptured bool   // a plan, trigger or rule within takes a copy of some variable
}

func newFrame(r *machine.Routine) *frame { return &frame{Routine: r, scopes: []map[string]int{{}}} }

// open starts a scope with some variables in it.
func (f *frame) open(vars []*lang.Var) {
	f.scopes = append(f.scopes, map[string]int{})
	for _, v := range vars {
		f.declare(v.Key)
	}
}

func (f *frame) close() { f.scopes = f.scopes[:len(f.scopes)-1] }

func (f *frame) newSlot() int {
	f.Locals++
	return f.Locals - 1
}

func (f *frame) declare(key string) (slot int) {
	slot = f.newSlot()
	f.scopes[len(f.scopes)-1][key] = slot
	return slot
}

// find returns a variable's slot. One of an outer frame gets a copy in this one.
func (f *frame) find(key string) (slot int, found bool) {
	for _, scope := range slices.Backward(f.scopes) {
		if slot, found = scope[key]; found {
			return slot, true
		}
	}
	if f.outer == nil {
		return 0, false
	}
	outer, found := f.outer.find(key)
	if !found {
		return 0, false
	}
	f.outer.isCaptured = true
	slot = f.newSlot()
	f.scopes[0][key] = slot
	f.Captures = append(f.Captures, machine.Capture{Outer: outer, Inner: slot, Name: key})
	return slot, true
}

// sees reports whether find would find a variable, and copies none.
func (f *frame) sees(key string) bool {
	has := func(scope map[string]int) bool { _, found := scope[key]; return found }
	return f != nil && (slices.ContainsFunc(f.scopes, has) || f.outer.sees(key))
}

// holds reports whether a slot is that of a party who is read from the machine's frame.
func (f *frame) holds(slot int) bool { return slot < len(f.held) && f.held[slot] }

// hasLocals reports whether the code so far may need any variable on the machine's stack.
func (f *frame) hasLocals() bool {
	return f.Locals > len(f.held) || slices.Contains(f.held, false) || f.isCaptured
}

// end leaves a routine with no locals at all if it needs none, as most rules and verbs do.
func (f *frame) end() {
	if !f.hasLocals() {
		f.Locals = 0
	}
}

// isAssignedIn reports whether a block may give a variable another value.
func isAssignedIn(block *lang.Block, v *lang.Var) bool {
	return block != nil && nil != lang.Find(block, func(node lang.Node) bool {
		s, ok := node.(*lang.Assign)
		return ok && s.Var != nil && s.Var.Key == v.Key
	})
}

// variable is a resolved $name: a slot in the frame, or else a global.
type variable struct {
	slot   int
	global machine.Symbol
}

func (c *Compiler) variable(v *lang.Var, assigning bool) variable {
	if slot, found := c.frame.find(v.Key); found {
		return variable{slot, machine.NoSymbol}
	}
	sym := c.Variables.InternKey(v.Key, v.Name)
	mayRunLater := c.Deferred || c.Maybe && len(c.opening) > 1
	setting := c.Setting
	switch {
	case c.isGlobal(sym):
	case !mayRunLater:
		c.checkGlobal(v, c.Place(v), assigning, c.frame.scopes, setting)
	case !c.Trial && !c.Lenient:
		at, scopes := c.Place(v), slices.Clone(c.frame.scopes)
		c.later = append(c.later, func() { c.checkGlobal(v, at, assigning, scopes, setting) })
	}
	return variable{global: sym}
}

// partyOf returns which party an expression is, if it is one whom the machine's frame holds.
func (c *Compiler) partyOf(x lang.Expr) (party machine.Party, isParty bool) {
	v, isVariable := x.(*lang.Var)
	if !isVariable {
		return 0, false
	}
	slot, found := c.frame.find(v.Key)
	return machine.Party(slot), found && c.frame.holds(slot)
}

func (c *Compiler) isGlobal(sym machine.Symbol) bool {
	return c.declared[sym] || c.Before.Globals.Get(sym).Type() != rules.NoType
}

func (c *Compiler) checkGlobal(v *lang.Var, at *lang.Place, assigning bool, scopes []map[string]int, setting Setting) {
	if c.isGlobal(c.Variables.InternKey(v.Key, v.Name)) || c.resolver.Excuses(v.Key) {
		return
	}
	names := c.VariableNames()
	for _, scope := range scopes {
		for name := range scope {
			names = append(names, "$"+name)
		}
	}
	switch hint := spell.DidYouMean("$"+v.Name, slices.Values(names)); {
	case v.Key == "foe" && setting.InVerb:
		c.Report(at, "a verb has $foe only if that is what it calls its target, as in `verb suppress $foe { ... }`")
	case takesNoDollar(v.Key, setting) && (!assigning || v.Key == "this"):
		c.Report(at, noDollar, v.Name, v.Key)
	case hint == "" && c.figureCalled(v.Key, setting) != "":
		c.Report(at, "unknown variable $%s; did you mean %s?", v.Name, c.figureCalled(v.Key, setting))
	case v.Key == "me" || v.Key == "foe":
		c.Report(at, "$%s is known only inside a plan, a rule, a verb or a kind", v.Name)
	case assigning:
		c.Report(at, "unknown variable $%s; declare it with `let $%[1]s = ...`%s", v.Name, hint)
	default:
		c.Report(at, "unknown variable $%s%s", v.Name, hint)
	}
}

// VariableNames returns the global variables, with their dollars.
func (c *Compiler) VariableNames() (names []string) {
	for sym, name := range c.Variables.Names {
		if c.isGlobal(machine.Symbol(sym)) {
			names = append(names, "$"+name)
		}
	}
	return names
}
