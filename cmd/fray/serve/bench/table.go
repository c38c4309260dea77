package bench

import (
	"cmp"
	"errors"
	"html/template"
	"net/http"

	"fray/cmd/fray/serve/live"
	"fray/interp/session"
)

type tableRequest struct {
	setup
	Leaving live.Revision `json:"leaving"` // of a game in progress that the GM has agreed to leave
}

// tableReply is empty if the game has begun.
type tableReply struct {
	Question template.HTML `json:"question,omitempty"`
	Leaving  live.Revision `json:"leaving,omitempty"`
}

// takeToTable begins a new game with the script and its params, and with dice of its own.
func (b *bench) takeToTable(r *http.Request, request tableRequest) (tableReply, error) {
	e, err := b.compile(request.setup, b.Folder.Read)
	if err != nil {
		return tableReply{}, refusal(err)
	}
	view := b.Game.View()
	if view.Unsaved {
		return tableReply{}, errors.New("the game at the table could not be autosaved, and would be lost: save it there first")
	}
	inProgress := view.ID != 0 || view.Question != nil
	if inProgress && request.Leaving != view.Revision {
		return tableReply{templates.HTML("leaving", view), view.Revision}, nil
	}
	options := live.FreshOptions()
	options.Params, options.MaxSteps = e.settings, e.maxSteps
	reply, err := b.Game.Begin(r.Context(), view.Revision, options, e.source)
	if err != nil || b.Game.View().Revision != view.Revision {
		return tableReply{}, err
	}
	for _, happened := range reply.Events {
		if failure, ok := happened.(session.Failure); ok {
			return tableReply{}, refusal(cmp.Or(failure.Faults.Err(), errors.New(failure.Message)))
		}
	}
	return tableReply{}, errors.New("the script failed, so the table is as it was")
}
