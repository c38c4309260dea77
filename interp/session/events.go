package session

import (
	"fray/interp/assist"
	"fray/lang"
)

// Notice is something that the session has to say.
type Notice struct {
	Tone Tone   `json:"tone"`
	Text string `json:"text"`
}

// Tone is how a Notice should stand out.
type Tone string

const (
	Remark   Tone = "remark"
	Headline Tone = "headline"
	Relief   Tone = "relief"
	Warning  Tone = "warning"
	Alarm    Tone = "alarm"
)

// Failure is an error, or an `expect` that did not hold.
type Failure struct {
	Message string      `json:"message"`
	Faults  lang.Errors `json:"-"` // if it has places in a script
}

// Moved is an entry that has been undone or redone.
type Moved struct {
	Undone bool   `json:"undone"`
	Label  string `json:"label"`
}

// Expanded is the full form of an entry that was typed short. It is what is played and recorded.
type Expanded struct {
	Text string `json:"text"`
}

// Help is the answer to `help`.
type Help struct {
	Pages []assist.Page `json:"pages"`
}

func (Notice) EventName() string   { return "notice" }
func (Failure) EventName() string  { return "error" }
func (Moved) EventName() string    { return "moved" }
func (Expanded) EventName() string { return "expanded" }
func (Help) EventName() string     { return "help" }
