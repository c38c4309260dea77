package table

import (
	"net/url"
	"sync"

	"fray/rules"
)

// habits is what the GM last chose, which is offered first the next time.
type habits struct {
	sync.Mutex
	byName map[string]url.Values // each combatant's move and targets
	files  map[writing]string
}

// writing is the Save or the Export form of one game.
type writing struct {
	game int
	form string
}

func (h *habits) of(name string) url.Values {
	h.Lock()
	defer h.Unlock()
	return h.byName[name]
}

func (h *habits) note(sent url.Values) {
	h.Lock()
	defer h.Unlock()
	if h.byName == nil || len(h.byName) > rules.MaxCombatants {
		h.byName = map[string]url.Values{}
	}
	h.byName[sent.Get("actor")] = url.Values{"move": sent["move"], "target": sent["target"]}
}

func (h *habits) fileOf(w writing) string {
	h.Lock()
	defer h.Unlock()
	return h.files[w]
}

func (h *habits) noteFile(w writing, file string) {
	h.Lock()
	defer h.Unlock()
	if h.files == nil {
		h.files = map[writing]string{}
	}
	h.files[w] = file
}
