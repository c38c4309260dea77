package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"fray/cmd/fray/files"
	"fray/cmd/fray/serve"
	"fray/cmd/fray/serve/folder"
	"fray/cmd/fray/serve/live"
	"fray/interp"
	"fray/interp/journal"
	"fray/interp/session"
	"fray/lang"
)

// serving is the flags of `fray serve`.
type serving struct {
	settings
	out                   *output
	resume, share, noOpen bool
	port                  whole
}

func serveCommand(out *output) *cobra.Command {
	s := &serving{out: out, port: whole{low: 1024, high: 65535}}
	cmd := &cobra.Command{
		Use:   "serve [FILE]",
		Short: "Play in a browser, with a view for the players and a bench for balancing",
		Long: "Serve starts a game in your browser, after running FILE. It needs no account and no internet.\n\n" +
			"The browser reaches only the .fray files under this folder, or under FILE's if that is elsewhere.",
		Example:           "  fray serve\n  fray serve ambush.fray --share\n  fray serve --resume --share",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeScripts,
		RunE:              func(cmd *cobra.Command, args []string) error { return s.run(cmd.Context(), args) },
	}
	s.register(cmd, true)
	resumeFlag(cmd, &s.resume)
	cmd.Flags().BoolVar(&s.share, "share", false, "open the players' view, and only that, to the local network")
	cmd.Flags().Var(&s.port, "port", "the port of the players' view; by default any free one")
	cmd.Flags().BoolVar(&s.noOpen, "no-open", false, "print the address, but do not open the browser")
	return cmd
}

func (s *serving) run(ctx context.Context, args []string) (err error) {
	stateDir, err := journal.StateDir()
	if err != nil {
		return fmt.Errorf("there is nowhere to keep the game; set XDG_STATE_HOME: %w", err)
	}
	var script *lang.Source
	if len(args) > 0 && !s.resume {
		if script, err = readAndGoNear(args[0]); err != nil {
			return err
		}
	}
	here, err := folder.Open(".")
	if err != nil {
		return files.Unreadable("this folder", err)
	}
	server := serve.New(here, stateDir, script)
	defer func() { err = cmp.Or(err, server.Close()) }()

	network := serve.Network{Share: s.share, PlayersPort: s.port.int()}
	if s.resume {
		network.Resumed, err = s.resumeIn(server.Game(), args)
	} else {
		err = s.beginIn(ctx, server.Game(), script)
	}
	if err != nil {
		return err
	}
	linkLost, err := server.Listen(network)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	s.announce(server, linkLost)
	if err := server.Serve(ctx); err != nil {
		return err
	}
	s.takeLeave(server.Game().View())
	return nil
}

// readAndGoNear reads a script. If that is outside the working folder, its own becomes the working folder.
func readAndGoNear(path string) (*lang.Source, error) {
	script, err := readScript(path)
	if err != nil || path == "-" {
		return script, err
	}
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(here, path)
	}
	if local, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(local) {
		script.Name = local
		return script, nil
	}
	script.Name = filepath.Base(path)
	return script, os.Chdir(filepath.Dir(path))
}

func (s *serving) beginIn(ctx context.Context, game *live.Game, script *lang.Source) error {
	var sources []*lang.Source
	if script != nil {
		sources = append(sources, script)
	}
	_, options, err := s.compile(sources)
	if err != nil {
		return err
	}
	reply, err := game.Begin(ctx, game.View().Revision, options, script)
	if err != nil || !reply.Failed || game.View().Played > 0 {
		return err
	}
	for _, event := range reply.Events {
		if failure, ok := event.(session.Failure); ok && failure.Faults != nil {
			return failure.Faults
		}
	}
	return interp.ErrInterrupted
}

func (s *serving) resumeIn(game *live.Game, args []string) (id int, err error) {
	if id, err = gameToResume(args); err != nil {
		return 0, err
	}
	resumed, err := game.Resume(id)
	if err != nil {
		return 0, err
	}
	fmt.Fprintf(s.out, "Resumed game %d.\n", resumed.ID)
	for _, event := range resumed.Events {
		if notice, ok := event.(session.Notice); ok {
			fmt.Fprintln(s.out, lang.Printable(notice.Text))
		}
	}
	return resumed.ID, nil
}

func (s *serving) announce(server *serve.Server, linkLost bool) {
	fmt.Fprintf(s.out, "Your table:    %s\n", server.Address())
	for _, link := range server.Sharing().Links() {
		fmt.Fprintf(s.out, "Players' view: %s\n", link)
	}
	if linkLost {
		fmt.Fprintln(s.out, "The players' link is a new one, as it is on another port than before.")
	}
	if !s.share {
		fmt.Fprintln(s.out, "Both open only on this computer; --share lets the players' phones in.")
	}
	fmt.Fprintln(s.out, "Every entry is saved. Ctrl-C stops.")
	_ = s.out.Flush() // its error is reported as the command ends
	if !s.noOpen {
		go openBrowser(server.Ticket())
	}
}

func (s *serving) takeLeave(view *live.View) {
	flags := ""
	if s.share {
		flags = " --share"
	}
	switch {
	case view.Unsaved:
		fmt.Fprintln(s.out, "Autosave had failed, so the latest entries are not on disk.")
	case view.ID != 0:
		fmt.Fprintf(s.out, "Game %d is saved: `fray serve --resume %[1]d%s` returns to it.\n", view.ID, flags)
	}
}

func openBrowser(address string) {
	opener := exec.Command("xdg-open", address)
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", address)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	}
	if opener.Run() != nil {
		fmt.Fprintln(os.Stderr, "fray: no browser would open; copy your table's address into one")
	}
}
