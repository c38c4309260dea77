package table

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"fray/cmd/fray/serve/live"
	"fray/cmd/fray/sheet"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
	"fray/scripts"
)

// This file is the ways to fill a table: an example, a library, a file or a pasted stat block.

// shelf is what a game can start from.
type shelf struct {
	Examples, Libraries []offer
	Files               []string
	Left                []live.Left
	IsKept              bool // there is a game that a new one would take the place of
}

type offer struct{ Name, Summary string }

func (t *Table) shelf() shelf {
	view := t.game.View()
	s := shelf{Files: t.folder.Scripts(), Left: view.Left, IsKept: view.ID != 0}
	examples := scripts.Examples()
	for _, name := range slices.Sorted(maps.Keys(examples)) {
		s.Examples = append(s.Examples, offer{name, examples[name].Summary})
	}
	for _, name := range scripts.Libraries() {
		text, _ := scripts.Library(name)
		summary, _, _ := strings.Cut(strings.TrimPrefix(text, "# "), "\n")
		summary, _, _ = strings.Cut(summary, " Bring it in")
		s.Libraries = append(s.Libraries, offer{name, summary})
	}
	return s
}

// opening returns the script that a new game starts with, or nil for an empty one.
func (t *Table) opening(sent url.Values) (*lang.Source, error) {
	if sent.Has("file") {
		return t.folder.Read(sent.Get("file"))
	}
	if !sent.Has("example") {
		return nil, nil
	}
	name := sent.Get("example")
	example, ok := scripts.Examples()[name]
	if !ok {
		return nil, fmt.Errorf("there is no example %s", spell.Quote(name))
	}
	return &lang.Source{Name: name + ".fray", Text: example.Text}, nil
}

// use returns the statement that brings a library or a file into the present game.
func (s scene) use(sent url.Values) (string, error) {
	if library := sent.Get("library"); slices.Contains(scripts.Libraries(), library) {
		return "use " + library, nil
	}
	file := sent.Get("file")
	if file == "" || checkLine(file) != nil {
		return "", errors.New("choose a library or a file")
	}
	return "use " + spell.QuoteText(file), nil
}

func pasteForm(s scene, _ url.Values) (*form, error) {
	block := plainField(rules.Option{Word: "block", Required: true}, "Stat block")
	block.Area = true
	block.Placeholder = "Space Marines (Level 3; squad size 3; 6/6/6; armour 10; damage 4d6)"
	side := plainField(rules.Option{Word: "side", Help: "usually the enemies"}, "Side")
	side.Suggestions = sideNames(s.World)
	f := &form{
		Title: "Paste a stat block", Button: "Add", Wide: true, Fields: []*field{block, side},
		Intro: "Traveller, Cepheus and Rogue Trader stat blocks, Grunts squads, Foundry exports and weapon tables. " +
			"The transcript shows how it was read.",
	}
	f.statement = func(sent url.Values) (string, error) {
		text := strings.ReplaceAll(block.typed(sent), "\r\n", "\n")
		if text == "" {
			return "", &fieldError{block, errNeeded}
		}
		if named := side.typed(sent); named != "" {
			if err := cmp.Or(checkLine(named), sheet.CheckSide(named)); err != nil {
				return "", &fieldError{side, fmt.Errorf("will not do: %w", err)}
			}
		}
		return s.declarations(&lang.Source{Name: "the paste", Text: text}, side.typed(sent))
	}
	return f, nil
}

// declarations returns the statements for a paste. Only stat blocks are read, so no other statement in it is ever run.
func (s scene) declarations(paste *lang.Source, side string) (string, error) {
	if squads := s.squadBlocks(paste, side); squads != nil {
		return strings.Join(squads, "\n"), nil
	}
	result, err := sheet.Import(sheet.Options{Side: side, Game: s.Knowledge}, paste)
	return strings.TrimSpace(result.Script), err
}

// squadBlocks returns the paste's lines if all are stat blocks that the language itself reads, and otherwise nil.
func (s scene) squadBlocks(paste *lang.Source, side string) (blocks []string) {
	script := s.words.Parse(paste, 0)
	if len(script.Errors) > 0 {
		return nil
	}
	for _, stmt := range script.Stmts {
		block, ok := stmt.(*lang.Sheet)
		if !ok {
			return nil
		}
		text := paste.Slice(block.Pos())
		if block.Side == nil && side != "" {
			text = strings.TrimSuffix(text, ".") + ", " + s.name(side)
		}
		blocks = append(blocks, text)
	}
	return blocks
}
