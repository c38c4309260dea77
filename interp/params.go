package interp

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"fray/rules"
)

// Param is a `param` of a script, or of a file that it uses.
type Param struct {
	Name  string
	Type  rules.Type
	Value rules.Value // no value if the script did not get as far
}

// Params plays the script as far as its last `param`, as a default may be worked out.
// It returns them in the order met, with the values that they have under o.
func (p *Program) Params(ctx context.Context, o Options) []Param {
	playing, err := p.under(o.Params)
	if err != nil {
		playing = p
	}
	m := playing.simulated(Simulation{Options: o}).Simulated()
	defer m.Watch(ctx)()
	waiting := slices.SortedFunc(maps.Keys(p.params), func(a, b string) int {
		return cmp.Or(cmp.Compare(m.Variables.Find(a), m.Variables.Find(b)), cmp.Compare(a, b))
	})
	var params []Param
	take := func(key string) bool {
		sym := m.Variables.Find(key)
		value := m.Globals.Get(sym)
		if value.Type() == rules.NoType {
			return false
		}
		params = append(params, Param{m.Variables.Names[sym], value.Type(), value})
		return true
	}
	// A fault here is for a run of the script to report.
	m.Attempt(func() {
		for i := 0; i < len(playing.main.Stmts) && len(waiting) > 0; i++ {
			m.RunMain(playing.main, i, i+1)
			waiting = slices.DeleteFunc(waiting, take)
		}
	})
	for _, key := range waiting {
		if !take(key) {
			params = append(params, Param{Name: key, Type: p.params[key]})
		}
	}
	return params
}

// MaxSteps returns the game's Options.MaxSteps.
func (g *Game) MaxSteps() int64 { return g.options.MaxSteps }
