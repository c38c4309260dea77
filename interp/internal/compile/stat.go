package compile

import (
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
	"fray/rules/dice"
)

func (c *Compiler) outlineStat(s *lang.StatDecl) (*rules.AddedStat, func()) {
	stat := &rules.AddedStat{Word: c.Language.Vocabulary.Spelling(s.Name.Key), Help: s.Help, Derived: s.Derived}
	for _, word := range lang.Keys(s.For) {
		if c.Book.Gear(word) != nil {
			word = rules.ForWeapons
		}
		stat.Kinds = append(stat.Kinds, word)
	}
	stat.Holds, stat.Constant = c.foresee(s.Value)
	forWeapons := slices.Contains(stat.Kinds, rules.ForWeapons)
	readOnly := s.Derived || forWeapons
	if s.Derived {
		stat.SameAs, stat.Reads = c.ownProperty(s.Value), readIn(s.Value)
	}
	formula, staged := new(machine.Formula), standIn(stat.Holds)
	stat.Work = func(w *rules.World, of rules.Value) rules.Value {
		switch m := machine.HostOf(w); {
		case stat.Constant.Type() != rules.NoType:
			return stat.Constant
		case m.Staging:
			return staged
		default:
			return m.Work(formula, of)
		}
	}
	if stat.Constant.Type() == rules.NoType {
		stat.WorkFor = func(who *rules.Combatant) rules.Value {
			if m := machine.HostOf(who.World()); !m.Staging {
				return m.WorkFor(formula, who)
			}
			return staged
		}
	}
	return stat, func() {
		c.kindsOf(s.For, true)
		setting := Setting{OwnFigures: s.Derived, AsRead: readOnly}
		if !forWeapons {
			setting.Parties = 1
		}
		*formula, _ = c.formula(s.Value, setting, func(x lang.Expr) Expr {
			c.checkStat(s, stat, readOnly)
			return c.statValue(x, stat)
		})
		if readOnly {
			formula.Stat, formula.Test = stat.Word, machine.DerivedStat
		}
		if isOwnHealth(stat) {
			formula.Test = machine.OwnHealth
		}
	}
}

// ownProperty returns the word of an expression that is just a property of $me, or "".
func (c *Compiler) ownProperty(x lang.Expr) string {
	property, ok := x.(*lang.Property)
	if !ok || !isMe(property.X) {
		return ""
	}
	if word := c.Language.Vocabulary.Spelling(property.Name.Key); word != sizeWord {
		return word
	}
	return rules.StoredSizeWord
}

// readIn returns the properties that an expression reads.
func readIn(x lang.Expr) rules.Mentions {
	reads := rules.Mentions{Whole: !CallsFunction(x)}
	lang.Inspect(x, func(node lang.Node) bool {
		switch n := node.(type) {
		case *lang.Property:
			reads.Words = append(reads.Words, spell.Standard(n.Name.Key))
		case *lang.Call:
			reads.Whole = reads.Whole && n.Name.Key != "has" // a tag is no property
		}
		return true
	})
	return reads
}

func isMe(x lang.Expr) bool {
	v, ok := x.(*lang.Var)
	return ok && v.Key == "me"
}

// standIn returns a value of some type, for where none may be worked out.
func standIn(t rules.Type) rules.Value {
	switch t {
	case rules.NumberType:
		return rules.Number(1)
	case rules.DiceType:
		return rules.Dice(dice.Of(1, 6, 0))
	}
	return rules.Zero(t)
}

func (c *Compiler) statValue(x lang.Expr, stat *rules.AddedStat) Expr {
	switch {
	case stat.Word == "vigour":
		return c.Typed(x, rules.NumberType, stat.Word)
	case stat.Holds == rules.NoType:
		return c.Expr(x)
	}
	return c.Typed(x, stat.Holds, stat.Word)
}

func (c *Compiler) checkStat(s *lang.StatDecl, stat *rules.AddedStat, readOnly bool) {
	if roll := lang.FindRolled(s.Value, lang.Draws); roll != nil && readOnly && !s.Derived {
		c.Report(c.Place(roll), "a weapon's stat may not roll its default; write dice(...) to keep the dice")
	}
	if !isOwnHealth(stat) {
		return
	}
	if other := lang.Find(s.Value, c.isOthers); other != nil {
		c.Report(c.Place(other), machine.NotOwnFigure, stat.Word)
	}
}

func isOwnHealth(stat *rules.AddedStat) bool {
	return stat.Derived && (stat.Word == "vigour" || stat.Word == "health") && !slices.Contains(stat.Kinds, rules.ForWeapons)
}

// isOthers reports whether a node plainly reads something that is not a figure of $me.
func (c *Compiler) isOthers(node lang.Node) bool {
	switch n := node.(type) {
	case *lang.Name:
		return c.slipOf(n) == nil
	case *lang.Var:
		return n.Key != "me"
	}
	return c.readsTheGame(node)
}

// readsTheGame reports whether a node itself reads something that is neither a variable nor the figure of one combatant.
func (c *Compiler) readsTheGame(node lang.Node) bool {
	switch n := node.(type) {
	case *lang.State:
		return true
	case *lang.Property:
		_, ofLast := n.X.(*lang.State)
		return ofLast || n.Name.Key == "foes" || n.Name.Key == "allies"
	case *lang.Call:
		_, isBuiltIn := c.builtIn(n.Name)
		return isBuiltIn && slices.Contains([]string{"everyone", "exists", "standing"}, n.Name.Key)
	}
	return false
}

// keptFromHealth has an expression refuse to read the game for a vigour or health, if it stands where one of those can reach it.
func (c *Compiler) keptFromHealth(x lang.Expr, e Expr) Expr {
	if !c.InFunction && !c.AsRead || !c.readsTheGame(x) {
		return e
	}
	at := c.Place(x)
	return Expr{Type: e.Type, Eval: func(m *machine.Machine) rules.Value {
		m.MayRead(nil, at)
		return e.Eval(m)
	}}
}

func (c *Compiler) statDecl(s *lang.StatDecl) step {
	return adding(c.reach(s, s.Name), c.declaration("stat", s, s.Name, s.For, s.Help))
}
