package serve

import (
	"context"
	"net"
	"os"
	"runtime"
	"strings"
	"testing"

	"fray/cmd/fray/serve/folder"
	"fray/cmd/fray/serve/live"
	"fray/interp/journal"
	"fray/interp/session"
)

// sitting is one run of `fray serve`.
type sitting struct {
	*Server
	t        testing.TB
	linkLost bool
}

func sit(t testing.TB, stateDir string, network Network) *sitting {
	files, err := folder.Open(t.TempDir())
	check(t, err)
	s := &sitting{Server: New(files, stateDir, nil), t: t}
	t.Cleanup(func() { _ = s.Close() })
	if network.Resumed != 0 {
		_, err = s.game.Resume(network.Resumed)
		check(t, err)
	}
	s.linkLost, err = s.Listen(network)
	check(t, err)
	go s.Serve(t.Context())
	return s
}

func (s *sitting) enter(text string) {
	s.t.Helper()
	reply, err := s.game.Submit(context.Background(), s.game.View().Revision, session.Enter{Text: text})
	if err != nil || reply.Failed {
		s.t.Fatalf("%s: %v %+v", text, err, reply.Events)
	}
}

func (s *sitting) link() string { return s.sharing.Links()[0] }

// besideLink returns the address of something that the players' page would load.
func besideLink(link, path string) string { return strings.TrimSuffix(link, "players") + path }

func opens(t *testing.T, link string) bool {
	return send(t, "GET", besideLink(link, "web/base.css"), "", "Connection", "close").StatusCode == 200
}

func TestShareOpensOnlyThePlayersDoor(t *testing.T) {
	for _, share := range []bool{false, true} {
		s := sit(t, t.TempDir(), Network{Share: share})
		gm, players := s.gm.listener.Addr().(*net.TCPAddr), s.players.listener.Addr().(*net.TCPAddr)
		if !gm.IP.IsLoopback() || players.IP.IsLoopback() == share {
			t.Errorf("with share %t, it listens on %v and %v", share, gm, players)
		}
		for _, path := range []string{"bench", "link", "table/events", "table/table.js", "players/../bench"} {
			response := send(t, "GET", besideLink(s.players.address(loopback), path), "")
			if response.StatusCode == 200 {
				t.Errorf("the players reach %s", path)
			}
		}
	}
}

func TestResumingKeepsOnlyThePlayersLink(t *testing.T) {
	state := t.TempDir()
	first := sit(t, state, Network{})
	first.enter("character Vera")
	check(t, first.Close())
	info, err := os.Stat(journal.StoreIn(state).LinkPath(1))
	check(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the link is kept with mode %v", info.Mode())
	}

	second := sit(t, state, Network{Resumed: 1})
	if second.link() != first.link() || second.linkLost || !opens(t, first.link()) {
		t.Errorf("the link was %s, and is %s", first.link(), second.link())
	}
	if second.gm.token() == first.gm.token() {
		t.Error("the GM's token is the old one")
	}
	if copied := sit(t, state, Network{Resumed: 1}); !copied.linkLost || copied.players.token() == first.players.token() {
		t.Error("with the port taken, the link should be a new one")
	}
	if fresh := sit(t, state, Network{}); fresh.linkLost || fresh.players.token() == first.players.token() {
		t.Error("a new game should have a link of its own")
	}
}

func TestRenewingCutsOffTheOldLinkForGood(t *testing.T) {
	state := t.TempDir()
	first := sit(t, state, Network{})
	first.enter("character Vera")
	_, err := first.game.Begin(context.Background(), first.game.View().Revision, live.FreshOptions(), nil)
	check(t, err)
	first.enter("character Anton")
	old := first.link()
	check(t, first.sharing.Renew())
	if opens(t, old) || !opens(t, first.link()) {
		t.Error("only the new link should open")
	}
	check(t, first.Close())
	for _, game := range []int{1, 2} {
		later := sit(t, state, Network{Resumed: game})
		if later.link() != first.link() {
			t.Errorf("game %d has the link %s, want %s", game, later.link(), first.link())
		}
		check(t, later.Close())
	}
}

func TestANewTokenEndsOpenStreams(t *testing.T) {
	d, _, base := openDoor(t, playersRules)
	stream := send(t, "GET", base+"events", "")
	d.setToken(newPlayersToken())
	if got := textOf(t, stream); got != "" {
		t.Errorf("the stream went on with %q", got)
	}
}
