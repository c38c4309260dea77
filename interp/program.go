// Package interp compiles Fray scripts and runs them against the rules: once,
// entry by entry with undo, under exact odds, or a million times.
//
// Compile gives a Program, and NewGame a Game that grows entry by entry. What
// they report is in package event, and in package rules for the fight itself.
package interp

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"fray/interp/internal/compile"
	"fray/interp/internal/machine"
	"fray/interp/internal/resolve"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// DefaultMaxSteps is the work that one run, or one entry of a game, may do.
const DefaultMaxSteps = machine.DefaultMaxSteps

// ErrInterrupted is returned by a run whose context was cancelled.
var ErrInterrupted = machine.ErrInterrupted

// Options are the settings of a run or a game.
type Options struct {
	Seed     int64
	Params   map[string]rules.Value // by folded name; see Program.Setting
	MaxSteps int64                  // DefaultMaxSteps if 0

	// SeedChosen says that the user picked Seed. As with Params, a `checkpoint` is then ignored.
	SeedChosen bool

	// Listen receives each event. With Quiet it gets only what `say` says, and failed expectations.
	Listen func(rules.Event)
	Quiet  bool
}

func (l *Language) newMachine(names *machine.Namespaces, o Options) *machine.Machine {
	varied := o.SeedChosen || len(o.Params) > 0
	return l.words.NewMachine(names, machine.Settings{Seed: o.Seed, Params: o.Params, MaxSteps: o.MaxSteps, Varied: varied})
}

// Program is a checked and compiled script. It never changes, and may be run many times at once.
type Program struct {
	language *Language
	names    *machine.Namespaces
	main     *machine.Unit
	params   map[string]rules.Type
	realDice bool
	expects  bool

	// A script that has `use $param` is compiled again for a run that sets it to another name.
	named   map[string]string
	analyse func(params map[string]rules.Value) *Analysis
}

// under returns the program whose used files are those that some settings name.
func (p *Program) under(params map[string]rules.Value) (*Program, error) {
	for key, name := range p.named {
		if set, ok := params[key]; ok && set.Text() != name {
			a := p.analyse(params)
			return a.program, a.Errors.Err()
		}
	}
	return p, nil
}

// Compile checks a script and the files that it uses. Its error is a
// lang.Errors of every fault that can be found without rolling. With several
// sources, they run one after another as one game.
func (l *Language) Compile(files Files, sources ...*lang.Source) (*Program, error) {
	return l.CompileWith(files, nil, sources...)
}

// CompileWith is Compile for runs that will set some params, given by name and as written.
// A `use` that takes its name from one of them reads that file, and never the default.
func (l *Language) CompileWith(files Files, settings map[string]string, sources ...*lang.Source) (*Program, error) {
	params := map[string]rules.Value{}
	for name, written := range settings {
		params[spell.Fold(name)] = rules.Text(written)
	}
	a := l.analyse(files, 0, params, sources)
	if err := a.Errors.Err(); err != nil {
		return nil, err
	}
	return a.program, nil
}

// Compile is Language.Compile in the Standard language.
func Compile(files Files, sources ...*lang.Source) (*Program, error) {
	return Standard().Compile(files, sources...)
}

// Analysis is what can be known of a script without running it, even one with errors.
type Analysis struct {
	Scripts []*lang.Script              // those given, then those that they use; their statements are there only with KeepTokens
	UsedAt  map[*lang.Source]lang.Place // the `use` that read each of those
	Errors  lang.Errors
	Knowledge
	program *Program
}

// Analyse is Compile for tools: it parses in the given mode, and keeps what it learnt.
func (l *Language) Analyse(files Files, mode lang.Mode, sources ...*lang.Source) *Analysis {
	return l.analyse(files, mode, nil, sources)
}

func (l *Language) analyse(files Files, mode lang.Mode, params map[string]rules.Value, sources []*lang.Source) *Analysis {
	stage := l.newMachine(new(machine.Namespaces), Options{Params: params})
	stage.Staging = true
	c := compile.New(l.words, stage, compile.ReaderHere(files), new(resolve.Memory))
	c.KeepsTrees = mode&lang.KeepTokens != 0
	scripts := make([]*lang.Script, len(sources))
	for i, source := range sources {
		scripts[i] = l.words.Base.Vocabulary.Parse(source, mode)
	}
	main := c.Program(scripts...)
	c.Resolve(stage)
	program := &Program{language: l, names: c.Namespaces, main: main, params: c.Params, realDice: c.RealDice, expects: c.Expects}
	program.named = c.Reader.Named
	program.analyse = func(params map[string]rules.Value) *Analysis { return l.analyse(files, 0, params, sources) }
	return &Analysis{
		Scripts: c.Scripts, UsedAt: c.UsedAt, Errors: c.Errors, Knowledge: knowledge(c),
		program: program,
	}
}

// Analyse is Language.Analyse in the Standard language.
func Analyse(files Files, mode lang.Mode, sources ...*lang.Source) *Analysis {
	return Standard().Analyse(files, mode, sources...)
}

// Setting reads a value for Options.Params. It refuses a name that is no
// `param` of the script, and a value of another type than its default.
func (p *Program) Setting(name, written string) (rules.Value, error) {
	value := rules.ParseValue(written)
	want, exists := p.params[spell.Fold(name)]
	switch {
	case len(p.params) == 0:
		return value, fmt.Errorf("cannot set %s: the script has no param", name)
	case !exists:
		return value, fmt.Errorf("cannot set %s: the script has no such param, only %s", name, spell.List(slices.Sorted(maps.Keys(p.params))))
	case want == rules.TextType:
		return rules.Text(written), nil
	case (want == rules.NumberType || want == rules.TruthType) && value.Type() != want:
		return value, fmt.Errorf("cannot set %s to %q: it needs %s", name, written, want)
	}
	return value, nil
}

// RealDice reports whether the script gives any dice of its own, which every run will use.
func (p *Program) RealDice() bool { return p.realDice }

// Expects reports whether the script, or a file that it uses, has an `expect`.
func (p *Program) Expects() bool { return p.expects }

// Result is how a run ended.
type Result struct {
	World    *rules.World
	Failures int  // of expect
	UsedSeed bool // dice were drawn from Options.Seed, before any `seed` statement
}

func (p *Program) newMachine(o Options) *machine.Machine {
	return p.language.newMachine(p.names.Private(), o)
}

// Run plays the script once. The Result is good even with an error, which is a
// lang.Errors or ErrInterrupted.
func (p *Program) Run(ctx context.Context, o Options) (Result, error) {
	p, err := p.under(o.Params)
	m := p.newMachine(o)
	if err == nil {
		err = p.runOn(ctx, m, o)
	}
	return Result{&m.World, m.Failures, m.UsedSeed()}, err
}

func (p *Program) runOn(ctx context.Context, m *machine.Machine, o Options) error {
	m.Attach(o.Listen, o.Quiet)
	defer m.Watch(ctx)()
	return m.RunWhole(p.main)
}
