package interp

import (
	"context"
	"errors"
	"slices"

	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// Game is a script that grows entry by entry, and can be undone to any depth.
//
// It keeps a copy of the state every so often, and reaches any other point by
// replaying entries in silence, which the seeded dice make exact.
type Game struct {
	History
	options Options
	files   Files
	m       *machine
	spare   *machine // for rehearsing an entry, then for rolling it back
	doubts  doubts

	checkpoints []checkpoint
	work        int // since the last checkpoint

	// Ask, if set, gets the damage of a player's hit that came with real dice. It
	// returns a roll that passes Check, nil to have it rolled, or ErrInterrupted.
	Ask func(damage *dice.Sum) (dice.Given, error)
}

// checkpoint is the state after some number of entries.
type checkpoint struct {
	entries int
	*state
}

// NewGame starts a game. Options.Listen is not used: each Enter names its listener.
func NewGame(files Files, o Options) *Game {
	names := newNamespaces()
	g := &Game{options: o, files: files, m: newMachine(names, &o), spare: newMachine(names, &o)}
	g.checkpoints = []checkpoint{{0, g.m.clone()}}
	return g
}

// Resume plays a history in silence, with none of the checks that came before
// it first ran. If an entry fails, the game holds those before it.
func (g *Game) Resume(h History) error {
	g.History = h
	return g.replay(0)
}

// World returns the game as it stands, for reading.
func (g *Game) World() *rules.World { return &g.m.world }

// Knowledge returns what has been declared.
func (g *Game) Knowledge() Knowledge { return g.m.knowledge(newCompiler(g.m, reader{}, new(doubts))) }

// Enter plays a script as one entry. If it fails or is interrupted, nothing
// changes. It returns the Entry to record, or nil for one that only looks.
func (g *Game) Enter(ctx context.Context, source *lang.Source, listen func(rules.Event)) (*Entry, error) {
	e, script := &Entry{}, lang.Parse(source, 0)
	if source.Name != PromptName {
		e.Name = source.Name
	} else if len(script.Errors) > 0 || slices.ContainsFunc(script.Stmts, isBare) {
		if prompted := lang.Parse(source, lang.Prompt); len(prompted.Errors) > 0 {
			script = prompted
		} else if !slices.ContainsFunc(prompted.Stmts, g.isMistypedKeyword) {
			script = lang.Parse(spellOut(prompted), 0)
		}
	}
	files := newReader(func(path string) (*lang.Source, error) {
		used, err := g.files(path)
		if err == nil {
			if e.Files == nil {
				e.Files = map[string]string{}
			}
			e.Files[path] = used.Text
		}
		return used, err
	})
	m := g.m
	c := newCompiler(m, files, &g.doubts)
	c.lenient, c.prompt = e.Name == "", e.Name == ""
	effect := effectOf(script.Stmts)
	main := c.program(script)
	g.spare.copyFrom(&m.state)
	g.spare.refill()
	if c.rehearse(g.spare); len(c.errors) > 0 {
		return nil, c.errors.Err()
	}
	if c.uses {
		e.Dir = files.dir
	}

	g.spare.copyFrom(&m.state)
	failures, answers := m.failures, g.listenForAnswers()
	m.attach(listen, false)
	m.refill()
	release := m.watch(ctx)
	err := m.runWhole(main)
	release()
	m.attach(nil, false)
	if m.ask = nil; err != nil {
		m.copyFrom(&g.spare.state)
		return nil, err
	}
	if effect == lang.Looks || effect == lang.Speaks && m.failures > failures {
		return nil, nil
	}
	e.Text, e.Quiet = answers.writeInto(script.Source.Text), effect == lang.Speaks
	g.Add(e)
	g.played(len(g.Played))
	return e, nil
}

// Undo takes back the last entry that changed the game, and returns it or nil.
func (g *Game) Undo() (*Entry, error) {
	e := g.History.Undo()
	if e == nil {
		return nil, nil
	}
	g.checkpoints = slices.DeleteFunc(g.checkpoints, func(c checkpoint) bool { return c.entries > len(g.Played) })
	last := g.checkpoints[len(g.checkpoints)-1]
	g.m.copyFrom(last.state)
	g.work = 0
	return e, g.replay(last.entries)
}

// Redo plays the last undone entry again, and returns it or nil.
func (g *Game) Redo() (*Entry, error) {
	from := len(g.Played)
	return g.History.Redo(), g.replay(from)
}

// replay brings the state up to date with the entries from one on.
func (g *Game) replay(from int) error {
	m := g.m
	for i := from; i < len(g.Played); i++ {
		e := g.Played[i]
		if e.Quiet {
			continue
		}
		c := newCompiler(m, e.reader(), &g.doubts)
		c.lenient, c.trusted = true, true
		main := c.program(lang.Parse(e.source(), 0))
		err := c.errors.Err()
		if m.refill(); err == nil {
			err = m.runWhole(main)
		}
		if err != nil {
			last := g.checkpoints[len(g.checkpoints)-1]
			g.History = History{Played: g.Played[:i]}
			m.copyFrom(last.state)
			return errors.Join(err, g.replay(last.entries))
		}
		g.played(i + 1)
	}
	return nil
}

// played notes the cost of replaying the latest entry, and takes a checkpoint
// when replaying would cost more than copying.
func (g *Game) played(entries int) {
	const (
		entrySteps      = 200 // parsing and compiling, beside a few steps for each byte
		leastSteps      = 6000
		checkpointBytes = 32 << 20
	)
	e := g.Played[entries-1]
	g.work += g.m.maxSteps - g.m.stepsLeft() + entrySteps + 4*len(e.Text)
	for _, text := range e.Files {
		g.work += 4 * len(text)
	}
	if g.work < max(leastSteps, g.m.bytes()/256) {
		return
	}
	g.work, g.checkpoints = 0, append(g.checkpoints, checkpoint{entries, g.m.clone()})
	total := 0
	for _, c := range g.checkpoints {
		total += c.bytes()
	}
	// Over the budget, drop the checkpoint whose loss matters least: old ones close together.
	for total > checkpointBytes && len(g.checkpoints) > 3 {
		drop, least := 0, 0.0
		for i := 1; i < len(g.checkpoints)-1; i++ {
			gap, age := g.checkpoints[i+1].entries-g.checkpoints[i-1].entries, entries-g.checkpoints[i].entries
			if loss := float64(gap) / float64(age); drop == 0 || loss < least {
				drop, least = i, loss
			}
		}
		total -= g.checkpoints[drop].bytes()
		g.checkpoints = slices.Delete(g.checkpoints, drop, drop+1)
	}
}

// UsedSeed reports whether dice have been drawn from Options.Seed.
func (g *Game) UsedSeed() bool { return g.m.usedSeed() }
