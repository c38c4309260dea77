package interp

import (
	"context"
	"errors"
	"slices"

	"fray/interp/event"
	"fray/interp/internal/compile"
	"fray/interp/internal/machine"
	"fray/interp/internal/resolve"
	"fray/lang"
	"fray/rules"
)

// Game is a script that grows entry by entry, and can be undone to any depth.
//
// It keeps a copy of the state every so often, and reaches any other point by
// replaying entries in silence, which the seeded dice make exact.
type Game struct {
	History
	language *Language
	options  Options
	files    Files
	m        *machine.Machine
	spare    *machine.Machine // for checking an entry, then for rolling it back
	memory   resolve.Memory

	spellings spelledOut
	settings  map[string]*machine.Unit // each Entry's Before and After, compiled once
	snapshots []snapshot
	work      int64 // since the last snapshot
}

// NewGame starts a game. Options.Listen is not used: each entry names its listener.
func (l *Language) NewGame(files Files, o Options) *Game {
	names := new(machine.Namespaces)
	g := &Game{language: l, options: o, files: files, m: l.newMachine(names, o), spare: l.newMachine(names, o)}
	g.m.KeepFaces() // a later entry may ask for them
	g.spellings, g.settings = spelledOut{}, map[string]*machine.Unit{}
	g.snapshots = []snapshot{{State: g.m.Clone()}}
	return g
}

// NewGame is Language.NewGame in the Standard language.
func NewGame(files Files, o Options) *Game { return Standard().NewGame(files, o) }

// Language returns the words that the game's next entry may use.
func (g *Game) Language() *Language { return &Language{g.language.words.For(g.World().Rulebook())} }

// World returns the game as it stands, for reading.
func (g *Game) World() *rules.World { return &g.m.World }

// Knowledge returns what has been declared.
func (g *Game) Knowledge() Knowledge {
	return knowledge(compile.New(g.language.words, g.m, compile.Reader{}, new(resolve.Memory)))
}

// Digest returns a short hash of the game's state: the fight, the variables, and which plans, triggers and functions are in force.
func (g *Game) Digest() string { return g.m.Digest(func(machine.Symbol) bool { return true }) }

// UsedSeed reports whether dice have been drawn from Options.Seed.
func (g *Game) UsedSeed() bool { return g.m.UsedSeed() }

// Input is an entry to be played.
type Input struct {
	Source *lang.Source
	Amends bool // it takes the place of the last entry

	// With Asks, the entry takes from Answers what it needs of those who play: their dice, and their
	// answers to `ask`. When those run out, it is taken back and its error is a *Question.
	// Statements before AskFrom never ask.
	Asks    bool
	AskFrom int
	Answers []Answer
}

// Enter is Play for a script that asks no question.
func (g *Game) Enter(ctx context.Context, source *lang.Source, listen func(rules.Event)) (*Entry, error) {
	return g.Play(ctx, Input{Source: source}, listen)
}

// Play plays a script as one entry. If it fails or is interrupted, nothing
// changes. It returns the Entry to record, or nil for one that only looks.
func (g *Game) Play(ctx context.Context, in Input, listen func(rules.Event)) (*Entry, error) {
	if !in.Amends || len(g.Played) == 0 {
		return g.play(ctx, in, listen)
	}
	last := g.Played[len(g.Played)-1]
	if err := g.Rewind(len(g.Played) - 1); err != nil {
		return nil, err
	}
	e, err := g.play(ctx, in, listen)
	if e == nil {
		if failed := g.Replay(last, nil); failed != nil {
			return nil, failed
		}
	}
	return e, err
}

func (g *Game) play(ctx context.Context, in Input, listen func(rules.Event)) (*Entry, error) {
	e, m := &Entry{}, g.m
	var script *lang.Script
	if in.Source.Name == PromptName {
		script = g.parseTyped(in.Source)
	} else {
		script, e.Name = g.parse(in.Source, 0), in.Source.Name
	}
	main, c := g.check(script, e)
	effect, err := c.Effect, c.Errors.Err()
	if err != nil {
		return nil, g.spellings.asTyped(err)
	}

	g.spare.CopyFrom(&m.State)
	failures, answers := m.Failures, &answers{Input: in, rolls: map[*machine.Command]int64{}, replaysSave: c.UsesSave()}
	if in.Asks {
		m.SetTable(answers)
	}
	release := m.Watch(ctx)
	err = g.run(main, g.spellings.quoting(listen))
	release()
	m.SetTable(nil)
	if err != nil {
		m.CopyFrom(&g.spare.State)
		if answers.open != nil {
			return nil, answers.open
		}
		return nil, g.spellings.asTyped(err)
	}
	if effect != lang.Changes && m.World.Dice.Fork(0) != g.spare.World.Dice.Fork(0) || len(answers.insertions()) > 0 {
		effect = lang.Changes // kept dice have been rolled
	}
	if effect == lang.Looks || effect == lang.Speaks && m.Failures > failures {
		return nil, nil
	}

	e.Text = answers.insertions().writeInto(script.Source.Text)
	setsLast := !m.World.Last.Same(&g.spare.World.Last)
	acted := !m.World.Last.Skipped && (setsLast || c.RealDice) // the same dice twice leave `last` as it was
	e.Quiet = effect == lang.Speaks || !acted && m.SameButForLast(&g.spare.State)
	e.SetsLast = e.Quiet && setsLast
	g.explain(e)
	g.Add(e)
	g.played()
	return e, nil
}

