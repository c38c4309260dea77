package statement

import (
	"fray/interp/event"
	"fray/interp/internal/compile"
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
	"fray/rules/dice"
)

const (
	labelKey  lang.Key = "as"
	rollerKey lang.Key = "by"
)

var rollStatement = &compile.Statement{
	Form: lang.Form{
		Word: "roll", Section: lang.Hand,
		Parts: []lang.Part{
			argument(lang.Value, lang.Anything, "EXPRESSION"),
			free(option(labelKey, lang.Term, "LABEL", "names the roll in the transcript")),
			free(option(rollerKey, lang.Who, "WHO", "who rolls; the prompt asks for the dice if a person plays them")),
			partOf(rules.Rolls),
		},
		Help:    "Rolls dice and sets last.total; a comparison sets last.success too. At the prompt a bare expression will do.",
		Example: "roll 4d6kh3+1",
	},
	Midway: true, Compile: compileRoll,
}

// roll is one `roll` command.
type roll struct {
	x              lang.Expr
	quiet, watched compile.Expr // watched notes its working, and takes the statement's own dice
	draws          bool         // it has dice or `pick` in it
	compares       bool         // the whole of it is a comparison
	groups         bool         // it is a comparison of dice that can be tried again and again
	label, roller  int          // the indexes of those operands, or 0

	hasGiven bool
	givenAt  lang.Place
	terms    []dice.Term // of its dice
	sure     bool        // each of those is always rolled as it stands
	open     bool        // some value in it may be kept dice
}

func compileRoll(c *compile.Compiler, cmd *machine.Command, node *lang.Command) {
	x := node.Args[0].Value
	r := &roll{x: x, draws: lang.Find(x, lang.Draws) != nil, givenAt: cmd.Place}
	if chain, ok := x.(*lang.Chain); ok {
		r.compares = chain.Links[0].Op.Compares()
	}
	r.groups = r.compares && r.draws && !compile.CallsFunction(x)
	outer := c.Where
	c.InRoll, c.Judging = true, x
	value := func() compile.Expr { return c.Rolled(c.Expr(x), x) }
	r.quiet = value()
	c.Watching = compile.WatchingAll
	r.watched = c.Again(value)
	c.Where = outer
	for i, o := range cmd.Operands {
		switch {
		case o.Key == labelKey:
			r.label = i
		case o.Key == rollerKey:
			r.roller = i
		case machine.IsReal(o.Key) && !r.hasGiven:
			r.hasGiven, r.givenAt.Span = true, o.At.Span
			r.findTerms()
		case machine.IsReal(o.Key):
			r.givenAt.End = o.At.End
		}
	}
	cmd.Run, cmd.Check = r.run, r.check
	if r.groups && !r.hasGiven && r.roller == 0 && len(cmd.Varying) == 0 {
		c.Judge(cmd, r.quiet)
	}
}

func (r *roll) findTerms() {
	r.sure = true
	lang.Inspect(r.x, func(node lang.Node) bool {
		switch n := node.(type) {
		case *lang.Dice:
			r.terms = append(r.terms, *n.Term)
			r.sure = r.sure && n.CountFrom == nil && n.Holes == nil
		case *lang.Chain:
			r.sure = r.sure && n.Links[0].Op > lang.And
		case *lang.IfElse:
			r.sure = false
		case *lang.Call, *lang.Var, *lang.Property, *lang.Item:
			r.open = true
		}
		return true
	})
}

func (r *roll) refuseSpare(m *machine.Machine, rolls int) {
	if rolls > len(r.terms) {
		m.Fail(&r.givenAt, "too many rolls: this has %s, and %d were given (commas go between rolls, spaces between faces)",
			spell.Plural(int64(len(r.terms)), "dice term"), rolls)
	}
}

func (r *roll) check(m *machine.Machine, c machine.Call) {
	if machine.IsName(r.quiet.Type) && !r.draws && !compile.CallsFunction(r.x) {
		refuseText(m, c)
	}
	if r.roller > 0 {
		m.KnownOrBlank(c.Arg(r.roller))
	}
	r.checkLabel(m, c)
	if !r.hasGiven || r.open {
		return
	}
	rolls := realDice(c).Rolls
	r.refuseSpare(m, len(rolls))
	for i, given := range rolls {
		if r.sure {
			m.Must(&r.givenAt, given.Check(r.terms[i]))
		}
	}
}

