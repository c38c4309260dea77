package bench

import (
	"context"
	"errors"
	"html/template"
	"net/http"
	"strings"

	"fray/cmd/fray/serve/web"
	"fray/interp"
	"fray/interp/event"
	"fray/lang"
	"fray/rules"
)

const (
	mostReplayBytes = 1 << 20
	lastRun         = 1e12 // as for `fray sim --replay`
)

type replayRequest struct {
	setup
	Seed string `json:"seed"`
	Run  string `json:"run"`
}

type replayView struct {
	Run        int
	Transcript template.HTML
	Cut        bool
	Problems   []problem
}

// replay returns the transcript of one run.
func (b *bench) replay(r *http.Request, request replayRequest) (template.HTML, error) {
	ctx, done, err := b.work.errand(r.Context())
	if err != nil {
		return "", err
	}
	defer done()
	view, err := b.playAgain(ctx, request)
	if err != nil {
		view.Problems = problemsOf(err, &lang.Source{Name: request.Name, Text: request.Text}, nil)
	}
	return templates.HTML("replay", view), nil
}

func (b *bench) playAgain(ctx context.Context, request replayRequest) (view replayView, err error) {
	seed, err := wholeNumber("the seed", request.Seed)
	if err != nil {
		return view, err
	}
	run, err := wholeNumber("the run", request.Run)
	if err != nil || run < 1 || run > lastRun {
		return view, errors.New("the run must be a whole number, from 1 to 1,000,000,000,000")
	}
	e, err := b.compile(request.setup, b.Folder.Read)
	if err != nil {
		return view, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var html strings.Builder
	var failures lang.Errors
	simulation := e.simulation(seed, nil)
	simulation.Listen = func(happened rules.Event) {
		if failed, ok := happened.(event.Failed); ok {
			failures = append(failures, failed.Error)
		} else if html.Len() < mostReplayBytes {
			html.WriteString(string(web.Events([]rules.Event{happened})))
		} else {
			stop()
		}
	}
	err = e.program.Replay(ctx, simulation, int(run))
	view.Run, view.Transcript = int(run), template.HTML(html.String())
	view.Cut = ctx.Err() != nil
	if err == nil || errors.Is(err, interp.ErrInterrupted) {
		err = failures.Err()
	}
	return view, err
}
