package interp_test

import (
	"fmt"
	"testing"

	"fray/interp"
	"fray/lang"
	"fray/rules"
)

func TestParams(t *testing.T) {
	const script = `param $Size = 3
param $twice = 2 * $size
$size = 9
param $gun = "rifle"
let $stop = 1 / ($twice - 2)
param $late = true`
	program, err := interp.Compile(interp.Disk, &lang.Source{Name: "p.fray", Text: script})
	if err != nil {
		t.Fatal(err)
	}
	describe := func(set map[string]rules.Value) (text string) {
		for _, p := range program.Params(t.Context(), interp.Options{Params: set}) {
			if p.Value.Type() == rules.NoType {
				text += fmt.Sprintf("%s is %s;", p.Name, p.Type)
			} else {
				text += fmt.Sprintf("%s=%s;", p.Name, p.Value)
			}
		}
		return text
	}
	if got, want := describe(nil), "Size=3;twice=6;gun=rifle;late=true;"; got != want {
		t.Errorf("the defaults are %s, want %s", got, want)
	}
	got := describe(map[string]rules.Value{"size": rules.Number(1)})
	if want := "Size=1;twice=2;gun=rifle;late is true or false;"; got != want {
		t.Errorf("with a division by zero on the way they are %s, want %s", got, want)
	}
}