// explain has `why` tell of the entry that has just run, unless nothing happened in it.
func (g *Game) explain(e *Entry) {
	if !e.Quiet || e.SetsLast || len(g.m.Trace.Events) > 0 {
		g.m.Explained = g.m.Trace
	}
}

func (g *Game) parse(source *lang.Source, mode lang.Mode) *lang.Script {
	return g.language.words.Base.Vocabulary.Parse(source, mode)
}

// Check finds the faults that an entry at the prompt has before it runs, and plays none of it.
// Its Knowledge includes what the entry would declare, and who would join.
func (g *Game) Check(source *lang.Source) (Knowledge, error) {
	_, c := g.check(g.parseTyped(source), new(Entry))
	known := knowledge(c)
	known.World = &g.spare.Clone().World
	return known, g.spellings.asTyped(c.Errors.Err())
}

// TakesNewcomers reports whether a new name may still join as a player.
func (g *Game) TakesNewcomers() bool { return !g.m.Seated }

// check compiles a new entry, and keeps in e the files that it uses.
func (g *Game) check(script *lang.Script, e *Entry) (*machine.Unit, *compile.Compiler) {
	files := g.readerFor(e)
	c := compile.New(g.language.words, g.m, files, &g.memory)
	c.Lenient, c.Prompt = e.Name == "", e.Name == ""
	c.Begun = len(g.Played) > 0
	main := c.Program(script)
	g.spare.CopyFrom(&g.m.State)
	g.spare.Refill()
	c.Resolve(g.spare)
	if c.Uses {
		e.Dir, e.Named = files.Dir, c.Reader.Named
	}
	return main, c
}

func (g *Game) run(main *machine.Unit, listen func(rules.Event)) error {
	g.m.Attach(listen, false)
	defer g.m.Attach(nil, false)
	g.m.Refill()
	g.m.Trace = new(event.Why)
	err := g.m.RunWhole(main)
	g.work += g.m.StepsSpent()
	return err
}

// Resume plays a history in silence. If an entry fails, the game holds those before it.
func (g *Game) Resume(h History) error {
	if err := g.replayAll(h.Played); err != nil {
		return err
	}
	g.undone = slices.Clone(h.undone)
	return nil
}

// Replay plays a stored entry next, with none of the checks that came before it
// first ran. If it fails, nothing changes. listen may be nil.
func (g *Game) Replay(e *Entry, listen func(rules.Event)) error {
	hasRules := len(g.m.Rules.All()) > 0 // and so `why` has something to say of any entry
	if !e.Quiet || e.SetsLast || listen != nil || hasRules {
		if err := g.rerun(e, listen); err != nil {
			return errors.Join(err, g.Rewind(len(g.Played)))
		}
	}
	g.Played = append(g.Played, e)
	g.played()
	return nil
}

func (g *Game) replayAll(entries []*Entry) error {
	for _, e := range entries {
		if err := g.Replay(e, nil); err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) rerun(e *Entry, listen func(rules.Event)) error {
	main, err := g.recompile(e)
	if err != nil {
		return err
	}
	if err := g.runSettings(e.Before); err != nil {
		return err
	}
	if err := g.run(main, listen); err != nil {
		return err
	}
	g.explain(e)
	return g.runSettings(e.After)
}

func (g *Game) recompile(e *Entry) (*machine.Unit, error) {
	c := compile.New(g.language.words, g.m, e.reader(), &g.memory)
	c.Lenient, c.Trusted, c.Begun = true, true, true
	main := c.Program(g.parse(e.source(), 0))
	return main, c.Errors.Err()
}

func (g *Game) runSettings(text string) error {
	if text == "" {
		return nil
	}
	if g.settings[text] == nil {
		main, err := g.recompile(&Entry{Text: text})
		if err != nil {
			return err
		}
		g.settings[text] = main
	}
	return g.run(g.settings[text], nil)
}

// Rewind goes back to the end of the first few entries, and forgets the rest.
func (g *Game) Rewind(entries int) error {
	g.snapshots = slices.DeleteFunc(g.snapshots, func(s snapshot) bool { return s.entries > entries })
	last := g.snapshots[len(g.snapshots)-1]
	since := slices.Clone(g.Played[last.entries:entries])
	g.Played, g.work = g.Played[:last.entries], 0
	g.m.CopyFrom(last.State)
	g.m.Explained = last.explained
	return g.replayAll(since)
}

// Undo takes back the last entry that changed the game, and returns it or nil.
func (g *Game) Undo() (*Entry, error) {
	e := g.History.Undo()
	if e == nil {
		return nil, nil
	}
	return e, g.Rewind(len(g.Played))
}

// Redo plays the last undone entry again, and returns it or nil.
func (g *Game) Redo() (*Entry, error) {
	return g.RedoBy(func(e *Entry) error { return g.Replay(e, nil) })
}

// RedoBy is Redo with a function of the caller's, which must Replay each entry that it is given.
func (g *Game) RedoBy(replay func(*Entry) error) (*Entry, error) {
	kept, entries := g.takeUndone()
	if entries == nil {
		return nil, nil
	}
	if kept < len(g.Played) {
		if err := g.Rewind(kept); err != nil {
			return nil, err
		}
	}
	for _, e := range entries {
		if err := replay(e); err != nil {
			return entries[0], err
		}
	}
	return entries[0], nil
}
