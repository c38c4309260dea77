package statement

import (
	"cmp"

	"fray/interp/internal/compile"
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

// declarationSteps is what a new combatant or weapon costs beyond its statement.
const declarationSteps = 8

var newNames = list(argument(lang.Subject, lang.NewName, "NAME"))

// declarations returns a statement for each kind and each sort of gear.
func declarations(book *rules.Rulebook) (all []*compile.Statement) {
	for i, kind := range book.Kinds {
		all = append(all, declaration(kind))
		lastOfSystem := i+1 == len(book.Kinds) || book.Kinds[i+1].System() != kind.System()
		if system := kind.System(); lastOfSystem && system != nil && system.Gear != nil {
			all = append(all, gearDeclaration(book, system.Gear))
		}
	}
	return all
}

func declaration(kind *rules.Kind) *compile.Statement {
	parts := partsOf(kind.Options())
	for i := range parts {
		parts[i].Required = parts[i].Required && !kind.Added() // its defaults may give it
	}
	return &compile.Statement{
		Form: lang.Form{
			Word: kind.Word, Section: lang.Declarations, Namesake: kind.Namesake,
			Help: cmp.Or(kind.Help, "Declares one of the kind "+kind.Word+"."), Example: kind.Example,
			Parts: append([]lang.Part{newNames}, parts...),
		},
		Role: machine.Declares, ForEach: true, Arms: armsAmong(kind.Options()), Compile: compileDeclaration, Run: declare, RunBlock: declareBlock,
	}
}

// compileDeclaration gives a declaration a site, for its moulds.
func compileDeclaration(c *compile.Compiler, cmd *machine.Command, _ *lang.Command) {
	cmd.Site = c.Sites
	c.Sites++
}

func declare(m *machine.Machine, c machine.Call) {
	sym := m.NewName(c.Arg(0))
	if side, given := c.Find(lang.Key(rules.SideStat.Word)); given {
		checkSide(m, side)
	}
	who, err := newcomer(m, c)
	m.Obey(c, err)
	m.Bind(sym, who)
	m.Seated = m.Seated || who.Kind().Seats
	m.Charge(declarationSteps)
}

func newcomer(m *machine.Machine, c machine.Call) (*rules.Combatant, error) {
	mould := m.MouldFor(c)
	if mould != nil && mould.Holds(&m.World) {
		return m.World.Cast(mould)
	}
	var few [16]rules.Arg
	return m.World.DeclareInto(mould, c.Form.Word, c.Arg(0).Text(), appendArgs(few[:0], c, 1)...)
}

// checkSide refuses a side that could not be a name, or is a slip for another.
func checkSide(m *machine.Machine, side machine.Arg) {
	m.Must(&side.At, rules.CheckName("", side.Text()))
	m.FindSide(side.Text(), side.Bracketed, &side.At)
}

func gearDeclaration(book *rules.Rulebook, gear *rules.Gear) *compile.Statement {
	return &compile.Statement{
		Form: lang.Form{
			Word: gear.Word, Section: lang.Declarations, Help: gear.Help, Example: gear.Example,
			Parts: append([]lang.Part{newNames}, partsOf(book.GearOptions(gear))...),
		},
		Role: machine.Stocks, ForEach: true, Arms: []lang.Key{lang.Key(rules.Like.Word)}, Compile: compileDeclaration, Run: stock,
	}
}

func stock(m *machine.Machine, c machine.Call) {
	if mould := m.MouldFor(c); mould != nil && mould.Holds(&m.World) {
		m.World.Restock(mould)
	} else {
		var few [16]rules.Arg
		_, err := m.World.StockInto(mould, c.Form.Word, c.Arg(0).Text(), appendArgs(few[:0], c, 1)...)
		m.Obey(c, err)
	}
	m.Charge(4 * declarationSteps)
}
