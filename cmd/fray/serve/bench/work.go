package bench

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"
)

// Limits on the bench's work. docs/browser-bench.md states them.
const (
	mostScriptBytes = 128 << 10 // a request may hold three such texts, each six times as long once it is escaped
	mostSimulations = 4         // at once; the oldest gives way
	mostErrands     = 2         // checks, pins and replays at once; others wait
	mostSettings    = 400

	// headStart is how long a simulation may go on before it must take turns with the others.
	headStart = 150 * time.Millisecond
)

// Limits on its time, which tests lengthen.
var (
	longestErrand     = 5 * time.Second
	longestStage      = 20 * time.Second // one that would take longer is not begun
	longestSimulation = time.Minute
)

var (
	errGaveWay = errors.New("stopped, as other tabs are simulating")
	errTooSlow = errors.New("more would take too long")
)

// work shares out the cores, and leaves half of them to the table.
type work struct {
	workers int
	stages  []int // how many runs each stage of a simulation plays
	turn    semaphore
	errands semaphore

	mu      sync.Mutex
	running []*context.CancelCauseFunc // oldest first
}

func newWork() *work {
	return &work{
		workers: max(1, runtime.GOMAXPROCS(0)/2),
		stages:  []int{1, 4, 20, 100, 500, 2_000, 10_000, 100_000},
		turn:    make(semaphore, 1),
		errands: make(semaphore, mostErrands),
	}
}

// admit returns the context of a new simulation, and what to call when that is over.
func (w *work) admit(parent context.Context) (context.Context, func()) {
	timed, release := context.WithTimeoutCause(parent, longestSimulation, errTooSlow)
	ctx, stop := context.WithCancelCause(timed)
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.running) == mostSimulations {
		(*w.running[0])(errGaveWay)
		w.running = slices.Delete(w.running, 0, 1)
	}
	w.running = append(w.running, &stop)
	return ctx, func() {
		release()
		w.mu.Lock()
		defer w.mu.Unlock()
		w.running = slices.DeleteFunc(w.running, func(other *context.CancelCauseFunc) bool { return other == &stop })
	}
}

// errand waits for room for some short work. It returns that work's context, and what to call when it is over.
func (w *work) errand(parent context.Context) (context.Context, func(), error) {
	if err := w.errands.acquire(parent); err != nil {
		return nil, nil, err
	}
	ctx, stop := context.WithTimeout(parent, longestErrand)
	return ctx, func() {
		stop()
		w.errands.release()
	}, nil
}

type semaphore chan struct{}

func (s semaphore) acquire(ctx context.Context) error {
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (s semaphore) release() { <-s }
