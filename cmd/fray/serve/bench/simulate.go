package bench

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"fray/cmd/fray/report"
	"fray/cmd/fray/serve/web"
	"fray/interp"
	"fray/lang/spell"
)

type simulateRequest struct {
	setup
	Seed   string  `json:"seed"`
	Sweeps []sweep `json:"sweeps"`
	Pin    *pinned `json:"pin"`
}

// update is one line of the answer. The last is Done.
type update struct {
	Runs    int               `json:"runs"` // 0 if there are no figures
	Done    bool              `json:"done"`
	Status  string            `json:"status"`
	Results template.HTML     `json:"results"`
	Tales   template.HTML     `json:"tales"`
	Values  map[string]string `json:"values"` // of every param, as one default may follow from another's value
}

// simulate sends ever sharper figures. The page drops the request once they are stale, which stops the work.
func (b *bench) simulate(w http.ResponseWriter, r *http.Request) {
	request, ok := decode[simulateRequest](w, r)
	if !ok {
		return
	}
	ctx, done := b.work.admit(r.Context())
	defer done()
	w.Header().Set("Content-Type", "application/x-ndjson")
	send := func(u update) {
		if web.SendLine(w, u, web.LongestWrite) != nil {
			done()
		}
	}

	s, err := b.plan(request)
	if err != nil {
		send(s.failure(err))
		return
	}
	view := s.view(ctx, request)
	last, err := s.sharpen(ctx, func(st stage) { send(view.update(st, "sharpening…")) })
	stopped := errors.Is(err, errTooSlow) || errors.Is(err, errGaveWay)
	switch {
	case r.Context().Err() != nil:
	case err == nil:
		send(view.final(last, ""))
	case stopped && last.runs > 0:
		send(view.final(last, err.Error()))
	case errors.Is(err, errTooSlow):
		send(s.failure(errors.New("the script is too slow for the bench: `fray sim` has no time limit")))
	default:
		send(s.failure(err))
	}
}

func (b *bench) plan(request simulateRequest) (s *study, err error) {
	s = &study{work: b.work, started: time.Now()}
	if s.subject, err = b.compile(request.setup, b.Folder.Read); err != nil {
		return s, err
	}
	if s.seed, err = wholeNumber("the seed", request.Seed); err != nil {
		return s, err
	}
	if s.axes, err = axesOf(s.subject.program, request.Sweeps); err != nil {
		return s, err
	}
	if request.Pin != nil {
		s.compareWith(b.compile(request.Pin.setup, request.Pin.read))
	}
	return s, nil
}

// failureView is why there are no figures.
type failureView struct {
	Run            int // if one failed
	Setting, Swept string
	Problems       []problem
}

func (s *study) failure(err error) update {
	var view failureView
	if failed, ok := errors.AsType[failedRun](err); ok {
		cell := report.Cell{Params: failed.setting}
		view.Run, view.Setting, view.Swept = failed.Run, cell.Setting(), cell.SettingJSON()
		err = failed.Err
	}
	view.Problems = problemsOf(err, s.subject.source, nil)
	return update{Done: true, Status: "No figures", Results: templates.HTML("failure", view)}
}

// resultsView is the figures, and what they are of.
type resultsView struct {
	Charts      template.HTML
	Pinned      bool
	Differences []string // from the pin
	NoEffect    bool     // those have changed no figure at all
	NoFight     bool
	RealDice    bool
	PinNote     string
	Command     string

	study  *study
	words  []string // of the Command, but for the runs
	values map[string]string
}

func (s *study) view(ctx context.Context, request simulateRequest) resultsView {
	v := resultsView{study: s, Pinned: s.pin != nil, RealDice: s.subject.program.RealDice(), values: map[string]string{}}
	params := s.subject.program.Params(ctx, s.subject.simulation(s.seed, nil).Options)
	for _, param := range params {
		v.values[param.Name] = written(param.Value)
	}
	if s.pin != nil {
		v.Differences = s.differences(ctx, params)
	}
	v.words = []string{"fray", "sim", request.Name, "--seed", strconv.FormatInt(s.seed, 10)}
	for _, pair := range request.pairs() {
		v.words = append(v.words, "--set", pair)
	}
	if steps := s.subject.maxSteps; steps != 0 && steps != interp.DefaultMaxSteps {
		v.words = append(v.words, "--max-steps", strconv.FormatInt(steps, 10))
	}
	for _, sweep := range request.Sweeps {
		v.words = append(v.words, "--sweep", sweep.Name+"="+sweep.Values)
	}
	return v
}

// differences says what has changed since the pin.
func (s *study) differences(ctx context.Context, params []interp.Param) (changes []string) {
	for _, was := range s.pin.program.Params(ctx, s.pin.simulation(s.seed, nil).Options) {
		i := slices.IndexFunc(params, func(p interp.Param) bool { return spell.Same(p.Name, was.Name) })
		if i >= 0 && !s.sweeps(was.Name) && written(params[i].Value) != written(was.Value) {
			changes = append(changes, fmt.Sprintf("%s %s → %s", was.Name, written(was.Value), written(params[i].Value)))
		}
	}
	if s.pin.Name != s.subject.Name {
		return append(changes, s.pin.Name+" → "+s.subject.Name)
	}
	if s.pin.Text != s.subject.Text {
		changes = append(changes, "the script is edited")
	}
	for _, path := range slices.Sorted(maps.Keys(s.pin.Files)) {
		if text, used := s.subject.Files[path]; used && text != s.pin.Files[path] {
			changes = append(changes, path+" is edited")
		}
	}
	return changes
}

// fewestToTell is how many runs must go alike before that is worth a remark.
const fewestToTell = 500

func (v resultsView) update(st stage, remark string) update {
	var err error
	if v.Charts, err = st.Charts(); err != nil {
		panic(err) // the template does not fit the data
	}
	v.PinNote = v.study.pinNote
	v.NoEffect = v.Differences != nil && st.asPinned == len(st.Cells) && st.runs >= fewestToTell
	v.NoFight = !st.HasFight()
	v.Command = report.Command(append(slices.Clip(v.words), "-n", strconv.Itoa(st.runs)))
	u := update{Runs: st.runs, Results: templates.HTML("results", v), Values: v.values}
	u.Status = spell.Thousands(st.runs) + spell.Agreeing(st.runs, " run", " runs")
	if st.Axes == nil {
		u.Tales = templates.HTML("tales", st.tales)
	} else {
		u.Status += " each"
	}
	if remark != "" {
		u.Status += " · " + remark
	}
	return u
}

func (v resultsView) final(st stage, remark string) update {
	u := v.update(st, remark)
	u.Done = true
	return u
}
