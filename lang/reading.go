package lang

import (
	"runtime"
	"slices"
	"sync"
)

// reading is a statement as it reads by itself, before it has its block or its place among the others.
type reading struct {
	cut
	clause clause
	stmt   Stmt // nil if it is empty or faulty
	err    *Error
}

// read parses the statement. Most that the built-in words cannot read are a script's
// own verbs and kinds, so it does not stop to word a fault that those could mend.
func (r *reading) read(room *room) {
	c := &r.clause
	c.room, c.hasty = room, true
	r.stmt, r.err = c.parse()
	if r.err == nil || r.fault != nil {
		return
	}
	if unbound := c.unbound(); unbound != nil {
		r.stmt, r.err = unbound, nil
	}
}

// explain returns what to tell the writer of a faulty statement.
func (r *reading) explain() *Error {
	room := rooms.Get().(*room)
	defer rooms.Put(room)
	c := &r.clause
	c.room = room
	if r.err.Message != unworded {
		return c.advise(r.err)
	}
	again := c.afresh()
	again.within = c.within
	_, err := again.parse()
	copy(c.tokens, again.tokens)
	return again.advise(err)
}

// batch is a run of statements, which one goroutine parses.
type batch struct {
	readings []reading
	tokens   []Token // of them all
	parsed   sync.WaitGroup
	panicked any // passed on to whoever asked for the script
}

// batchSize is about how many tokens a batch holds, counting one more for each statement.
const batchSize = 2000

func (b *batch) parse() {
	room := rooms.Get().(*room)
	defer rooms.Put(room)
	for i := range b.readings {
		if r := &b.readings[i]; len(r.tokens) > 0 {
			r.read(room)
		}
	}
}

// keep copies tokens that the splitter is about to overwrite.
func (b *batch) keep(tokens []Token) []Token {
	start := len(b.tokens)
	b.tokens = append(b.tokens, tokens...)
	return slices.Clip(b.tokens[start:])
}

// reader hands out a script's statements in order. As each is parsed by itself, those of a long script are parsed ahead on all cores.
type reader struct {
	split splitter
	blank clause   // what all the clauses share
	open  []within // the blocks that the splitter is in
	ended bool

	queue []*batch // the first is being handed out
	taken int      // of its readings
}

func newReader(words *Vocabulary, source *Source, mode Mode) reader {
	return reader{
		split: splitter{lexer: lexer{text: source.Text}, recovers: mode&Prompt == 0, keepsLayout: mode&KeepTokens != 0},
		blank: clause{words: words, source: source, mode: mode},
	}
}

// next returns a statement that is good until the next call. After the last, it returns empty ones.
func (r *reader) next() *reading {
	if len(r.queue) == 0 || r.taken == len(r.queue[0].readings) {
		r.nextBatch()
	}
	r.taken++
	return &r.queue[0].readings[r.taken-1]
}

func (r *reader) nextBatch() {
	b := new(batch)
	if len(r.queue) > 0 {
		b, r.queue = r.queue[0], r.queue[1:]
	}
	r.taken = 0
	if len(r.queue) == 0 || !r.ended {
		r.start(b)
	}
	for !r.ended && len(r.queue) <= min(runtime.GOMAXPROCS(0), 8) {
		r.start(new(batch))
	}
	r.queue[0].parsed.Wait()
	if panicked := r.queue[0].panicked; panicked != nil {
		panic(panicked)
	}
}

// start fills a batch, and has it parsed.
func (r *reader) start(b *batch) {
	r.fill(b)
	r.queue = append(r.queue, b)
	if r.ended {
		b.parse()
		return
	}
	b.parsed.Go(func() {
		defer func() { b.panicked = recover() }()
		b.parse()
	})
}

func (r *reader) fill(b *batch) {
	b.readings, b.tokens = b.readings[:0], b.tokens[:0]
	for more := true; more; more = !r.ended && len(b.tokens)+len(b.readings) < batchSize {
		r.split.next()
		next := reading{cut: r.split.cut, clause: r.blank}
		next.tokens, next.layout = b.keep(next.tokens), b.keep(next.layout)
		if n := len(next.tokens); n > 0 {
			next.clause.tokens, next.clause.end = next.tokens, next.tokens[n-1].End
		}
		if depth := len(r.open); depth > 0 {
			next.clause.within = r.open[depth-1]
		}
		b.readings = append(b.readings, next)
		switch {
		case next.end.is("{"):
			r.open = append(r.open, withinBlockOf(next.tokens))
		case next.end.is("}") && len(r.open) > 0:
			r.open = r.open[:len(r.open)-1]
		}
		r.ended = next.end.Kind == EOF
	}
}
