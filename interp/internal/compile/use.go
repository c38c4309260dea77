package compile

import (
	"errors"
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
	"fray/scripts"
)

type unitKey struct {
	file  machine.Symbol
	trial bool
}

// into compiles statements as the top level of a file.
func (c *Compiler) into(u *machine.Unit, source *lang.Source, stmts []lang.Stmt) {
	outer, lenient, start := c.Where, c.Lenient, len(u.Stmts)
	saved := c.saved[source] != nil
	c.Lenient = lenient || saved
	c.Setting, c.Source, c.InPlan = Setting{}, source, nil
	c.unit, c.frame = u, newFrame(&u.Routine)
	u.At.Source = source
	for len(stmts) > 0 {
		end := min(len(stmts), beforeEntryBlock(stmts)+1)
		c.lookAhead(source, stmts[:end])
		u.Stmts = c.stmts(u.Stmts, stmts[:end])
		stmts = stmts[end:]
	}
	if saved && !c.Trial { // `expect error` could run it again and again
		renewSteps(u.Stmts[start:])
	}
	u.Body = machine.BodyOf(u.Stmts)
	u.Body.At = u.At
	c.Where, c.Lenient = outer, lenient
}

func (c *Compiler) fileSymbol(path string) machine.Symbol {
	key := c.Reader.Key(path)
	return c.Files.InternKey(key, key)
}

// markUsed keeps a file that is run directly from also being used.
func (c *Compiler) markUsed(main *machine.Unit, source *lang.Source) {
	if !IsScript(source.Name) {
		return
	}
	file := c.fileSymbol(source.Name)
	c.units[unitKey{file: file}], c.Uses = &machine.Unit{}, true
	mark := func(m *machine.Machine) machine.Flow {
		m.Used.Set(file, true)
		return machine.Onward
	}
	main.Stmts = append(main.Stmts, machine.Stmt{At: lang.Place{Source: source}, Code: plain(mark)})
}

// Use compiles a `use`, and the file that it names.
func (c *Compiler) Use(cmd *machine.Command, node *lang.Command) {
	at := &cmd.Operands[0].At
	variable, _ := node.Args[0].Value.(*lang.Var)
	if variable != nil && !c.nameFrom(variable) {
		c.Report(at, "`use $%s` needs a param above it whose default is plain text, as in: param $%[1]s = \"party.fray\"", variable.Name)
		c.resolver.ExcuseAll()
		return
	}
	path := c.Reader.UsedPath(c.Source, node)
	file := c.fileSymbol(path)
	c.Uses, c.DeclaresLate = true, c.DeclaresLate || c.Deferred
	again := c.again[file] == node
	passedOver := c.passedOver(path, node)
	if IsEntryBlock(node) {
		c.outlined = nil
	}
	u := c.unitOf(path, file, node.Body, at)
	named := c.Reader.Named
	cmd.Run = func(m *machine.Machine, call machine.Call) {
		if variable != nil {
			checkStillNamed(m, call.Arg(0), variable, named)
		}
		switch {
		case again:
			m.Note("%s has changed, and runs again", path)
		case m.Used.Get(file) && call.Top:
			m.Note("%s has already run in this game, and runs only once", shown(path))
			return
		case m.Used.Get(file):
			return
		case passedOver != "":
			m.Note("This is %s, which is built in; for the file beside the script, write `use %s`", shown(path), passedOver)
		}
		m.Used.Set(file, true)
		m.Hoist(u)
		m.Call(&u.Routine, m.Push(u.Locals, at), 0, at)
	}
}

func shown(path string) string {
	if name, ok := LibraryName(path); ok {
		return "the library " + name
	}
	return path
}

// passedOver returns the name of a file beside the script that has a library's name, or "".
func (c *Compiler) passedOver(path string, node *lang.Command) string {
	name, ok := LibraryName(path)
	if !ok || node.Body != nil || c.InLibrary || c.Reader.Exists == nil {
		return ""
	}
	if !c.Reader.Exists(besideScript(c.Source, name+".fray")) {
		return ""
	}
	return name + ".fray"
}

// lookAtParam notes the text of a param, which a `use` may take its name from.
func (c *Compiler) lookAtParam(s *lang.Assign) {
	text, isText := s.Value.(*lang.Text)
	if s.Declares != lang.Param || !isText {
		return
	}
	c.paramTexts[s.Var.Key] = text.Value
	if set, ok := c.Before.Params[s.Var.Key]; ok {
		c.paramTexts[s.Var.Key] = set.Text()
	}
}

// nameFrom settles the text that a variable gives a `use`, and reports whether that can be known before anything runs.
func (c *Compiler) nameFrom(v *lang.Var) bool {
	if _, settled := c.Reader.Named[v.Key]; settled {
		return true
	}
	name, isParam := c.paramTexts[v.Key]
	if !isParam {
		earlier := c.Before.Globals.Get(c.Variables.Find(v.Key))
		if earlier.Type() != rules.TextType {
			return false
		}
		name = earlier.Text()
	}
	if c.Reader.Named == nil {
		c.Reader.Named = map[string]string{}
	}
	c.Reader.Named[v.Key] = name
	return true
}

