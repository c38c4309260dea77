package machine

import (
	"maps"
	"slices"
)

// Independent returns a copy against which more code may be compiled.
func (n *Namespaces) Independent() *Namespaces {
	own := *n
	for _, names := range []*Namespace{&own.People, &own.Variables, &own.Functions, &own.Files} {
		*names = Namespace{maps.Clone(names.symbols), slices.Clone(names.Names)}
	}
	return &own
}
