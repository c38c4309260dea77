package lang

// Inspect calls visit on node and, wherever visit returns true, on its children in source order.
func Inspect(node Node, visit func(Node) bool) {
	if block, ok := node.(*Block); node == nil || ok && block == nil || !visit(node) {
		return
	}
	all := func(nodes ...Node) {
		for _, child := range nodes {
			Inspect(child, visit)
		}
	}
	each := func(exprs []Expr) {
		for _, child := range exprs {
			Inspect(child, visit)
		}
	}
	switch n := node.(type) {
	case *Template:
		each(n.Parts)
	case *Dice:
		all(n.CountFrom)
	case *Unary:
		all(n.X)
	case *Chain:
		all(n.First)
		for _, link := range n.Links {
			all(link.X)
		}
	case *Call:
		each(n.Args)
	case *Property:
		all(n.X)
	case *Block:
		for _, stmt := range n.Stmts {
			all(stmt)
		}
	case *Command:
		for _, arg := range n.Args {
			all(arg.Value)
		}
		if n.Action != nil {
			all(n.Action)
		}
		all(n.Body)
	case *Assign:
		all(n.Var, n.Value)
	case *If:
		for _, arm := range n.Arms {
			all(arm.Cond, arm.Body)
		}
	case *Control:
		all(n.Value, n.Body)
	case *For:
		all(n.Var)
		each(n.Items)
		all(n.To, n.Side, n.Body)
	case *Define:
		for _, param := range n.Params {
			all(param)
		}
		all(n.Body)
	case *Bare:
		all(n.X)
	case *Broken:
		all(n.Body)
	}
}

// Find returns the first node within node that match accepts, or nil.
func Find(node Node, match func(Node) bool) (found Node) {
	Inspect(node, func(n Node) bool {
		if found == nil && match(n) {
			found = n
		}
		return found == nil
	})
	return found
}

// Draws reports whether evaluating the node itself draws dice.
func Draws(node Node) bool {
	_, dice := node.(*Dice)
	call, ok := node.(*Call)
	return dice || ok && call.Name.Key == "pick"
}
