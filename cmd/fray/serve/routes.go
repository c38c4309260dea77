package serve

import (
	"net/http"
	"path/filepath"

	"fray/cmd/fray/serve/bench"
	playersview "fray/cmd/fray/serve/players"
	"fray/cmd/fray/serve/table"
	"fray/interp"
)

// mount puts each screen behind its door.
// The players' door lets in only GET, so nothing there can change the game.
func (s *Server) mount(gm, players *http.ServeMux) {
	audience := playersview.New(s.game)

	tableScreen := table.New(s.game, s.folder, audience.Sight)
	gm.Handle("/{$}", tableScreen)
	gm.Handle("/table/", tableScreen)

	config := bench.Config{Game: s.game, Folder: s.folder, Drafts: filepath.Join(s.stateDir, "drafts")}
	if s.script != nil && interp.IsScript(s.script.Name) {
		config.File = s.script.Name
	}
	workbench := bench.New(config)
	gm.Handle("/bench", workbench)
	gm.Handle("/bench/", workbench)

	view, link := audience.View(), audience.LinkPage(s.sharing)
	players.Handle("/players", view)
	players.Handle("/players/", view)
	gm.Handle("/link", link)
	gm.Handle("/link/", link)
}
