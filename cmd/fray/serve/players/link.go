package players

import (
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"strconv"
	"sync"

	"fray/cmd/fray/serve/live"
	"fray/cmd/fray/serve/web"
	"fray/interp/session"
)

var (
	errRenewed = errors.New("the link had already been renewed; this is the new one")
	errAsking  = errors.New("the table is waiting for an answer: give that first")
)

// linkPage is the GM's page for the players' link.
type linkPage struct {
	screen  *Screen
	sharing web.Sharing

	mutex   sync.Mutex
	renewed chan struct{} // closed when the link is replaced
}

// LinkPage returns the handler of the GM's page for the players' link, at /link and below.
func (s *Screen) LinkPage(sharing web.Sharing) http.Handler {
	p := &linkPage{screen: s, sharing: sharing, renewed: make(chan struct{})}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /link", p.servePage)
	mux.HandleFunc("GET /link/events", p.serveEvents)
	mux.HandleFunc("POST /link/figures", p.switchFigures)
	mux.HandleFunc("POST /link/renew", p.renew)
	mux.Handle("GET /link/{file}", web.Assets(files, "assets"))
	return mux
}

// address is one way to the players' view.
type address struct {
	Link string
	Code *qrCode // nil if no other device could open it
}

func (p *linkPage) drawAddresses(now *scene) template.HTML {
	var addresses []address
	for _, link := range p.sharing.Links() {
		a := address{Link: link}
		if p.sharing.Shared() {
			a.Code, _ = newQRCode(link) // only a text of thousands of bytes has none
		}
		addresses = append(addresses, a)
	}
	return templates.HTML("addresses", struct {
		Shared bool
		Game   *live.View
		First  address
		Others []address
	}{p.sharing.Shared(), now.view, addresses[0], addresses[1:]})
}

func drawSwitch(now *scene) template.HTML {
	return templates.HTML("switch", struct {
		Figures  bool
		Revision live.Revision
	}{now.figures, now.view.Revision})
}

func (p *linkPage) servePage(w http.ResponseWriter, _ *http.Request) {
	now := p.screen.scene.Load()
	body := struct{ Addresses, Switch template.HTML }{p.drawAddresses(now), drawSwitch(now)}
	web.WritePage(w, web.Page{
		Title:   "Players’ link",
		Screen:  web.Link,
		Styles:  []string{"link/link.css"},
		Scripts: []string{"link/link.js"},
		Body:    templates.HTML("link", body),
	})
}

func (p *linkPage) serveEvents(w http.ResponseWriter, r *http.Request) {
	web.Stream(w, r, func() ([]web.Message, <-chan struct{}) {
		now, renewed := p.screen.scene.Load(), p.nextRenewal()
		outdated := make(chan struct{})
		go func() {
			defer close(outdated)
			select {
			case <-now.outdated:
			case <-renewed:
			case <-r.Context().Done():
			}
		}()
		return []web.Message{
			{Name: "addresses", Data: string(p.drawAddresses(now))},
			{Name: "switch", Data: string(drawSwitch(now))},
		}, outdated
	})
}

func (p *linkPage) nextRenewal() <-chan struct{} {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.renewed
}

// renew replaces only the link that the page had, so that a double click does so once.
func (p *linkPage) renew(w http.ResponseWriter, r *http.Request) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if r.PostFormValue("link") != p.sharing.Links()[0] {
		web.Refuse(w, http.StatusConflict, errRenewed)
		return
	}
	if err := p.sharing.Renew(); err != nil {
		web.Refuse(w, http.StatusInternalServerError, err)
	}
	close(p.renewed)
	p.renewed = make(chan struct{})
}

func (p *linkPage) switchFigures(w http.ResponseWriter, r *http.Request) {
	allowed, err := strconv.ParseBool(r.PostFormValue("allowed"))
	if err != nil {
		web.Refuse(w, http.StatusBadRequest, errors.New("allowed must be true or false"))
		return
	}
	game := p.screen.game
	if game.View().Question != nil { // another entry would drop the one that is asking
		web.Refuse(w, http.StatusConflict, errAsking)
		return
	}
	statement := fmt.Sprintf("let $%s = %t", figuresVariable, allowed)
	reply, err := game.Submit(r.Context(), live.Revision(r.PostFormValue("revision")), session.Enter{Text: statement})
	switch {
	case err != nil:
		web.Refuse(w, http.StatusConflict, err)
	case reply.Failed:
		web.Refuse(w, http.StatusUnprocessableEntity, errors.New("that was not done: the table's transcript says why"))
	}
}
