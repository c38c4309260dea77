package serve

import (
	"net/http"

	playersview "fray/cmd/fray/serve/players"
)

// mount puts each screen behind its door. A screen may use s.game, s.folder, s.stateDir, s.script and s.sharing.
// The players' door lets in only GET, so nothing there can change the game.
func (s *Server) mount(gm, players *http.ServeMux) {
	// The table: "/{$}" and "/table/".

	// The bench: "/bench" and "/bench/".

	// The players' view: "/players" and "/players/" for them, and "/link" and "/link/" for the GM.
	audience := playersview.New(s.game)
	view, link := audience.View(), audience.LinkPage(s.sharing)
	players.Handle("/players", view)
	players.Handle("/players/", view)
	gm.Handle("/link", link)
	gm.Handle("/link/", link)
}
