package bench

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// This file keeps the sliders and the pin beside the drafts, for a tab that has none of its own, as after a crash.

// setParam is a value that the GM has given a param, and the default that it then had.
type setParam struct {
	Value string `json:"value"`
	Usual string `json:"usual"`
}

// settings is what was last set, in any tab.
type settings struct {
	Set map[string]setParam `json:"set"`
	Pin *pinned             `json:"pin"`
}

const pinFile = "pin"

func paramsFile(script string) string { return "params-" + fingerprint(filepath.Clean(script)) }

// settingsOf leaves out what cannot be read: the script's own defaults serve.
func (s *drafts) settingsOf(script string) settings {
	return settings{recall[map[string]setParam](s, paramsFile(script)), recall[*pinned](s, pinFile)}
}

func recall[T any](s *drafts, name string) (none T) {
	var kept T
	data, err := os.ReadFile(s.path(name))
	if err != nil || json.Unmarshal(data, &kept) != nil {
		return none
	}
	return kept
}

func (s *drafts) remember(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.locked(func() error { return atomic.WriteFile(s.path(name), bytes.NewReader(data)) })
}

func (s *drafts) forget(name string) error {
	if err := os.Remove(s.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

type paramsRequest struct {
	Name string              `json:"name"`
	Set  map[string]setParam `json:"set"`
}

func (b *bench) keepParams(_ *http.Request, request paramsRequest) (struct{}, error) {
	if len(request.Set) == 0 {
		return struct{}{}, b.drafts.forget(paramsFile(request.Name))
	}
	return struct{}{}, b.drafts.remember(paramsFile(request.Name), request.Set)
}

type pinRequest struct {
	Pin *pinned `json:"pin"`
}

func (b *bench) keepPin(_ *http.Request, request pinRequest) (struct{}, error) {
	if request.Pin == nil {
		return struct{}{}, b.drafts.forget(pinFile)
	}
	return struct{}{}, b.drafts.remember(pinFile, request.Pin)
}
