package statement

import (
	"fmt"
	"slices"
	"strings"

	"fray/interp/event"
	"fray/interp/internal/compile"
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

// grammatical returns a statement that the grammar reads and the compiler gives its meaning. Its form is for help.
func grammatical(word string, section lang.Section, help, example string, aliases ...string) *compile.Statement {
	return &compile.Statement{Form: lang.Form{
		Word: word, Aliases: aliases, Section: section, Syntax: lang.Syntax(word), Help: help, Example: example,
	}}
}

var scriptStatements = []*compile.Statement{
	grammatical("let", lang.Scripts, "Declares a variable, local to its block. Change it later with `$name = EXPRESSION`.",
		"let $n = 2\n$n = $n + 1\nsay $n"),
	grammatical("param", lang.Scripts, "Declares a variable that --set and --sweep can set from the command line.",
		"param $size = 4\nsquad Gang level 1 size $size"),
	grammatical("if", lang.Scripts, "Runs the first block whose condition holds.",
		`if 2d6 >= 8 { say "It opens" } else { say "It holds" }`, "else"),
	grammatical("while", lang.Scripts, "Runs the block as long as the condition holds.",
		"squad Gang level 1 size 1\nwhile Gang.standing { Vera attack Gang }"),
	grammatical("repeat", lang.Scripts, "Runs the block N times.", "repeat 3 { roll d66 }"),
	grammatical("for", lang.Scripts, "Runs the block for each number of a range, each item of a list, or each of a side who is not gone.",
		`for $i in 1..3 { squad "Wave {$i}" level 1 size $i }`),
	grammatical("break", lang.Scripts, "Leaves the innermost loop.", "while true { if d6 == 6 { break } }"),
	grammatical("define", lang.Scripts, "Declares a function, to call as a statement or in an expression.",
		gang+"player Vera\ndefine volley($who, $at) { repeat 2 { $who attack $at } }\nvolley(Vera, Gang)"),
	grammatical("return", lang.Scripts, "Leaves a function, with a value if one is given.",
		"define double($n) { return $n * 2 }\nsay double(4)"),
	{
		Form: lang.Form{
			Word: "use", Section: lang.Scripts, Block: true, Parts: []lang.Part{argument(lang.Value, lang.Path, "FILE")},
			Help: "Runs another .fray file, once; the path is relative to this file, and may be a param. " +
				"A name with no .fray is a library that is built in, such as morale. At the prompt, a file that has changed runs again. " +
				"With a block, as saved games write it, the block stands in for the file.",
			Example: `use "party.fray" { player Vera, Bob }`,
		},
		Compile: (*compile.Compiler).Use,
	},
	{
		Form: lang.Form{
			Word: "say", Section: lang.Scripts, Effect: lang.Speaks, Parts: []lang.Part{argument(lang.Value, lang.Anything, "EXPRESSION")},
			Help: "Prints a value. Text may hold {expressions}.", Example: gang + `say "{Gang.size} are left"`,
		},
		Run: say, Says: true,
	},
	{
		Form: lang.Form{
			Word: "expect", Section: lang.Scripts, Effect: lang.Speaks, Parts: []lang.Part{argument(lang.Value, lang.Anything, "CONDITION")},
			Help: "Checks a condition; if it fails the script goes on, and exits with status 1. " +
				"`expect error { ... }` holds if its block fails, and undoes the block.",
			Example: gang + `expect Gang.hp == "4/4/4/4"`,
		},
		Compile: compileExpect,
	},
	{
		Form: lang.Form{
			Word: "checkpoint", Section: lang.Scripts, Effect: lang.Looks, Free: true,
			Parts: []lang.Part{argument(lang.Value, lang.Term, "DIGEST")},
			Help: "Ends a saved game, and marks it as one. " +
				"Fray says so if the game does not stand as it did when it was saved; an empty digest is not compared.",
			Example: gang + `checkpoint ""`,
		},
		Compile: compileCheckpoint,
	},
	{
		Form: lang.Form{
			Word: "quietly", Section: lang.Scripts, Block: true, Free: true,
			Help: "Runs the block after it with no transcript but what it says. A `set` in it sets off no rule. " +
				"Fray writes it around an export's wounds, and around what it adds to a game from an earlier release.",
			Example: "quietly { rule grunt_kill exceed }",
		},
		Compile: compileQuietly,
	},
}

func say(m *machine.Machine, c machine.Call) {
	if m.Heard() || c.Arg(0).Type() == rules.BlankType {
		said := m.Written(c.Arg(0).Value, &c.Operands[0].At)
		m.SpendBytes(4*len(said), &c.Operands[0].At)
		m.Emit(event.Said{Text: said})
	}
}

func compileExpect(c *compile.Compiler, cmd *machine.Command, node *lang.Command) {
	c.Expects = true
	x := node.Args[0].Value
	cond := c.Convert(c.Watch(x, compile.WatchingComparisons), x, rules.TruthType, "expect")
	cmd.Run = func(m *machine.Machine, c machine.Call) {
		compared := len(m.Compared)
		if !cond.Eval(m).Holds() {
			m.ExpectFailed(&c.Operands[0].At, explain(x, m.Compared[compared:]))
		}
		m.Compared = m.Compared[:compared]
	}
}

// explain says why a condition is false, with both sides of the comparisons that made it so.
func explain(x lang.Expr, made []machine.Comparison) string {
	const most = 4
	if chain, ok := x.(*lang.Chain); ok && chain.Links[0].Op == lang.And {
		// Those before the first false part held; all that ran of that part lies within it.
		made = slices.DeleteFunc(slices.Clone(made), func(c machine.Comparison) bool { return c.Held })
	}
	var reasons []string
	for _, c := range made[max(0, len(made)-most):] {
		reasons = append(reasons, fmt.Sprintf("%s: the left is %s, the right is %s", lang.Show(c.Node, nil), c.Left.Brief(), c.Right.Brief()))
	}
	if len(reasons) == 0 {
		return lang.Show(x, nil) + " is false"
	}
	return strings.Join(reasons, "; ")
}

func compileCheckpoint(c *compile.Compiler, cmd *machine.Command, _ *lang.Command) {
	applies := c.InSaveThatStartsGame()
	counts := c.DefinedSoFar() // functions further on are already hoisted, but are not part of what was saved
	cmd.Run = func(m *machine.Machine, c machine.Call) {
		want := c.Arg(0).Text()
		if !applies || want == "" || m.Varied || !m.Heard() || m.Simulation != nil {
			return
		}
		m.SpendBytes(m.Bytes(), &c.Place)
		if m.Digest(counts) != want {
			const why = "the game is not as it was when it was saved: the file has been edited, or a rule has changed"
			m.Emit(event.Mismatch{At: c.Place.String(), Message: why})
		}
	}
}

func compileQuietly(c *compile.Compiler, cmd *machine.Command, node *lang.Command) {
	if node.Body == nil {
		c.Report(&cmd.Place, "quietly needs a block; write quietly { ... }")
	}
	outer := c.Context
	cancellable := c.Cancellable
	c.InLoop, c.InFunction, c.InRule, c.Cancellable = false, false, false, false // the block is not left by break or return
	body := c.SureBlock(node.Body)
	for i := range body {
		if run := body[i].Step; isSet(c.Source, node.Body.Stmts[i]) {
			body[i].Step = func(m *machine.Machine) machine.Flow { return m.Unheard(run) }
		}
	}
	c.Context, c.Cancellable = outer, cancellable
	cmd.Run = func(m *machine.Machine, _ machine.Call) {
		listen, quiet := m.Listener()
		defer m.Attach(listen, quiet)
		m.Attach(listen, true)
		m.Block(body)
	}
}

// isSet reports whether a statement is a `set`, by its first word: one that names a script's stat may not have been bound.
func isSet(source *lang.Source, s lang.Stmt) bool {
	return strings.EqualFold(strings.Fields(source.Slice(s.Pos()))[0], "set")
}
