package table

import (
	"context"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"fray/cmd/fray/serve/live"
	"fray/cmd/fray/serve/web"
	"fray/interp"
	"fray/interp/event"
	"fray/lang"
	"fray/rules"
)

// longestOdds is the time that one choice's odds may take, so that a runaway verb does not starve the others.
var longestOdds = 3 * time.Second

// lookahead is work on a private copy of the game, whose results go to one page as they come.
type lookahead struct {
	ctx  context.Context // ends when the page goes, or the game moves on
	view *live.View
	game *interp.Game
	w    http.ResponseWriter
}

// lookAhead does some work once it has the token, unless the revision that the page shows has gone by.
func (t *Table) lookAhead(w http.ResponseWriter, r *http.Request, token chan struct{}, work func(lookahead)) {
	view := t.game.View()
	if r.FormValue("revision") != string(view.Revision) {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	go func() {
		select {
		case <-view.Outdated():
			cancel()
		case <-ctx.Done():
		}
	}()
	w.Header().Set("Content-Type", "application/x-ndjson")
	select {
	case token <- struct{}{}:
		defer func() { <-token }()
		work(lookahead{ctx, view, view.Copy(), w})
	case <-ctx.Done():
	}
}

// send gives the page the contents of one element, as a line of JSON.
func (l lookahead) send(id string, html template.HTML) {
	const longestWrite = 5 * time.Second
	if l.ctx.Err() != nil {
		return
	}
	_ = web.SendLine(l.w, map[string]string{"id": id, "html": string(html)}, longestWrite) // the page has gone, which ends ctx
}

// ask enters a statement in the copy, and returns its last event of some type.
func ask[E rules.Event](ctx context.Context, game *interp.Game, statement string) (answer E, err error) {
	_, err = game.Enter(ctx, &lang.Source{Name: interp.PromptName, Text: statement}, func(e rules.Event) {
		if heard, ok := e.(E); ok {
			answer = heard
		}
	})
	return answer, err
}

// serveOdds sends the statement as it has been chosen, and then the odds of each choice: that of each target
// under the chosen move, and that of each move against the chosen target.
func (t *Table) serveOdds(w http.ResponseWriter, r *http.Request) {
	t.lookAhead(w, r, t.oddsWork, func(l lookahead) {
		sent := r.URL.Query()
		var chosen preview
		var choices []wager
		interp.Peek(l.game.World(), func() { chosen, choices = sceneOf(l.game.Knowledge()).wagers(sent) })
		l.send("preview", templates.HTML("preview", chosen))
		known := map[string]outlook{"": {}}
		for _, choice := range choices {
			if l.ctx.Err() != nil {
				return
			}
			if _, ok := known[choice.statement]; !ok {
				known[choice.statement] = l.outlookOf(choice)
			}
			l.send(choice.id, templates.HTML(choice.template, known[choice.statement]))
		}
	})
}

// preview is the statement that the action's button would enter, or why there is none.
type preview struct{ Statement, Problem string }

// wager is a choice whose odds go in an element. It has no statement if it cannot be made as things stand.
type wager struct {
	id, template string
	statement    string
	verb         *rules.Verb
}

// wagers returns the choices of the action that a page shows, in the order in which the GM wants their odds.
func (s scene) wagers(sent url.Values) (chosen preview, choices []wager) {
	a, err := s.actionSent(sent)
	if err == nil {
		chosen.Statement, err = a.statement(sent)
	}
	if err != nil {
		chosen = preview{Problem: messageOf(err)}
	}
	if a == nil {
		return chosen, nil
	}
	aimed := chosenNames(a.Targets)
	choices = []wager{a.wagerOn("forecast", "forecast", a.Move, aimed, sent)}
	addMoves := func(moves []*move) {
		for _, m := range moves {
			choices = append(choices, a.wagerOn("odds-"+m.ID(), "odds", m, chosenNames(a.targetsOf(m, aimed)), sent))
		}
	}
	addTargets := func(targets []*target) {
		for _, t := range targets {
			choices = append(choices, a.wagerOn("odds-target-"+strconv.Itoa(int(t.ID)), "odds", a.Move, []string{t.Name}, sent))
		}
	}
	addMoves(a.Attacks)
	addTargets(a.TargetsThat(false))
	addMoves(a.Others)
	addTargets(a.TargetsThat(true))
	return chosen, choices
}

// wagerOn returns a move with whichever of the options that are filled in it takes. Real dice are left out.
func (a *action) wagerOn(id, template string, m *move, targets []string, sent url.Values) wager {
	fields := slices.DeleteFunc(slices.Concat(a.Needed, a.Options), func(f *field) bool {
		return m.verb.Option(f.option.Word) == nil || f.option == rules.Using && m.Weapon != ""
	})
	choice := wager{id: id, template: template, verb: m.verb}
	if options, err := a.options(fields, sent); err == nil && (targets != nil || m.verb.Targets == rules.NoTarget) {
		choice.statement = a.write(m, targets, options)
	}
	return choice
}

// outlook is the odds of one choice.
type outlook struct {
	*event.Odds
	Fall    float64 // the chance that anyone falls
	Rolls   bool    // it can succeed or fail
	Refusal string
}

func (l lookahead) outlookOf(choice wager) outlook {
	ctx, cancel := context.WithTimeout(l.ctx, longestOdds)
	defer cancel()
	odds, err := ask[*event.Odds](ctx, l.game, "odds "+choice.statement)
	switch {
	case err != nil && ctx.Err() != nil:
		return outlook{Refusal: "These odds take too long to work out."}
	case err != nil:
		return outlook{Refusal: messageOf(err)}
	case odds == nil || odds.ActionOdds == nil:
		return outlook{}
	}
	o := outlook{Odds: odds, Rolls: odds.Attack || choice.verb.Event == rules.CheckEvent || odds.Success > 0 && odds.Success < 1}
	for _, fallen := range odds.Outcomes {
		if fallen.Value > 0 {
			o.Fall += fallen.P
		}
	}
	return o
}

// Impossible reports whether the action would be skipped, whatever the dice.
func (o outlook) Impossible() bool { return o.Odds != nil && o.Skipped == 1 }

// harm is the mean of what an action does, with its unit in full and in short.
type harm struct {
	Mean        float64
	Unit, Short string
}

// Harm returns the damage or, against those who take hits and no damage, how many fall. It is nil for what is harmless.
func (o outlook) Harm() *harm {
	switch {
	case o.Damage == 0 && o.Mean > 0:
		return &harm{o.Mean, "mean fallen", "fall"}
	case o.Damage > 0 || o.Attack:
		return &harm{o.Damage, "mean damage", "dmg"}
	}
	return nil
}
