package serve

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"
)

const (
	loopback   = "127.0.0.1"
	everywhere = "0.0.0.0"
)

// The limits on requests, which docs/browser.md states.
const (
	mostBodyBytes   = 4 << 20
	mostHeaderBytes = 16 << 10
	longestHeader   = 10 * time.Second
	longestRead     = 30 * time.Second
	longestAnswer   = 2 * time.Minute // a stream has its own
	longestIdle     = 30 * time.Second
	ticketLife      = 2 * time.Minute
)

// doorRules are what differs between the GM's door and the players'.
type doorRules struct {
	home         string // the page that its address leads to
	takesPosts   bool
	mostRequests int // at once; an open page is one
}

var (
	gmRules      = doorRules{takesPosts: true, mostRequests: 64}
	playersRules = doorRules{home: "players", mostRequests: 100}
)

// door is a port, its token, and the screens behind them.
type door struct {
	doorRules
	screens  http.Handler
	key      atomic.Pointer[key]
	ticket   atomic.Pointer[ticket]
	requests chan struct{} // holds one for each that is being answered

	server   *http.Server
	listener net.Listener
	port     int
}

// key is a token, for as long as it is good.
type key struct {
	token  string
	good   context.Context
	revoke context.CancelFunc
}

// ticket stands in for the token, once.
type ticket struct {
	token   string
	expires time.Time
}

func newDoor(screens http.Handler, rules doorRules) *door {
	d := &door{doorRules: rules, screens: screens, requests: make(chan struct{}, rules.mostRequests)}
	d.setToken(rand.Text())
	d.server = &http.Server{
		Handler:                      d,
		MaxHeaderBytes:               mostHeaderBytes,
		ReadHeaderTimeout:            longestHeader,
		ReadTimeout:                  longestRead,
		WriteTimeout:                 longestAnswer,
		IdleTimeout:                  longestIdle,
		DisableGeneralOptionsHandler: true,
	}
	return d
}

// setToken ends every request that came with the last token.
func (d *door) setToken(token string) {
	good, revoke := context.WithCancel(context.Background())
	if old := d.key.Swap(&key{token, good, revoke}); old != nil {
		old.revoke()
	}
}

func (d *door) token() string { return d.key.Load().token }

func (d *door) issueTicket() string {
	t := &ticket{rand.Text(), time.Now().Add(ticketLife)}
	d.ticket.Store(t)
	return t.token
}

func (d *door) redeem(token string) bool {
	t := d.ticket.Load()
	return t != nil && sameToken(token, t.token) && time.Now().Before(t.expires) && d.ticket.CompareAndSwap(t, nil)
}

func sameToken(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

func (d *door) listen(host string, port int) error {
	listener, err := net.Listen("tcp4", net.JoinHostPort(host, strconv.Itoa(port)))
	if err != nil {
		return err
	}
	d.listener, d.port = newGate(listener), listener.Addr().(*net.TCPAddr).Port
	return nil
}

// listenNear listens on a port if that is free, and otherwise on any.
func (d *door) listenNear(host string, port int) error {
	if d.listen(host, port) == nil {
		return nil
	}
	return d.listen(host, 0)
}

func (d *door) origin(host string) string { return fmt.Sprintf("http://%s:%d", host, d.port) }

func (d *door) address(host string) string { return d.origin(host) + "/" + d.token() + "/" + d.home }

func (d *door) close() {
	d.key.Load().revoke()
	_ = d.server.Close() // nothing is lost with a socket
	if d.listener != nil {
		_ = d.listener.Close()
	}
}
