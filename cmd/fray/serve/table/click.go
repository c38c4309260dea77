package table

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"fray/cmd/fray/serve/live"
	"fray/cmd/fray/serve/web"
	"fray/interp"
	"fray/interp/assist"
	"fray/interp/session"
	"fray/lang"
)

// problem is why a click or an entry was refused.
type problem struct {
	Text  string `json:"text"`
	Field string `json:"field,omitempty"` // the name of the one at fault
	Stale bool   `json:"stale,omitempty"`
	Span  []int  `json:"span,omitempty"` // where in the command line, as JavaScript counts
}

// serveClick carries out whatever the GM has done, and answers with the table as that leaves it.
func (t *Table) serveClick(w http.ResponseWriter, r *http.Request) {
	if err := r.ParseForm(); err != nil {
		web.Refuse(w, http.StatusBadRequest, err)
		return
	}
	name, sent, page := r.PathValue("name"), r.PostForm, r.URL.Query()
	reply, err := t.carryOut(r.Context(), name, sent)
	refusal := problemOf(reply, err, sent.Get("text"))
	if name == "act" && refusal == nil {
		t.habits.note(sent)
		page.Del("move") // the options and dice were for that action alone
	}
	if (name == "save" || name == "export") && refusal == nil {
		t.habits.noteFile(writing{t.game.View().ID, name}, sent.Get("file"))
	}
	shown := t.screenOf(t.game.View(), page)
	shown.Problem = refusal
	web.WriteJSON(w, shown)
}

// Any other click would drop the entry that waits, with the dice that it has rolled.
var (
	despiteAQuestion = []string{"answer", "cancel", "begin", "return"}
	errUnanswered    = errors.New("a question is waiting: answer it, or take it back")
)

func (t *Table) carryOut(ctx context.Context, name string, sent url.Values) (session.Reply, error) {
	view, seen := t.game.View(), live.Revision(sent.Get("revision"))
	if seen != view.Revision {
		return session.Reply{}, live.ErrStale
	}
	if view.Question != nil && !slices.Contains(despiteAQuestion, name) {
		return session.Reply{}, errUnanswered
	}
	switch name {
	case "enter":
		return t.game.Submit(ctx, seen, session.Enter{Text: sent.Get("text")})
	case "answer":
		return t.game.Submit(ctx, seen, session.Answer{Text: sent.Get("answer")})
	case "cancel":
		return t.game.Submit(ctx, seen, session.Cancel{})
	case "return":
		id, _ := strconv.Atoi(sent.Get("game")) // no game is 0
		return session.Reply{}, t.game.Return(ctx, seen, id)
	case "begin":
		script, err := t.opening(sent)
		if err != nil {
			return session.Reply{}, err
		}
		return t.game.Begin(ctx, seen, live.FreshOptions(), script)
	}
	var statement string
	err := peek(view, func(s scene) (err error) {
		statement, err = s.statementFor(name, sent)
		return err
	})
	if err != nil {
		return session.Reply{}, err
	}
	return t.game.Submit(ctx, seen, session.Enter{Text: statement})
}

// problemOf returns what went wrong, or nil. typed is the command line, if that is what was entered.
func problemOf(reply session.Reply, err error, typed string) *problem {
	if err != nil {
		p := &problem{Text: messageOf(err), Stale: errors.Is(err, live.ErrStale) || errors.Is(err, live.ErrBusy)}
		if fault, ok := errors.AsType[*fieldError](err); ok {
			p.Field = fault.Name
		}
		return p
	}
	for _, e := range reply.Events {
		switch said := e.(type) {
		case session.Failure:
			if said.Faults == nil {
				return &problem{Text: sentence(said.Message)}
			}
			return &problem{Text: messageOf(said.Faults), Span: spanIn(typed, said.Faults[0])}
		case session.Notice:
			if said.Tone == session.Alarm && reply.Question != nil { // the answer would not do
				return &problem{Text: sentence(said.Text)}
			}
		}
	}
	return nil
}

// messageOf words an error for the GM. A place is given only where it is in a file or a paste.
func messageOf(err error) string {
	faults, ok := errors.AsType[lang.Errors](err)
	if !ok {
		return sentence(err.Error())
	}
	if faults[0].Source.Name == interp.PromptName {
		return sentence(faults[0].Message)
	}
	return faults[0].Error()
}

func sentence(text string) string {
	text = lang.Printable(text)
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// spanIn returns where a fault is in a text, or nil if it is somewhere else.
func spanIn(typed string, fault *lang.Error) []int {
	from := strings.LastIndex(typed, fault.Source.Text)
	if from < 0 || fault.Source.Name != interp.PromptName {
		return nil
	}
	return []int{units(typed, from+int(fault.Start)), units(typed, from+int(fault.End))}
}

// units turns an offset in bytes into one in UTF-16.
func units(text string, offset int) int {
	return lang.UTF16Len(text[:min(offset, len(text))])
}

type completion struct {
	Start      int         `json:"start"`
	Candidates []candidate `json:"candidates"`
}

type candidate struct {
	Text   string `json:"text"`
	Detail string `json:"detail"`
}

// serveCompletion finishes the command line, which is sent as far as the cursor.
func (t *Table) serveCompletion(w http.ResponseWriter, r *http.Request) {
	const mostCandidates = 50
	text := r.PostFormValue("text")
	completer := assist.Completer{Knowledge: t.game.View().Copy().Knowledge(), Prompt: true, Short: true, Files: t.folder.Complete}
	var found assist.Completion
	interp.Peek(completer.World, func() { found = completer.Complete(text) })
	answer := completion{Start: units(text, found.Start), Candidates: []candidate{}}
	for _, c := range found.Candidates[:min(len(found.Candidates), mostCandidates)] {
		answer.Candidates = append(answer.Candidates, candidate{c.Text, c.Detail})
	}
	web.WriteJSON(w, answer)
}