func (r *roll) checkLabel(m *machine.Machine, c machine.Call) {
	if r.label == 0 {
		return
	}
	if label := c.Arg(r.label); len(label.Text()) > rules.MaxName {
		m.Must(&label.At, rules.CheckName("", label.Text()))
	}
}

func refuseText(m *machine.Machine, c machine.Call) {
	m.Fail(&c.Operands[0].At,
		"this is text or a name, so nothing would be rolled: write dice without quotes, as in 1d10+3, or print text with `say`")
}

func (r *roll) run(m *machine.Machine, c machine.Call) {
	r.checkLabel(m, c)
	outerRoller := m.By
	var before dice.Source
	if !r.draws {
		before = m.World.Dice
	}
	m.First = machine.FirstTerm{}
	if r.roller > 0 {
		m.By = m.KnownOrBlank(c.Arg(r.roller))
	}
	var v rules.Value
	var rolling *machine.Rolling
	if r.hasGiven || m.Narrating() {
		v, rolling = r.watch(m, c)
	} else {
		if m.Foreseeing && r.groups {
			m.GroupFaces(r.quiet.Eval)
		}
		v = r.quiet.Eval(m)
	}
	if v.Type() == rules.BlankType {
		m.Written(v, &c.Operands[0].At) // which refuses it
	}
	if t := v.Type(); t != rules.NumberType && t != rules.TruthType && !r.draws && !hasDrawn(m, &before) {
		refuseText(m, c)
	}
	rolled := rules.Rolled{Natural: m.First.Natural, Faces: m.First.Faces}
	judged := r.compares && m.Judged.Type() == rules.NumberType
	switch {
	case judged:
		rolled.Total, rolled.Success = m.Judged.Int(), v.Holds()
	case v.Type() == rules.NumberType:
		rolled.Total = v.Int()
	case v.Type() == rules.TruthType:
		rolled.Success = v.Holds()
	}
	m.World.Record(rolled)
	if r.roller > 0 {
		m.World.Last.SetBy(m.By)
	}
	m.By = outerRoller
	if m.Narrating() {
		r.report(m, c, rolling, v, judged)
	}
}

// hasDrawn reports whether the dice have moved on. Under exact odds, or with real dice, they may not, so there it cannot tell.
func hasDrawn(m *machine.Machine, before *dice.Source) bool {
	return before.Walking() || m.HasRealDice() || m.World.Dice.Fork(0) != before.Fork(0)
}

func (r *roll) watch(m *machine.Machine, c machine.Call) (rules.Value, *machine.Rolling) {
	rolling, outer := &machine.Rolling{At: &r.givenAt}, m.Rolling
	if r.hasGiven {
		rolling.Given = realDice(c).Rolls
	}
	if r.label > 0 {
		rolling.Label = c.Arg(r.label).Text()
	}
	if m.Narrating() {
		rolling.Notes = map[lang.Expr]string{}
	}
	given := len(rolling.Given)
	m.Rolling = rolling
	v := r.watched.Eval(m)
	m.Rolling = outer
	if !rolling.Kept {
		r.refuseSpare(m, given)
	}
	return v, rolling
}

func (r *roll) report(m *machine.Machine, c machine.Call, rolling *machine.Rolling, v rules.Value, judged bool) {
	last, shown := &m.World.Last, r.x
	e := event.Rolled{Rolls: rolling.Rolls, Total: last.Total, Label: rolling.Label, Detail: m.InRule}
	e.By = machine.ValueOf(m.World.Get(last.By())).Text()
	switch v.Type() {
	case rules.TruthType:
		e.Success = new(v.Holds())
	case rules.NumberType:
	default:
		e.Choice = m.Written(v, &c.Operands[0].At)
	}
	show := rolling.Show
	if m.InRule {
		show = rolling.Spoken
	}
	if judged {
		chain := r.x.(*lang.Chain)
		shown = chain.First
		e.Against = chain.Links[0].Op.String() + " " + show(chain.Links[0].X)
	}
	e.Working = show(shown)
	m.SpendBytes(8*len(e.Working), &c.Operands[0].At)
	m.Emit(e)
	m.NoteSpare(len(rolling.Given))
}
