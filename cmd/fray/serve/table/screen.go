package table

import (
	"errors"
	"html/template"
	"net/url"

	"fray/cmd/fray/serve/live"
	"fray/interp"
	"fray/interp/event"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// screen is the table at one revision, as the contents of each element that changes.
type screen struct {
	Revision live.Revision            `json:"revision"`
	Parts    map[string]template.HTML `json:"parts"`
	Problem  *problem                 `json:"problem,omitempty"` // with the click that this answers
}

// fight is what the parts of the screen are made from.
type fight struct {
	*live.View
	Cards  []card
	Action *action
	Key    string // of the turn
	Acted  bool   // it has been played by hand
	Onward string // the statement that plays on to a player's turn
	Open   bool   // two sides stand
	Winner string
}

// screenOf renders a view for a page, which has sent the choices that it has made and the entries that it holds.
func (t *Table) screenOf(view *live.View, page url.Values) screen {
	f, sight := fight{View: view}, t.sight()
	view.Read(func(game *interp.Game) {
		s, w := sceneOf(game.Knowledge()), game.World()
		for _, c := range present(w) {
			made := cardOf(c)
			made.Visible = sight.Sees(c)
			f.Cards = append(f.Cards, made)
		}
		f.Key, f.Open, f.Winner = turnOf(w), w.Contested(), w.SideName(w.Winner())
		f.Acted, f.Onward = s.turnWasPlayed(view), "fight"
		if f.Acted || w.Turn() != nil && w.Turn().Played() {
			f.Onward = "next; fight"
		}
		interp.Peek(w, func() { f.Action = t.actionFor(s, page) })
	})
	parts := map[string]template.HTML{"log": templates.HTML("log", t.logOf(view, page))}
	for _, name := range []string{"tools", "turns", "order", "cards", "action"} {
		parts[name] = templates.HTML(name, f)
	}
	return screen{Revision: view.Revision, Parts: parts}
}

// actionFor returns the choices of whoever is to act, or nil.
func (t *Table) actionFor(s scene, page url.Values) *action {
	if page.Get("turn") != turnOf(s.World) {
		page = nil
	}
	who := s.actorFor(page)
	if who == nil {
		return nil
	}
	if !page.Has("move") || page.Get("actor") != who.Name() {
		page = t.habits.of(who.Name())
	}
	a := s.actionOf(who, page)
	a.mindSight(t.sight(), page["target"])
	return a
}

// peek gives a copy of a view's game to a function that may work out a script's stats and defaults.
func peek(view *live.View, read func(scene) error) (err error) {
	game := view.Copy()
	if !interp.Peek(game.World(), func() { err = read(sceneOf(game.Knowledge())) }) {
		return errors.New("a stat of the script cannot be worked out; `show` says why")
	}
	return err
}

// turnWasPlayed reports whether the one whose turn it is has acted in it.
func (s scene) turnWasPlayed(view *live.View) bool {
	const mostEntries = 50 // in one turn
	entry := view.Last
	for i := 0; i < mostEntries && entry != nil && view.Turn != ""; i++ {
		if beginsTurn(entry.Events) {
			return false
		}
		if entry.Kept && s.hasActionBy(view.Turn, entry.Text) {
			return true
		}
		entry = entry.Previous
	}
	return false
}

func beginsTurn(events []rules.Event) bool {
	for _, e := range events {
		if _, ok := e.(event.TurnBegan); ok {
			return true
		}
	}
	return false
}

func (s scene) hasActionBy(name, text string) bool {
	const longestTurn = 1000 // bytes; anything longer is a script
	if len(text) > longestTurn {
		return false
	}
	source := &lang.Source{Text: text}
	for _, stmt := range s.words.Parse(source, 0).Stmts {
		if cmd, ok := stmt.(*lang.Command); ok && cmd.Form.IsAction() {
			actor := source.Slice(cmd.Args[0].Value.Pos())
			if spell.Same(actor, name) || spell.Same(actor, spell.QuoteText(name)) {
				return true
			}
		}
	}
	return false
}
