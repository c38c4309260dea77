package rules

import (
	"bytes"
	"encoding/json"
	"slices"
)

// JoinJSON encodes some values, each of which is an object in JSON, as one object with all their keys in order.
// It leaves <, > and & as they are: the encoder that calls a marshaller escapes those if it is to.
func JoinJSON(objects ...any) ([]byte, error) {
	var members [][]byte
	for _, object := range objects {
		var out bytes.Buffer
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(object); err != nil {
			return nil, err
		}
		if inner := out.Bytes()[len("{") : out.Len()-len("}\n")]; len(inner) > 0 {
			members = append(members, inner)
		}
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}
