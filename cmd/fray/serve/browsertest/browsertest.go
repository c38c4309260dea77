// Package browsertest drives the screens of `fray serve` in headless Chromium, for tests.
package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"fray/cmd/fray/serve/web"
)

// patience is how long any one step may take. It is generous, as a busy computer is no failure.
const patience = time.Minute

// Serve serves some screens on loopback as `fray serve` does: under a token, with the
// shared assets and the content security policy. It returns their address, which ends in a slash.
func Serve(t testing.TB, screens http.Handler) string {
	underToken := http.StripPrefix("/token", web.WithShared(screens))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", web.Policy)
		underToken.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL + "/token/"
}

// Tab is a browser's tab, at a laptop's size. Its methods fail the test if they cannot do their work.
// So does any error on its console, a breach of the content security policy among them.
type Tab struct {
	t   testing.TB
	ctx context.Context
}

// Open starts a browser, which lasts until the test ends, and opens an address.
// With no Chromium it skips the test, or fails it if FRAY_REQUIRE_BROWSER is set.
func Open(t testing.TB, address string) *Tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU)
	options = append(options, chromedp.WSURLReadTimeout(patience))
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	options = append(options, chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	return newTab(t, ctx, address)
}

func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("FRAY_REQUIRE_BROWSER") != "" {
		t.Fatal("FRAY_REQUIRE_BROWSER is set, and there is no chromium on the PATH")
	}
	sayOnTerminal()
	t.Skip("this test needs a browser, and there is no chromium on the PATH")
	return ""
}

// sayOnTerminal goes round `go test ./...`, which shows nothing that a passing package prints.
var sayOnTerminal = sync.OnceFunc(func() {
	terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0)
	if err != nil {
		return // -v still tells of each skip
	}
	defer terminal.Close()
	suite := filepath.Base(os.Args[0])
	fmt.Fprintf(terminal, "%s: the tests that need a browser are skipped, as there is no chromium on the PATH\n", suite)
})

// Another opens an address in another window of the same browser.
func (tab *Tab) Another(address string) *Tab {
	tab.t.Helper()
	return newTab(tab.t, tab.ctx, address, chromedp.WithNewWindow(true))
}

func newTab(t testing.TB, parent context.Context, address string, options ...chromedp.ContextOption) *Tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(parent, options...)
	console, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range console {
			if err != nil {
				return
			}
			if isFault(message) {
				t.Errorf("the browser's console says: %s (%s)", message.Text, message.URL)
			}
		}
	}()
	t.Cleanup(func() {
		cancel()
		<-watched
	})
	tab := &Tab{t, ctx}
	tab.Resize(1440, 900)
	tab.Do(chromedp.Navigate(address))
	return tab
}

// isFault passes over a refused request or a lost connection, which a page must live with, but not a missing file.
func isFault(message chromedp.ConsoleMessage) bool {
	if message.Source == "network" {
		return notFound.MatchString(message.Text)
	}
	return message.IsException() || message.Type == "error"
}

var notFound = regexp.MustCompile(`status of (404|500)`)

// Run returns the value of any chromedp action.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return value
}

// Eval returns the value of some JavaScript, once any promise has settled.
func Eval[T any](tab *Tab, script string) T {
	tab.t.Helper()
	return Run(tab, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// Do takes any chromedp steps.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	Run(tab, chromedp.Steps(steps...))
}

// Click waits for an element to show, and clicks it.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Keys types into whatever has the focus. Package chromedp/kb has the special keys.
func (tab *Tab) Keys(keys string) {
	tab.t.Helper()
	tab.Do(chromedp.KeyEvent(keys))
}

// Text returns an element's text as it now shows, or "" if there is no such element.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return Eval[string](tab, fmt.Sprintf(`document.querySelector(%s)?.innerText ?? ""`, quote(selector)))
}

// WaitText waits until an element's text includes some text.
func (tab *Tab) WaitText(selector, text string) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf(`document.querySelector(%s)?.innerText.includes(%s)`, quote(selector), quote(text)))
}

// Wait waits until some JavaScript is true, even across a change of page.
func (tab *Tab) Wait(condition string) {
	tab.t.Helper()
	var err error
	for start := time.Now(); time.Since(start) < patience; time.Sleep(15 * time.Millisecond) {
		var holds bool
		if holds, err = chromedp.Run(tab.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")")); holds {
			return
		}
	}
	tab.t.Fatalf("never true: %s (error: %v)\nThe page says:\n%s", condition, err, tab.Text("body"))
}

// Resize sets the size of the window.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(width, height))
}

// Scheme has the browser prefer "light" or "dark".
func (tab *Tab) Scheme(scheme string) {
	tab.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		tab.t.Fatal(err)
	}
}

// Screenshot writes what the window shows to a PNG file.
func (tab *Tab) Screenshot(path string) {
	tab.t.Helper()
	if err := os.WriteFile(path, Run(tab, chromedp.CaptureScreenshot()), 0o666); err != nil {
		tab.t.Fatal(err)
	}
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // a string always marshals
	return quoted
}
