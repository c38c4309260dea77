package compile

import (
	"fmt"
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

func (c *Compiler) checkKindWord(word string) error {
	base := c.Language.Base
	if base.Book.Kind(word) == nil && (base.Vocabulary.Keyword(word) != nil || base.Vocabulary.Verb(word) != nil) {
		return fmt.Errorf("%s is one of Fray's own statements; give the kind another name", word)
	}
	return nil
}

// kindOutline is a kind whose code is still to be compiled.
type kindOutline struct {
	*rules.AddedKind
	parts    []func() // each compiles one
	rules    []*machine.Rule
	defaults machine.Defaults
}

func membersOf(s *lang.KindDecl) []lang.Stmt {
	if s.Body == nil {
		return nil
	}
	return s.Body.Stmts
}

func (c *Compiler) outlineKind(s *lang.KindDecl) (*rules.AddedKind, func()) {
	k := &kindOutline{AddedKind: &rules.AddedKind{Word: s.Name.Key, Help: s.Help, Text: c.Source.Slice(s.Span)}}
	if s.Like != nil {
		k.Like = s.Like.Key
	}
	k.Defaults = func(w *rules.World, given []rules.Arg) []rules.Arg { return k.defaults.Fill(machine.HostOf(w), given) }
	for _, member := range membersOf(s) {
		k.parts = append(k.parts, c.outlineMember(k, member))
	}
	c.pending, c.kinds[k.AddedKind] = nil, k
	return k.AddedKind, func() {
		if s.Options != nil {
			c.kindDefaults(k, s.Options)
		}
		outer := c.Where
		c.Context = lang.Context{InKind: true, Nested: true}
		for i, member := range membersOf(s) {
			c.Errors = append(c.Errors, lang.Check(c.Source, member, c.Context)...)
			k.parts[i]()
		}
		c.Where = outer
	}
}

func (c *Compiler) outlineMember(k *kindOutline, member lang.Stmt) (compile func()) {
	switch s := member.(type) {
	case *lang.StatDecl:
		stat, compile := c.outlineStat(s)
		k.Own(stat)
		c.pending = k.Stats
		return compile
	case *lang.VerbDecl:
		verb, compile := c.outlineVerb(s)
		if err := c.checkVerbWord(verb.Word); err != nil {
			return func() { c.Report(c.Place(s.Name), "%v", err) }
		}
		k.Teach(verb)
		return compile
	case *lang.RuleDecl:
		return func() { k.rules = append(k.rules, c.rule(s, k.Word)) }
	case *lang.Member:
		return c.outlineBlock(k, s)
	}
	return func() { c.excuseWords(member) }
}

func (c *Compiler) outlineBlock(k *kindOutline, s *lang.Member) (compile func()) {
	block := new(machine.Routine)
	setting := Setting{Context: lang.Context{InRule: true}, Parties: 2, OwnFigures: true, Midway: true, Untested: true}
	switch s.Word {
	case lang.SideMember:
		return func() { c.kindSide(k, s.Value) }
	case lang.InitiativeMember:
		return c.outlineInitiative(k, s.Value)
	case lang.TurnMember:
		k.Turn = func(me, foe *rules.Combatant) { machine.HostOf(me.World()).TakeTurn(block, me, foe) }
		setting.Midway, setting.Untested = false, false
	case lang.DamageMember:
		damage := &machine.DamageBlock{ReadsHit: s.Body == nil || lang.Find(s.Body, readsHit) != nil}
		block, k.Damage = &damage.Routine, damage
		k.Plain = !damage.ReadsHit && onlyAssigns(s.Body)
		k.Wounds, k.Changes = assignedIn(s.Body), changedIn(s.Body)
	case lang.HealMember:
		k.Heal = func(me *rules.Combatant, points int64) { machine.HostOf(me.World()).TakeHealing(block, me, points) }
	}
	return func() {
		setting.This = ThisOfMember(c.Book, s.Word)
		*block = *c.Routine(s, setting, nil, s.Body, meAndFoe...)
	}
}

// readsHit reports whether a node of a damage block wants more of its hit than what gets through.
func readsHit(node lang.Node) bool {
	switch n := node.(type) {
	case *lang.Unbound:
		return true // its words have not been read yet
	case *lang.Var:
		return n.Key == "foe"
	case *lang.Property:
		owner, isName := n.X.(*lang.Name)
		return isName && spell.Same(owner.Text, "this") && n.Name.Key != "through"
	}
	return false
}

// assignedIn returns the stats of $me that a block itself assigns.
func assignedIn(block *lang.Block) (words []string) {
	lang.Inspect(block, func(node lang.Node) bool {
		if s, ok := node.(*lang.Assign); ok && s.Property != nil {
			if owner, ok := s.Property.X.(*lang.Var); ok && owner.Key == "me" {
				words = append(words, spell.Standard(s.Property.Name.Key))
			}
		}
		return true
	})
	return words
}

// changedIn returns the properties that a block assigns, whoever's they are.
func changedIn(block *lang.Block) rules.Mentions {
	changes := rules.Mentions{Whole: block != nil && !CallsFunction(block)}
	lang.Inspect(block, func(node lang.Node) bool {
		if s, ok := node.(*lang.Assign); ok && s.Property != nil {
			changes.Words = append(changes.Words, spell.Standard(s.Property.Name.Key))
		}
		return true
	})
	return changes
}

func (c *Compiler) outlineInitiative(k *kindOutline, x lang.Expr) (compile func()) {
	var quiet, watched machine.Formula
	k.Initiative = func(who *rules.Combatant) (result int64, working string) {
		switch m := machine.HostOf(who.World()); {
		case m.Staging:
		case m.Narrating():
			rolling := m.Watched(func() { result = m.WorkFor(&watched, who).Int() })
			working = rolling.Show(x)
		default:
			result = m.WorkFor(&quiet, who).Int()
		}
		return result, working
	}
	value := func(x lang.Expr) Expr { return c.figure(x, "initiative") }
	return func() {
		quiet, _ = c.formula(x, ofItsOwn, value)
		watched, _ = c.formula(x, ofItsOwn, func(x lang.Expr) Expr {
			c.Watching = WatchingAll
			return c.Again(func() Expr { return value(x) })
		})
		watched.Cost = quiet.Cost
	}
}

func (c *Compiler) kindSide(k *kindOutline, x lang.Expr) {
	side := machine.Default{Word: rules.SideStat.Word}
	side.Formula, _ = c.formula(x, ofCombatant, func(x lang.Expr) Expr { return c.name(x, side.Word) })
	if name, literal := LiteralName(x); literal {
		side.Const = rules.Text(name)
		c.checkSide(x)
	}
	k.defaults = append(k.defaults, side)
}

// checkSide catches a kind's side that is a slip for players or enemies.
func (c *Compiler) checkSide(x lang.Expr) {
	outer := c.Where
	c.Maybe = true
	c.side(x)
	c.Where = outer
}

// kindDefaults compiles the options after `like`.
func (c *Compiler) kindDefaults(k *kindOutline, written *lang.Unbound) {
	node, fault := c.Language.Vocabulary.Bind(c.Source, written)
	if fault != nil {
		c.Errors = append(c.Errors, fault)
		return
	}
	c.Errors = append(c.Errors, lang.Check(c.Source, node, c.Context)...)
	for i := range node.Args {
		arg, o := &node.Args[i], new(machine.Operand)
		d := machine.Default{Word: string(arg.Key), Repeats: arg.Part.Repeats, IsCount: arg.Key == machine.CountKey}
		d.Formula, _ = c.formula(&lang.Int{Span: arg.Span}, ofCombatant, func(lang.Expr) Expr {
			c.frame = newFrame(c.frame.Routine) // there is no $me yet
			c.operand(o, arg, &Statement{})
			return Expr{Eval: o.Eval}
		})
		d.Const, d.Staged = o.Const, standIn(slotTypes[slotTypeOf(o)])
		k.defaults = append(k.defaults, d)
	}
}

var slotTypes = map[lang.SlotType]rules.Type{lang.Amount: rules.NumberType, lang.DamageDice: rules.DiceType, lang.Term: rules.TextType}

func slotTypeOf(o *machine.Operand) lang.SlotType {
	if o.Slot == nil {
		return lang.Anything
	}
	return o.Slot.Type
}

func (c *Compiler) kindDecl(s *lang.KindDecl) step {
	if s.Like != nil && c.Book.Kind(s.Like.Key) == nil {
		c.kindsOf([]*lang.Var{s.Like}, false)
		c.excuseDeclared(s)
		return nil
	}
	o := c.reach(s, s.Name)
	if o == nil {
		return nil
	}
	k := c.kinds[o.Addition.(*rules.AddedKind)]
	add := adding(o, c.declaration("kind", s, s.Name, nil, s.Help))
	return func(m *machine.Machine) machine.Flow {
		if m.World.Rulebook().Has(k.AddedKind) {
			return machine.Onward
		}
		add(m)
		if slices.ContainsFunc(m.Rules.All(), func(r machine.Enacted) bool { return r.Owner == k.Word }) {
			m.Repeal(k.Word)
		}
		for _, r := range k.rules {
			m.Enact(r)
		}
		return machine.Onward
	}
}
