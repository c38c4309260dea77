package assist

import (
	"slices"

	"fray/interp"
	"fray/lang"
)

// Definition returns where the name at an offset is declared, in any of the
// analysis's scripts. Its Source is nil if that is not known.
func Definition(a *interp.Analysis, offset int) (at lang.Place) {
	if c := cursorAt(a, offset); c.token != nil {
		at, _ = c.definition()
	}
	return at
}

func (c cursor) definition() (at lang.Place, declaration lang.Node) {
	t := c.token
	key := lang.Fold(t.Text)
	if cmd, arg := c.command(); arg != nil && cmd.Form.Word == "use" {
		for source, use := range c.UsedAt {
			if use.Source == c.source && use.Span == arg.Span {
				return lang.Place{Source: source}, nil
			}
		}
	}
	if t.Kind == lang.Variable {
		if v := c.local(key); v != nil {
			return lang.Place{Source: c.source, Span: v.Span}, nil
		}
	}
	weapon := c.onWeapon()
	for _, script := range c.Scripts {
		consider := func(name lang.Span, node lang.Node) {
			// The first declaration serves, unless a later one also comes before the cursor.
			if at.Source == nil || script.Source == c.source && name.Start <= t.Start {
				at, declaration = lang.Place{Source: script.Source, Span: name}, node
			}
		}
		lang.Inspect(&lang.Block{Stmts: script.Stmts}, func(node lang.Node) bool {
			switch n := node.(type) {
			case *lang.Assign:
				if t.Kind == lang.Variable && n.Declares != lang.Nothing && n.Var.Key == key && slices.Contains(script.Stmts, lang.Stmt(n)) {
					consider(n.Var.Span, n)
				}
			case *lang.Define:
				if t.Role == lang.FunctionRole && n.Name.Key == key {
					consider(n.Name.Span, n)
				}
			case *lang.Command:
				for _, arg := range n.Args {
					if name, ok := interp.LiteralName(arg.Value); ok && arg.Slot.Type == lang.NewName && n.Form.DeclaresWeapon() == weapon &&
						t.Kind != lang.Variable && t.Role != lang.FunctionRole && lang.Fold(name) == key {
						consider(arg.Span, n)
					}
				}
			}
			return true
		})
	}
	return at, declaration
}

// local returns the declaration of a variable in the blocks around the cursor, or nil.
func (c cursor) local(key string) (found *lang.Var) {
	consider := func(vars ...*lang.Var) {
		for _, v := range vars {
			if v.Key == key && v.Start <= c.token.Start {
				found = v
			}
		}
	}
	for _, node := range c.path[1:] {
		switch n := node.(type) {
		case *lang.Define:
			found = nil
			consider(n.Params...)
		case *lang.For:
			consider(n.Var)
		case *lang.Block:
			for _, stmt := range n.Stmts {
				if let, ok := stmt.(*lang.Assign); ok && let.Declares == lang.Let {
					consider(let.Var)
				}
			}
		}
	}
	return found
}
