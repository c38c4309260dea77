package interp_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fray/interp"
	"fray/interp/assist"
	"fray/interp/transcript"
	"fray/lang"
	"fray/rules"
)

const fuzzSteps = 20_000

// scriptsIn returns the texts of the scripts that match some patterns.
func scriptsIn(f *testing.F, patterns ...string) (texts []string) {
	for _, pattern := range patterns {
		paths, err := filepath.Glob("../scripts/" + pattern + ".fray")
		must(f, err)
		for _, path := range paths {
			texts = append(texts, read(f, path))
		}
	}
	return texts
}

func examplesOfForms() (texts []string) {
	for _, form := range interp.Standard().Vocabulary().Forms() {
		texts = append(texts, form.Example)
	}
	return texts
}

var (
	piece = regexp.MustCompile(`"[^"\n]*"|[$\pL\d_]+|[-+<>=!]=|\.\.+|\S`)

	awkwardValues = []string{
		"0", "(-1)", "1000000000", "9223372036854775807", "(-9223372036854775807 - 1)", `""`, "true", "[]", "[[1], []]",
		"dice(d2)", "d1!", "0d6", "last.actor", "last.faces", "everyone()", "turn", "$me", "$foe", "this.weapon", "this.targets",
	}
)

// reword changes a script a word or a line at a time, which gets past the grammar far more often than a changed byte does.
// Each edit is five bytes: what to do, and two places.
func reword(text string, edits []byte) string {
	const editSize, mostEdits = 5, 8
	for edit := range slices.Chunk(edits[:min(len(edits), editSize*mostEdits)], editSize) {
		pieces := piece.FindAllStringIndex(text, -1)
		if len(edit) < editSize || len(pieces) == 0 {
			break
		}
		here := pieces[(int(edit[1])<<8|int(edit[2]))%len(pieces)]
		other := int(edit[3])<<8 | int(edit[4])
		there := pieces[other%len(pieces)]
		before, after := text[:here[0]], text[here[1]:]
		switch edit[0] % 4 {
		case 0:
			text = before + text[there[0]:there[1]] + after
		case 1:
			text = before + awkwardValues[other%len(awkwardValues)] + after
		case 2:
			text = before + after
		case 3:
			line, _, _ := strings.Cut(text[strings.LastIndex(text[:there[0]], "\n")+1:], "\n")
			at := strings.LastIndexAny(before, "\n{") + 1
			text = text[:at] + line + "\n" + text[at:]
		}
	}
	return text
}

// narrate runs a script with no files, and returns its transcript, or its errors as they are reported.
func narrate(t *testing.T, text string, quiet bool) (shown string, ended interp.Result, err error) {
	program, err := interp.Compile(noFiles, &lang.Source{Name: "fuzz.fray", Text: text})
	if err != nil {
		return err.(lang.Errors).Report(), ended, err
	}
	var out strings.Builder
	printer := transcript.NewPrinter(&out)
	listen := func(e rules.Event) {
		printer.Print(e)
		_, err := json.Marshal(e)
		must(t, err)
	}
	ended, err = program.Run(t.Context(), interp.Options{MaxSteps: fuzzSteps, Listen: listen, Quiet: quiet})
	if err != nil {
		out.WriteString(err.(lang.Errors).Report())
	}
	return out.String(), ended, err
}

// A script prints only text, and ends the same when nobody listens and when it has been formatted.
func FuzzRun(f *testing.F) {
	for _, text := range slices.Concat(examplesOfForms(), scriptsIn(f, "[cglmrt]*/*")) {
		f.Add(text, []byte{})
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		text = reword(text, edits)
		shown, narrated, err := narrate(t, text, false)
		lines := strings.ReplaceAll(shown, "\n", "")
		if lines != lang.Printable(lines) || strings.Contains(shown, "%!") && !strings.Contains(text, "%") {
			t.Fatalf("bad output: %q", shown)
		}
		if err != nil {
			return
		}
		ending := func(r interp.Result) string { return fmt.Sprint(cards(r.World, true), r.World.Dice.Pick(1e9)) }
		want := ending(narrated)

		_, silent, err := narrate(t, text, true)
		must(t, err)
		same(t, "a silent run of\n"+text, ending(silent), want)

		formatted, err := interp.Standard().Vocabulary().Format(&lang.Source{Text: text})
		must(t, err)
		_, tidy, err := narrate(t, formatted, false)
		must(t, err)
		same(t, "once formatted\n"+text, ending(tidy), want)
	})
}

// Each statement is an entry. One that fails changes nothing, and the rest can be saved, resumed and undone.
func FuzzGame(f *testing.F) {
	for _, text := range slices.Concat(examplesOfForms(), scriptsIn(f, "cases/*s", "minions/*", "language/[mst]*")) {
		f.Add(text, []byte{})
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		text = reword(text, edits)
		options := interp.Options{MaxSteps: fuzzSteps}
		game := interp.NewGame(noFiles, options)
		script := interp.Standard().Vocabulary().Parse(&lang.Source{Text: text}, 0)
		for _, stmt := range script.Stmts {
			before, entry := game.Digest(), script.Source.Slice(stmt.Pos())
			if _, err := tryEntry(game, entry); err != nil {
				same(t, "the refused "+entry+" in\n"+text, game.Digest(), before)
			}
		}
		live := game.Digest()
		_, _ = game.Export("") // it may refuse

		saved := interp.NewGame(noFiles, options)
		if _, err := saved.Enter(t.Context(), &lang.Source{Name: "saved.fray", Text: game.Save()}, nil); err != nil {
			t.Fatalf("%v in the save\n%s", err, game.Save())
		}
		same(t, "the save\n"+game.Save(), saved.Digest(), live)

		resumed := interp.NewGame(noFiles, options)
		must(t, resumed.Resume(interp.History{Played: slices.Clone(game.Played)}))
		same(t, "resuming\n"+text, resumed.Digest(), live)

		if game.CanUndo() {
			_, err := game.Undo()
			must(t, err)
			_, err = game.Redo()
			must(t, err)
			same(t, "undo and redo of\n"+text, game.Digest(), live)
		}
	})
}

// An editor asks about text that is half written, and must get places that are in it.
func FuzzEditor(f *testing.F) {
	for _, text := range slices.Concat(examplesOfForms(), scriptsIn(f, "cases/*s", "library/m*")) {
		f.Add(text, []byte{}, uint16(len(text)/2))
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte, cursor uint16) {
		text = reword(text, edits)
		offset := int(cursor) % (len(text) + 1)
		analysis := interp.Analyse(noFiles, lang.KeepTokens, &lang.Source{Name: "fuzz.fray", Text: text})
		_, hovered := assist.Hover(analysis, offset)
		spans := []lang.Span{hovered, assist.Definition(analysis, offset).Span}
		for span := range assist.Highlight(assist.Bound(analysis, analysis.Scripts[0]).Tokens) {
			spans = append(spans, span)
		}
		completer := assist.Completer{Knowledge: analysis.Knowledge, Prompt: true, Short: true}
		spans = append(spans, lang.Span{Start: int32(completer.Complete(text[:offset]).Start), End: int32(offset)})
		for _, span := range spans {
			if span.Start < 0 || span.End < span.Start || int(span.End) > len(text) {
				t.Fatalf("%v is no part of %q", span, text)
			}
		}
	})
}
