package players

import (
	"fmt"
	"strings"

	"rsc.io/qr"
)

// quietZone is the margin that a scanner needs, in modules.
const quietZone = 4

// qrCode is a QR code for an SVG, in which each module is one unit.
type qrCode struct {
	Size int
	Path string // of the dark modules
}

func newQRCode(text string) (*qrCode, error) {
	code, err := qr.Encode(text, qr.M)
	if err != nil {
		return nil, err
	}
	var path strings.Builder
	for y := range code.Size {
		for x := 0; x < code.Size; x++ {
			start := x
			for code.Black(x, y) {
				x++
			}
			if x > start {
				fmt.Fprintf(&path, "M%d %dh%dv1h-%[3]dz", start+quietZone, y+quietZone, x-start)
			}
		}
	}
	return &qrCode{code.Size + 2*quietZone, path.String()}, nil
}
