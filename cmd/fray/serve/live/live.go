// Package live is the one game that `fray serve` plays, safe for many goroutines.
//
// Requests are carried out one at a time. After each, the Game publishes a View, which never
// changes. Readers use only Views, so none of them waits for an entry, or holds one up.
package live

import (
	"context"
	"crypto/rand"
	"errors"
	mathrand "math/rand/v2"
	"strconv"
	"sync/atomic"
	"time"

	"fray/interp"
	"fray/interp/session"
	"fray/lang"
)

const (
	longestRequest = time.Minute            // then it is stopped
	longestWait    = 3 * time.Second        // for an earlier request to end
	noticeableRun  = 400 * time.Millisecond // after which a View says that a request is running
)

// These refuse a request, which then changes nothing.
var (
	ErrStale   = errors.New("the game had moved on, so that was not done; the page has caught up")
	ErrBusy    = errors.New("an earlier entry is still running: wait for it, or stop it")
	ErrUnsaved = errors.New("autosave has failed, so the present game would be lost: save it to a file, or try again to leave it anyway")
	ErrClosed  = errors.New("the game has been closed")
)

// Revision names one state of the game and its transcript. None comes twice, even in another process.
type Revision string

// Game is the live game.
type Game struct {
	view    atomic.Pointer[View]
	stop    atomic.Pointer[context.CancelFunc] // of the running request
	playing chan struct{}                      // holds a token while a request is carried out

	// These belong to whoever holds the token.
	host      session.Host
	session   *session.Session
	followers []Follower
	script    recorder
	left      []Left
	epoch     string
	requests  int
	warnedAt  Revision // that the game is not on disk
	closed    bool
}

// New returns an empty game, which is on disk from its first entry. It sets the host's Listener.
func New(host session.Host) *Game {
	g := &Game{playing: make(chan struct{}, 1), host: host, epoch: rand.Text()[:10]}
	g.host.Listener = listener{g}
	g.session = session.Start(g.host, FreshOptions())
	g.publish(nil)
	return g
}

// FreshOptions returns the options of a game with a seed of its own.
func FreshOptions() interp.Options { return interp.Options{Seed: mathrand.Int64N(1e9)} }

// Follow adds a Follower. It must come before the first entry, and so before Begin or Resume.
func (g *Game) Follow(f Follower) {
	g.playing <- struct{}{}
	defer g.release()
	g.followers = append(g.followers, f)
	f.Settled(g.View())
}

// View returns the game as the latest request left it. It never waits.
func (g *Game) View() *View { return g.view.Load() }

// Submit carries out a request that was made on seeing some revision, and publishes the result before it returns.
// An entry that fails is no error here: the Reply says so. ctx ends only the wait for an earlier
// request, so that a reload loses no entry; Stop ends one that is running.
func (g *Game) Submit(ctx context.Context, seen Revision, request session.Request) (session.Reply, error) {
	if err := g.acquire(ctx, seen); err != nil {
		return session.Reply{}, err
	}
	defer g.release()
	g.script.begin(textOf(request))
	reply := g.run(g.session, request)
	g.settle(reply)
	return reply, nil
}

// Begin leaves the present game, which stays on disk, and starts another with a script as its first entry.
// The script may be nil. If it is refused, the present game goes on as it was.
func (g *Game) Begin(ctx context.Context, seen Revision, options interp.Options, script *lang.Source) (session.Reply, error) {
	if err := g.acquire(ctx, seen); err != nil {
		return session.Reply{}, err
	}
	defer g.release()
	if err := g.mayLeave(seen); err != nil {
		return session.Reply{}, err
	}
	next, earlier := session.Start(g.host, options), g.script
	g.script = recorder{serial: earlier.serial}
	var reply session.Reply
	if script != nil {
		reply = g.run(next, session.Run{Source: script, Asks: true})
	}
	if reply.Failed && len(next.History().Played) == 0 {
		g.script = earlier
		return reply, nil
	}
	g.replace(next)
	g.settle(reply)
	return reply, nil
}

// Resume takes up a stored game, or with id 0 the last one played. It must come before any request.
func (g *Game) Resume(id int) (session.Resumed, error) {
	g.playing <- struct{}{}
	defer g.release()
	return g.resume(id)
}

func (g *Game) resume(id int) (session.Resumed, error) {
	earlier := g.script
	g.script = recorder{serial: earlier.serial}
	next, resumed, err := session.Resume(g.host, id)
	if err != nil {
		g.script = earlier
		return resumed, err
	}
	g.replace(next)
	g.settle(resumed.Reply)
	return resumed, nil
}

// Stop ends the request that is running, if one is. Its entry changes nothing.
func (g *Game) Stop() {
	if stop := g.stop.Load(); stop != nil {
		(*stop)()
	}
}

// Close stops any request, refuses later ones, and lets another process resume the game.
func (g *Game) Close() error {
	g.Stop()
	g.playing <- struct{}{}
	defer g.release()
	if g.closed {
		return nil
	}
	g.closed = true
	return g.session.Close()
}

func (g *Game) acquire(ctx context.Context, seen Revision) error {
	select {
	case g.playing <- struct{}{}:
	case <-time.After(longestWait):
		return ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
	switch {
	case g.closed:
		g.release()
		return ErrClosed
	case seen != g.View().Revision:
		g.release()
		return ErrStale
	}
	return nil
}

func (g *Game) release() { <-g.playing }

// run submits a request. While a slow one runs, the View says so.
func (g *Game) run(s *session.Session, request session.Request) session.Reply {
	ctx, stop := context.WithTimeout(context.Background(), longestRequest)
	defer stop()
	g.stop.Store(&stop)
	announced := make(chan struct{})
	slow := time.AfterFunc(noticeableRun, func() {
		g.setRunning(true)
		close(announced)
	})
	defer func() {
		if !slow.Stop() {
			<-announced
			g.setRunning(false)
		}
	}()
	return s.Submit(ctx, request)
}

func (g *Game) setRunning(running bool) {
	view := *g.View()
	view.Running = running
	g.show(&view)
}

func textOf(request session.Request) string {
	entered, _ := request.(session.Enter)
	return entered.Text
}

func (g *Game) replace(next *session.Session) {
	g.noteLeaving(next)
	_ = g.session.Close() // at worst its lock is held until the process ends
	g.session = next
}

func (g *Game) settle(reply session.Reply) {
	g.script.end(reply, len(g.session.History().Played))
	g.publish(reply.Question)
}

func (g *Game) publish(question *session.Question) {
	g.requests++
	history := g.session.History()
	view := &View{
		Revision: Revision(g.epoch + "-" + strconv.Itoa(g.requests)),
		ID:       g.session.ID(),
		Played:   len(history.Played),
		CanUndo:  history.CanUndo(),
		CanRedo:  history.CanRedo(),
		Unsaved:  g.session.Unsaved(),
		Left:     g.left,
		Question: question,
		Asking:   g.script.asking,
		Last:     g.script.last,
		state:    &state{game: g.session.Copy()},
	}
	view.Round, view.Turn = g.session.Turn()
	for _, f := range g.followers {
		f.Settled(view)
	}
	g.show(view)
}

func (g *Game) show(view *View) {
	view.outdated = make(chan struct{})
	if old := g.view.Swap(view); old != nil {
		close(old.outdated)
	}
}
