// Package serve is `fray serve`: the listeners, tokens, guards and limits around the screens.
//
// There are two doors, each with its own port and token. The GM's is only ever on loopback.
// The players' leads to their view and to nothing else.
package serve

import (
	"context"
	"errors"
	"net/http"

	"fray/cmd/fray/serve/folder"
	"fray/cmd/fray/serve/live"
	"fray/cmd/fray/serve/web"
	"fray/interp/journal"
	"fray/lang"
)

// Server serves one live game.
type Server struct {
	game     *live.Game
	folder   *folder.Folder
	stateDir string       // for what must outlast the process, such as drafts
	script   *lang.Source // FILE, named as it is from the folder; nil if there was none
	sharing  *sharing

	gm, players *door
}

// New returns a server with an empty game, which is kept under a journal.StateDir. It does not listen yet.
func New(files *folder.Folder, stateDir string, script *lang.Source) *Server {
	store := journal.StoreIn(stateDir)
	s := &Server{game: live.New(files.Host(store)), folder: files, stateDir: stateDir, script: script}
	gm, players := http.NewServeMux(), http.NewServeMux()
	s.gm = newDoor(web.WithShared(gm), gmRules)
	s.players = newDoor(web.WithShared(players), playersRules)
	s.sharing = &sharing{store: store, gm: s.gm, players: s.players}
	s.game.Follow(s.sharing)
	s.mount(gm, players)
	return s
}

// Game returns the live game.
func (s *Server) Game() *live.Game { return s.game }

// Network is where a Server listens.
type Network struct {
	Share       bool // the players' view is open to the local network
	PlayersPort int  // with 0, that of the resumed game, or any
	Resumed     int  // the game whose players' link should go on working, or 0
}

// Listen opens both doors. It reports whether the resumed game had a players' link that could not be kept.
func (s *Server) Listen(network Network) (linkLost bool, err error) {
	kept := s.sharing.load(network.Resumed)
	if err := s.gm.listenNear(loopback, kept.GMPort); err != nil {
		return false, err
	}

	host := loopback
	if network.Share {
		host = everywhere
	}
	if network.PlayersPort != 0 {
		err = s.players.listen(host, network.PlayersPort)
	} else {
		err = s.players.listenNear(host, kept.Port)
	}
	if err != nil {
		return false, err
	}
	token := kept.Token
	if s.players.port != kept.Port {
		token = newPlayersToken()
	}
	s.sharing.open(network.Share, token)
	return kept.Token != "" && token != kept.Token, nil
}

// Address returns the GM's address.
func (s *Server) Address() string { return s.gm.address(loopback) }

// Ticket returns an address that leads to the GM's, once and soon. Unlike that, it may be seen in a list of processes.
func (s *Server) Ticket() string { return s.gm.origin(loopback) + "/" + s.gm.issueTicket() }

// Sharing returns the players' link.
func (s *Server) Sharing() web.Sharing { return s.sharing }

// Serve answers requests until ctx is done.
func (s *Server) Serve(ctx context.Context) error {
	failed := make(chan error, 2)
	for _, d := range []*door{s.gm, s.players} {
		go func() { failed <- d.server.Serve(d.listener) }()
	}
	select {
	case <-ctx.Done():
		return nil
	case err := <-failed:
		return err
	}
}

// Close shuts both doors, and lets another process resume the game.
func (s *Server) Close() error {
	s.gm.close()
	s.players.close()
	return errors.Join(s.game.Close(), s.folder.Close())
}
