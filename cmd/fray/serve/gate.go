package serve

import (
	"net"
	"net/netip"
	"slices"
	"sync"
)

// The limits on connections to one door, which docs/browser.md states.
const (
	mostConnections       = 500
	mostDeviceConnections = 24 // from any one other device
)

// gate is a listener that hangs up on anyone beyond the local network, or over a limit.
type gate struct {
	net.Listener

	mu    sync.Mutex
	open  map[netip.Addr]int
	total int
}

func newGate(listener net.Listener) *gate {
	return &gate{Listener: listener, open: map[netip.Addr]int{}}
}

func (g *gate) Accept() (net.Conn, error) {
	for {
		conn, err := g.Listener.Accept()
		if err != nil {
			return nil, err
		}
		peer := conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap()
		if isNearby(peer, ownNetworks) && g.enter(peer) {
			return &gatedConn{conn.(*net.TCPConn), sync.OnceFunc(func() { g.leave(peer) })}, nil
		}
		_ = conn.Close()
	}
}

func (g *gate) enter(peer netip.Addr) (admitted bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.total >= mostConnections || !peer.IsLoopback() && g.open[peer] >= mostDeviceConnections {
		return false
	}
	g.total++
	g.open[peer]++
	return true
}

func (g *gate) leave(peer netip.Addr) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.total--
	g.open[peer]--
	if g.open[peer] == 0 {
		delete(g.open, peer)
	}
}

type gatedConn struct {
	*net.TCPConn
	leave func()
}

func (c *gatedConn) Close() error {
	c.leave()
	return c.TCPConn.Close()
}

// isNearby reports whether an address is a private one, or on one of this computer's networks.
func isNearby(peer netip.Addr, networks func() []netip.Prefix) bool {
	if peer.IsLoopback() || peer.IsPrivate() {
		return true
	}
	return slices.ContainsFunc(networks(), func(network netip.Prefix) bool { return network.Contains(peer) })
}

// ownNetworks returns this computer's IPv4 address on each network that it is joined to, but for loopback.
func ownNetworks() (networks []netip.Prefix) {
	cards, _ := net.Interfaces() // without them, there is only loopback
	for _, card := range cards {
		if card.Flags&net.FlagRunning == 0 || card.Flags&net.FlagLoopback != 0 {
			continue
		}
		addresses, _ := card.Addrs()
		for _, address := range addresses {
			if network, err := netip.ParsePrefix(address.String()); err == nil && network.Addr().Is4() {
				networks = append(networks, network)
			}
		}
	}
	return networks
}
