package players

import (
	"slices"
	"sync"
)

// chronicle is the players' log of a whole game. It may be read while entries are added.
type chronicle struct {
	mutex      sync.Mutex
	marks      []mark // one for each of the game's entries
	happenings []happening
}

// mark is where an entry left things.
type mark struct {
	moment
	happenings int
}

// after returns the moment after the game's first few entries.
func (c *chronicle) after(entries int) moment {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.markAfter(entries).moment
}

func (c *chronicle) markAfter(entries int) mark {
	if entries == 0 {
		return mark{}
	}
	return c.marks[entries-1]
}

// rewind forgets all but the first few entries.
func (c *chronicle) rewind(entries int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.happenings = c.happenings[:c.markAfter(entries).happenings]
	c.marks = c.marks[:entries]
}

func (c *chronicle) add(a account) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.happenings = append(c.happenings, a.happenings...)
	c.marks = append(c.marks, mark{a.moment, len(c.happenings)})
}

// excerpt is a stretch of the log. It counts only what the players are told, so its numbers have no gaps.
type excerpt struct {
	earlier    int // how many happenings come before it
	happenings []happening
}

// before returns at most n happenings, which end at some count or else with the log.
func (c *chronicle) before(end, n int) excerpt {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	end = min(end, len(c.happenings))
	start := max(0, end-n)
	return excerpt{start, slices.Clone(c.happenings[start:end])}
}

// item is a happening as a page lists it.
type item struct {
	happening
	Number int
}

// log is an excerpt as a page lists it, with the latest first.
type log struct {
	Earlier int
	Items   []item
}

func (e excerpt) listed(figures bool) log {
	listed := log{Earlier: e.earlier}
	for i, h := range slices.Backward(e.happenings) {
		if figures {
			h = h.withFigures()
		}
		listed.Items = append(listed.Items, item{h, e.earlier + i + 1})
	}
	return listed
}
