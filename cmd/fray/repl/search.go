package repl

import (
	"github.com/chzyer/readline"

	"fray/lang/spell"
)

var searchStatus = spell.PatternOf("((?:failing )?(?:bck|fwd)-i-search): ([^\x1b]*)\x1b\\[4m \x1b\\[0m\r")

// search follows Ctrl-R. It stands as readline's output, since only there does readline say how a search is going.
type search struct {
	prompt string // to show while the search lasts
}

func (s *search) active() bool { return s.prompt != "" }

func (s *search) Write(p []byte) (int, error) {
	if status := searchStatus().FindSubmatch(p); status != nil {
		s.prompt = string(status[1]) + " `" + string(status[2]) + "`: "
	}
	return len(p), nil
}

// after ends the search, unless the key was one that readline goes on searching with.
func (s *search) after(pressed key) {
	switch pressed {
	case readline.CharBckSearch, readline.CharFwdSearch, readline.CharBackspace, readline.CharCtrlH:
	default:
		if !pressed.isText() {
			s.prompt = ""
		}
	}
}
