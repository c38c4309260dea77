package serve

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	"fray/cmd/fray/serve/web"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var client = &http.Client{
	Transport:     &http.Transport{MaxIdleConnsPerHost: 100},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// send makes a request, with headers given as names and values.
func send(t testing.TB, method, address, body string, headers ...string) *http.Response {
	t.Helper()
	r, err := http.NewRequest(method, address, strings.NewReader(body))
	check(t, err)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	if host := r.Header.Get("Host"); host != "" {
		r.Host = host
	}
	response, err := client.Do(r)
	check(t, err)
	t.Cleanup(func() { response.Body.Close() })
	return response
}

func textOf(t testing.TB, response *http.Response) string {
	t.Helper()
	text, err := io.ReadAll(response.Body)
	check(t, err)
	return string(text)
}

// openDoor opens a door to a screen that says what it was asked, and has a stream at /events.
func openDoor(t *testing.T, rules doorRules) (d *door, origin, base string) {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "reached ", r.URL.Path, r.FormValue("a")) })
	mux.HandleFunc("/events", func(w http.ResponseWriter, r *http.Request) {
		web.Stream(w, r, func() ([]web.Message, <-chan struct{}) { return nil, nil })
	})
	d = newDoor(web.WithShared(mux), rules)
	check(t, d.listen(loopback, 0))
	go d.server.Serve(d.listener)
	t.Cleanup(d.close)
	return d, d.origin(loopback), d.origin(loopback) + "/" + d.token() + "/"
}

func TestGuards(t *testing.T) {
	d, origin, base := openDoor(t, gmRules)
	_, theirOrigin, theirBase := openDoor(t, playersRules)
	own, port := []string{"Origin", origin}, fmt.Sprint(":", d.port)
	for _, c := range []struct {
		name, method, address, body string
		headers                     []string
		status                      int
		reached                     string
	}{
		{"a page", "GET", base, "", nil, 200, "/"},
		{"a post", "POST", base + "do", "a=!", own, 200, "/do!"},
		{"by the name localhost", "GET", base + "x", "", []string{"Host", "localhost" + port}, 200, "/x"},
		{"an asset", "GET", base + "web/base.css", "", nil, 200, ""},
		{"no last slash", "GET", strings.TrimSuffix(base, "/"), "", nil, 303, ""},
		{"a player's page", "GET", theirBase + "players", "", nil, 200, "/players"},
		{"a player's link cut short", "GET", theirBase, "", nil, 303, ""},

		{"no token", "GET", origin + "/", "", nil, 403, ""},
		{"an asset with no token", "GET", origin + "/web/base.css", "", nil, 403, ""},
		{"a stream with no token", "GET", origin + "/events", "", nil, 403, ""},
		{"a post with no token", "POST", origin + "/do", "", own, 403, ""},
		{"part of the token", "GET", base[:len(base)-2] + "/", "", nil, 403, ""},
		{"more than the token", "GET", base[:len(base)-1] + "A/", "", nil, 403, ""},
		{"the players' token", "GET", strings.Replace(theirBase, theirOrigin, origin, 1), "", nil, 403, ""},
		{"the GM's token at the players' door", "GET", strings.Replace(base, origin, theirOrigin, 1), "", nil, 403, ""},

		{"another host", "GET", base, "", []string{"Host", "rebound.test" + port}, 403, ""},
		{"a host that starts well", "GET", base, "", []string{"Host", "localhost.rebound.test" + port}, 403, ""},
		{"another port", "GET", base, "", []string{"Host", "127.0.0.1:1"}, 403, ""},
		{"a post with no origin", "POST", base + "do", "", nil, 403, ""},
		{"a post from a sandbox", "POST", base + "do", "", []string{"Origin", "null"}, 403, ""},
		{"a post from the players' page", "POST", base + "do", "", []string{"Origin", theirOrigin}, 403, ""},
		{"a read from another site", "GET", base, "", []string{"Origin", "http://other.test"}, 403, ""},

		{"PUT", "PUT", base + "do", "", own, 405, ""},
		{"DELETE", "DELETE", base + "do", "", own, 405, ""},
		{"OPTIONS", "OPTIONS", base + "do", "", own, 405, ""},
		{"a player's post", "POST", theirBase + "players", "", []string{"Origin", theirOrigin}, 405, ""},

		{"a body at the limit", "POST", base + "do", strings.Repeat("b", mostBodyBytes), own, 200, "/do"},
		{"a body over it", "POST", base + "do", strings.Repeat("b", mostBodyBytes+1), own, 413, ""},
		{"a broken form", "POST", base + "do", "a=%", own, 400, ""},
	} {
		response := send(t, c.method, c.address, c.body, c.headers...)
		text := textOf(t, response)
		_, reached, _ := strings.Cut(text, "reached ")
		if response.StatusCode != c.status || reached != c.reached {
			t.Errorf("%s: status %d, %.80q", c.name, response.StatusCode, text)
		}
		policy := response.Header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: the policy is %q", c.name, policy)
		}
		if h := response.Header; h.Get("Referrer-Policy") != "same-origin" || h.Get("Set-Cookie") != "" {
			t.Errorf("%s: the token could leak: %v", c.name, h)
		}
	}
	if got := send(t, "GET", base, "", "Padding", strings.Repeat("x", 2*mostHeaderBytes)).StatusCode; got != 431 {
		t.Errorf("long headers: status %d", got)
	}
}

