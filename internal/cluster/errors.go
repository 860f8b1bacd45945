package cluster

import (
	"encoding/json"
	"errors"
)

// These are filled while packages are initialised, and only read afterwards.
var (
	carried      = map[string]error{"away": ErrAway}
	carriedTypes = map[string]errorType{}
)

type errorType struct {
	find func(error) (any, bool)
	read func([]byte) error
}

// Carry lets [errors.Is] find an error that came from another node. Call it from init,
// with a name that never changes.
func Carry(name string, err error) { carried[name] = err }

// CarryType is [Carry] for [errors.As], and a type whose fields JSON keeps.
func CarryType[E error](name string) {
	carriedTypes[name] = errorType{
		find: func(err error) (any, bool) { return errors.AsType[E](err) },
		read: func(data []byte) error {
			var typed E
			if err := json.Unmarshal(data, &typed); err != nil {
				return err
			}
			return typed
		},
	}
}

// An encodedError is the answer to a call that failed. Is and As have the names given to [Carry] and [CarryType].
type encodedError struct {
	Text string                     `json:"text"`
	Is   []string                   `json:"is,omitempty"`
	As   map[string]json.RawMessage `json:"as,omitempty"`
}

func encodeError(err error) encodedError {
	encoded := encodedError{Text: err.Error(), As: map[string]json.RawMessage{}}
	for name, known := range carried {
		if errors.Is(err, known) {
			encoded.Is = append(encoded.Is, name)
		}
	}
	for name, kind := range carriedTypes {
		if typed, ok := kind.find(err); ok {
			encoded.As[name], _ = json.Marshal(typed) // CarryType asks that it can
		}
	}
	return encoded
}

func (e encodedError) decode() error {
	var causes []error
	for _, name := range e.Is {
		if known, ok := carried[name]; ok {
			causes = append(causes, known)
		}
	}
	for name, data := range e.As {
		if kind, ok := carriedTypes[name]; ok {
			causes = append(causes, kind.read(data))
		}
	}
	if len(causes) == 1 && causes[0].Error() == e.Text {
		return causes[0]
	}
	return &remoteError{e.Text, causes}
}

type remoteError struct {
	text   string
	causes []error
}

func (e *remoteError) Error() string   { return e.text }
func (e *remoteError) Unwrap() []error { return e.causes }
