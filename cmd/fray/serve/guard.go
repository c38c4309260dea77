package serve

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"

	"fray/cmd/fray/serve/web"
)

// The token is the first part of the path, and not a cookie, which a browser would also send to every other port.
var safetyHeaders = map[string]string{
	"Content-Security-Policy":      web.Policy,
	"Referrer-Policy":              "same-origin",
	"Cache-Control":                "no-store",
	"X-Content-Type-Options":       "nosniff",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
}

// ServeHTTP passes a request to the screens, without its token, if it gets by every guard.
func (d *door) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range safetyHeaders {
		w.Header().Set(name, value)
	}
	token, path, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	key := d.key.Load()
	reads := r.Method == http.MethodGet || r.Method == http.MethodHead
	origin := r.Header.Get("Origin")

	switch {
	case !isOwnHost(r):
		http.Error(w, "Fray answers only at the address that it printed.", http.StatusForbidden)
	case origin != "http://"+r.Host && (origin != "" || !reads):
		http.Error(w, "Fray answers only its own pages.", http.StatusForbidden)
	case r.Method == http.MethodGet && d.redeem(token):
		http.Redirect(w, r, "/"+key.token+"/"+d.home, http.StatusSeeOther)
	case !sameToken(token, key.token):
		http.Error(w, "This link is incomplete, or has been replaced. The GM has the right one.", http.StatusForbidden)
	case !reads && (r.Method != http.MethodPost || !d.takesPosts):
		http.Error(w, "That cannot be done here.", http.StatusMethodNotAllowed)
	case reads && path == "" && r.URL.Path != "/"+token+"/"+d.home:
		http.Redirect(w, r, "/"+token+"/"+d.home, http.StatusSeeOther)
	default:
		d.admit(w, r, key)
	}
}

// isOwnHost reports whether a request names the very address that it came to. Any other name may be a stranger's.
func isOwnHost(r *http.Request) bool {
	local := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return r.Host == local.String() || local.IP.IsLoopback() && r.Host == "localhost:"+strconv.Itoa(local.Port)
}

// admit answers a request within the limits, and for as long as its key is good.
func (d *door) admit(w http.ResponseWriter, r *http.Request, key *key) {
	select {
	case d.requests <- struct{}{}:
		defer func() { <-d.requests }()
	default:
		http.Error(w, "Too many pages are open on this game. Close one, and try again.", http.StatusServiceUnavailable)
		return
	}
	if r.Method == http.MethodPost && !readWhole(w, r) {
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(key.good, cancel)()
	http.StripPrefix("/"+key.token, d.screens).ServeHTTP(w, r.WithContext(ctx))
}

// readWhole reads a request's body ahead, so that no screen acts on a part of one.
func readWhole(w http.ResponseWriter, r *http.Request) (whole bool) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, mostBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		http.Error(w, "That is too large: the limit is 4 MB.", http.StatusRequestEntityTooLarge)
		return false
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	if err != nil || r.ParseForm() != nil {
		http.Error(w, "That request did not arrive whole.", http.StatusBadRequest)
		return false
	}
	return true
}