func TestATicketWorksOnceAndSoon(t *testing.T) {
	d, origin, base := openDoor(t, gmRules)
	address := origin + "/" + d.issueTicket()
	if got := send(t, "GET", address, "").Header.Get("Location"); origin+got != base {
		t.Errorf("it leads to %q", got)
	}
	if got := send(t, "GET", address, "").StatusCode; got != 403 {
		t.Errorf("used again: status %d", got)
	}
	d.ticket.Store(&ticket{"old", time.Now().Add(-time.Second)})
	if got := send(t, "GET", origin+"/old", "").StatusCode; got != 403 {
		t.Errorf("used late: status %d", got)
	}
}

func TestViewersAreLimited(t *testing.T) {
	_, _, base := openDoor(t, playersRules)
	var last *http.Response
	for i := range 100 {
		if last = send(t, "GET", base+"events", ""); last.StatusCode != 200 {
			t.Fatalf("viewer %d: status %d", i+1, last.StatusCode)
		}
	}
	if got := send(t, "GET", base+"events", "").StatusCode; got != 503 {
		t.Fatalf("one too many: status %d", got)
	}
	last.Body.Close()
	for send(t, "GET", base+"players", "").StatusCode != 200 { // once the server has seen that viewer go
		time.Sleep(time.Millisecond)
	}
}

func TestConnectionsAreLimited(t *testing.T) {
	g := newGate(nil)
	count := func(address string) (admitted int) {
		for g.enter(netip.MustParseAddr(address)) {
			admitted++
		}
		return admitted
	}
	if one, other, here := count("192.168.0.2"), count("192.168.0.3"), count(loopback); one != 24 || other != 24 || here != 452 {
		t.Errorf("admitted %d, %d and %d", one, other, here)
	}
	g.leave(netip.MustParseAddr("192.168.0.2"))
	if got := count("192.168.0.2"); got != 1 {
		t.Errorf("after one left, admitted %d", got)
	}
}

func TestAClosedConnectionMakesRoom(t *testing.T) {
	d, _, base := openDoor(t, gmRules)
	for range mostConnections + 10 {
		textOf(t, send(t, "GET", base, "", "Connection", "close"))
	}
	if got := d.listener.Addr().(*net.TCPAddr).IP; !got.IsLoopback() {
		t.Errorf("it listens on %v", got)
	}
}

func TestOnlyTheLocalNetworkIsNearby(t *testing.T) {
	campus := func() []netip.Prefix { return []netip.Prefix{netip.MustParsePrefix("192.0.2.7/24")} }
	for address, want := range map[string]bool{
		"127.0.0.1": true, "192.168.1.9": true, "10.1.2.3": true, "192.0.2.200": true, "198.51.100.1": false, "203.0.113.1": false,
	} {
		if got := isNearby(netip.MustParseAddr(address), campus); got != want {
			t.Errorf("%s: got %t", address, got)
		}
	}
}

func TestASharedDoorAnswersOnlyToItsAddress(t *testing.T) {
	local := &net.TCPAddr{IP: net.IPv4(192, 168, 1, 5), Port: 4000}
	ctx := context.WithValue(context.Background(), http.LocalAddrContextKey, local)
	for host, want := range map[string]bool{"192.168.1.5:4000": true, "localhost:4000": false, "rebound.test:4000": false} {
		if got := isOwnHost((&http.Request{Host: host}).WithContext(ctx)); got != want {
			t.Errorf("%s: got %t", host, got)
		}
	}
}
