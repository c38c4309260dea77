package session

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fray/interp"
	"fray/lang"
	"fray/rules"
)

// scriptPath completes the name of a file to write. `use` and `fray test` read only .fray files.
func scriptPath(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		path = filepath.Join(home, path[2:])
	}
	if !interp.IsScript(path) {
		path += ".fray"
	}
	return path
}

func (s *Session) save(ctx context.Context, st *step, path string) {
	if !s.mayWrite(st, path) {
		return
	}
	text := s.game.SaveIn(filepath.Dir(path))
	if err := s.tryLoading(ctx, &lang.Source{Name: path, Text: text}); errors.Is(err, interp.ErrInterrupted) {
		s.refuse(err, false)
		return
	} else if err != nil {
		s.fail(fmt.Errorf("%s is not written, as this game would not load from it: %s. "+
			"`fray --resume` still returns to the game, and `export` writes its combatants", path, firstLine(err)))
		return
	}
	if !s.write(path, text) {
		return
	}
	limit := ""
	if s.options.MaxSteps > interp.DefaultMaxSteps {
		limit = fmt.Sprintf(" --max-steps %d", s.options.MaxSteps)
	}
	s.notify(Remark, "Saved the game to %s; `fray %s%s` plays on from here.", path, shellWord(path), limit)
}

func shellWord(path string) string {
	if strings.ContainsAny(path, " '()&;") {
		return `"` + path + `"`
	}
	return path
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

// tryLoading plays a save with no other file to hand, and sees that it comes to the present game.
func (s *Session) tryLoading(ctx context.Context, save *lang.Source) error {
	noFiles := func(string) (*lang.Source, error) { return nil, fs.ErrNotExist }
	loaded := interp.NewGame(noFiles, interp.Options{MaxSteps: max(s.options.MaxSteps, interp.DefaultMaxSteps)})
	if _, err := loaded.Enter(ctx, save, func(rules.Event) {}); err != nil {
		return err
	}
	if loaded.Digest() != s.game.Digest() {
		return errors.New("it plays differently")
	}
	return nil
}

func (s *Session) export(ctx context.Context, st *step, path, side string) {
	exported, err := s.game.ExportTo(ctx, path, side)
	if err != nil {
		s.refuse(err, false)
		return
	}
	if st.consent == notAsked {
		for _, lost := range exported.Lost {
			s.notify(Warning, "The export cannot carry %s.", lost)
		}
	}
	replaces := s.host.Exists(path)
	if replaces && !s.backUp(st, path, exported) {
		return
	}
	if !s.write(path, exported.Text) {
		return
	}
	s.notify(Remark, "Exported to %s; `use` it in another game.", path)
	if replaces {
		s.notify(Remark, "The old file is kept as %s.", s.backupOf(path))
	}
}

func (s *Session) backupOf(path string) string {
	if s.host.Backup != nil {
		return s.host.Backup(path)
	}
	return path + ".bak"
}

// backUp says what an export would lose of a file, and copies the file if the GM agrees to replace it.
func (s *Session) backUp(st *step, path string, exported interp.Exported) (done bool) {
	old, err := s.host.Read(path)
	if err == nil && len(old.Text) > lang.MaxSource {
		err = errors.New("it is larger than 8 MB")
	}
	if err != nil {
		s.fail(fmt.Errorf("%s is left as it was, as no copy of it can be kept: %w", path, interp.Cause(err)))
		return false
	}
	if lacks := s.game.Language().Lacks(old, exported); len(lacks) > 0 && st.consent == notAsked {
		s.notify(Warning, "%s has what the export lacks: %s.", path, strings.Join(lacks, "; "))
	}
	return s.mayWrite(st, path) && s.write(s.backupOf(path), old.Text)
}

// mayWrite reports whether a file is new, or the GM has agreed to replace it.
func (s *Session) mayWrite(st *step, path string) bool {
	if !s.host.Exists(path) {
		return true
	}
	answer := s.confirm(st, lang.Printable(path)+" exists. Replace it?")
	if answer == declined {
		s.notify(Warning, "%s is left as it was.", path)
	}
	return answer == agreed
}

func (s *Session) write(path, text string) (written bool) {
	err := s.host.Write(path, text)
	if err != nil {
		s.fail(err)
	}
	return err == nil
}
