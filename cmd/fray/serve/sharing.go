package serve

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/natefinch/atomic"

	"fray/cmd/fray/serve/live"
	"fray/interp/journal"
)

// sharing is the players' link. It follows the live game, to keep the link beside each game's journal.
type sharing struct {
	live.Deaf
	store       journal.Store
	gm, players *door

	mu       sync.Mutex
	opened   bool
	shared   bool
	game     int // the live one's number
	savedFor int // the game whose link is on disk
}

// keptLink is what a resumed game needs of the last sitting. The GM's token is not kept: a page that is left
// open keeps calling its old port, where anyone might have listened meanwhile.
type keptLink struct {
	Token  string `json:"players_token"`
	Port   int    `json:"players_port"`
	GMPort int    `json:"gm_port"`
}

// A player may have to type the token into a television. This much is 80 bits.
const playersTokenLength = 16

func newPlayersToken() string { return strings.ToLower(rand.Text()[:playersTokenLength]) }

func (s *sharing) open(shared bool, token string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.opened, s.shared = true, shared
	s.players.setToken(token)
	s.keep()
}

func (s *sharing) Settled(view *live.View) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.game = view.ID
	s.keep()
}

// keep writes the live game's link, if that is still to do. After a failure it tries again at the next entry.
func (s *sharing) keep() {
	if s.opened && s.game != 0 && s.game != s.savedFor && s.save(s.game, s.players.token()) == nil {
		s.savedFor = s.game
	}
}

// save writes a file that only its owner can read.
func (s *sharing) save(game int, token string) error {
	text, _ := json.Marshal(keptLink{token, s.players.port, s.gm.port}) // it always marshals
	return atomic.WriteFile(s.store.LinkPath(game), bytes.NewReader(text))
}

// load returns a game's link, or none.
func (s *sharing) load(game int) (kept keptLink) {
	text, err := os.ReadFile(s.store.LinkPath(game))
	if err != nil || json.Unmarshal(text, &kept) != nil || len(kept.Token) < playersTokenLength {
		return keptLink{}
	}
	return kept
}

func (s *sharing) Shared() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.shared
}

func (s *sharing) Links() (links []string) {
	if s.Shared() {
		networks := ownNetworks()
		slices.SortStableFunc(networks, func(a, b netip.Prefix) int { return unlikeness(a.Addr()) - unlikeness(b.Addr()) })
		for _, network := range networks {
			links = append(links, s.players.address(network.Addr().String()))
		}
	}
	if links == nil {
		return []string{s.players.address(loopback)}
	}
	return links
}

// unlikeness is least for the addresses that home routers give out. The others are often of virtual networks.
func unlikeness(address netip.Addr) int {
	for i, usual := range []string{"192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"} {
		if netip.MustParsePrefix(usual).Contains(address) {
			return i
		}
	}
	return 3
}

// Renew also replaces the link of every stored game that had the old one, so that resuming none brings it back.
func (s *sharing) Renew() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	old, token := s.players.token(), newPlayersToken()
	s.players.setToken(token)
	games, err := s.store.Games()
	for _, game := range games {
		if s.load(game.ID).Token == old {
			err = errors.Join(err, s.save(game.ID, token))
		}
	}
	if err != nil {
		return fmt.Errorf("the link is renewed, but resuming may bring back the old one: %w", err)
	}
	return nil
}