func checkStillNamed(m *machine.Machine, now machine.Arg, v *lang.Var, named map[string]string) {
	if was := named[v.Key]; now.Text() != was {
		m.Fail(&now.At, "$%s has changed: files are read before anything runs, and it was then %s", v.Name, spell.QuoteText(was))
	}
}

// hasRun reports whether an earlier entry has run a file, which is not to run again.
func (c *Compiler) hasRun(file machine.Symbol) bool {
	return c.Before.Used.Get(file) && c.again[file] == nil
}

// unitOf compiles a file, or the block that stands in for it, unless that has been done or it has run.
func (c *Compiler) unitOf(path string, file machine.Symbol, inline *lang.Block, at *lang.Place) *machine.Unit {
	key := unitKey{file, c.Trial}
	switch u := c.units[key]; {
	case inline == nil && slices.Contains(c.opening, file):
		c.Report(at, "%s is used in a cycle: it is already being read", path)
		return u
	case c.hasRun(file) || inline == nil && u != nil:
		return u
	case len(c.opening) >= lang.MaxDepth:
		c.Report(at, "files are used too deep: the limit is %d", lang.MaxDepth)
		return u
	}
	source, stmts, err := c.contents(path, file, inline)
	delete(c.loaded, file)
	if err != nil {
		c.reportUnread(at, path, err)
		c.resolver.ExcuseAll()
		return nil
	}
	u := new(machine.Unit)
	if inline == nil {
		c.UsedAt[source] = *at
		c.noteSaved(source, stmts)
	}
	// A block stands in for a later `use` of the file only if it is sure to run, and the file has not been read.
	if inline == nil || !c.Maybe && c.units[key] == nil {
		c.units[key] = u
	}
	c.opening = append(c.opening, file)
	inLibrary := c.InLibrary
	c.InLibrary = isLibrary(path)
	c.into(u, source, stmts)
	c.InLibrary = inLibrary
	c.opening = c.opening[:len(c.opening)-1]
	return u
}

func (c *Compiler) reportUnread(at *lang.Place, path string, err error) {
	name, ok := LibraryName(path)
	switch {
	case !ok:
		c.Report(at, "cannot use %s: %v", path, Cause(err))
	case c.Reader.Exists != nil && c.Reader.Exists(besideScript(c.Source, name+".fray")):
		c.Report(at, "there is no library %s; for the file, write `use %[1]s.fray`", name)
	default:
		c.Report(at, "there is no library %s%s (a file's name ends in .fray)", name, spell.Choices(name, scripts.Libraries()))
	}
}

// loaded is a file that has been read to look into it, and is still to be compiled.
type loaded struct {
	source *lang.Source
	stmts  []lang.Stmt
	err    error
}

// contents returns the statements that a `use` runs.
func (c *Compiler) contents(path string, file machine.Symbol, inline *lang.Block) (*lang.Source, []lang.Stmt, error) {
	if inline != nil {
		return c.Source, inline.Stmts, nil
	}
	if c.loaded[file] == nil {
		source, stmts, err := c.load(path)
		c.loaded[file] = &loaded{source, stmts, err}
	}
	l := c.loaded[file]
	return l.source, l.stmts, l.err
}

// lookInto outlines the declarations of a used file, unless that has been done or it has run.
func (c *Compiler) lookInto(node *lang.Command) {
	if v, ok := node.Args[0].Value.(*lang.Var); ok && !c.nameFrom(v) {
		return
	}
	path := c.Reader.UsedPath(c.Source, node)
	file := c.fileSymbol(path)
	typed := c.looking == 0 && len(c.opening) == 1 && node.Body == nil
	if typed && c.hasRun(file) && c.Reader.Changed != nil && c.Reader.Changed(path) {
		c.again[file] = node
	}
	seen := c.loaded[file] != nil || c.units[unitKey{file: file}] != nil || slices.Contains(c.opening, file)
	if c.hasRun(file) || node.Body == nil && seen || c.looking >= lang.MaxDepth {
		return
	}
	source, stmts, _ := c.contents(path, file, node.Body) // its error waits until the `use` is compiled
	inLibrary := c.InLibrary
	c.InLibrary = isLibrary(path)
	c.looking++
	c.lookAhead(source, stmts)
	c.looking--
	c.InLibrary = inLibrary
}

func (c *Compiler) load(path string) (*lang.Source, []lang.Stmt, error) {
	if !IsScript(path) && !isLibrary(path) {
		return nil, nil, errors.New("a script reads only .fray files")
	}
	source, err := c.Reader.Read(path)
	if err != nil {
		return nil, nil, err
	}
	c.sourceBytes += len(source.Text)
	if c.sourceBytes > lang.MaxSource {
		return nil, nil, errors.New("the limit is 8 MB of source in all")
	}
	script := c.Language.Base.Vocabulary.Parse(source, 0)
	c.Scripts = append(c.Scripts, script)
	c.Errors = append(c.Errors, script.Errors...)
	return source, script.Stmts, nil
}
