package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"fray/interp/journal"
	"fray/interp/transcript"
	"fray/rules/prose"
)

func gamesCommand(out *output) *cobra.Command {
	return &cobra.Command{
		Use: "games", Short: "List the games that --resume can return to", Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			dir, err := journal.StateDir()
			if err != nil {
				return err
			}
			store, p := journal.StoreIn(dir), out.printer()
			games, err := store.Games()
			if len(games) == 0 {
				p.Line(prose.Plain, "No games yet: `fray` starts one.")
				return err
			}
			rows := [][]transcript.Cell{{{Text: "game"}, {Text: "last played"}, {Text: "entries"}, {Text: "began with"}}}
			for _, game := range games {
				rows = append(rows, gameRow(store, game))
			}
			p.Table("", rows)
			p.Line(prose.Plain, "`fray --resume N` returns to one. They are kept in %s", store)
			return nil
		},
	}
}

func gameRow(store journal.Store, game journal.Game) []transcript.Cell {
	var entries, began string
	contents, err := store.Read(game.ID)
	if err != nil {
		began = err.Error()
	} else {
		entries = strconv.Itoa(len(contents.Played))
		if len(contents.Played) > 0 {
			began = contents.Played[0].Label()
		}
	}
	return []transcript.Cell{
		{Text: strconv.Itoa(game.ID), Right: true}, {Text: game.Played.Format("2006-01-02 15:04")},
		{Text: entries, Right: true}, {Text: began},
	}
}
