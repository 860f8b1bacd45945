package gen

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/hovershell/hovershell/protocol"
)

const (
	enginePackage = "hovershell"
	systemType    = 1
	serviceType   = 2
	maxAction     = 1<<16 - 1
)

// A schema is a .proto file's actions, together with those of Hovershell that
// its clients need.
type schema struct {
	file protoreflect.FileDescriptor
	// own are the actions that the file defines.
	own []action
	// Actions are Hovershell's, then the file's own.
	Actions []action
	// Lobby is false for a schema that puts something else in the components
	// of Hovershell's lobby and games. It shares only Ping and Pong.
	Lobby bool
}

type action struct {
	Index      uint32
	Name       string
	FromServer bool
	Message    protoreflect.MessageDescriptor
	field      protoreflect.FieldDescriptor
}

// Hex returns the index as a literal.
func (a action) Hex() string { return fmt.Sprintf("0x%06X", a.Index) }

// Comment returns what the schema says about the action's message.
func (a action) Comment() string { return comment(a.Message) }

func (a action) system() bool { return a.Index>>22 == systemType }

func (a action) component() uint32 { return protocol.Action{Index: a.Index}.Component() }

// Gameplay reports whether the action is a game's Input or State, which clients
// handle alike for all games.
func (a action) Gameplay() bool {
	name := a.Message.FullName()
	return a.component() < protocol.FirstOwnComponent && (name == enginePackage+".Input" || name == enginePackage+".State")
}

// Source returns the file's name.
func (s *schema) Source() string { return s.file.Path() }

func (s *schema) baseName() string { return baseName(s.file) }

func baseName(file protoreflect.FileDescriptor) string {
	return strings.TrimSuffix(path.Base(file.Path()), path.Ext(file.Path()))
}

func (s *schema) isEngine() bool {
	return s.file.Package() == enginePackage && s.file.Messages().ByName("Lobby") != nil
}

func load(protoFile string) (*schema, error) {
	file, err := compile(protoFile)
	if err != nil {
		return nil, err
	}
	s := &schema{file: file, Lobby: true}
	if s.own, err = readActions(file); err != nil {
		return nil, err
	}
	if !s.isEngine() {
		engine, err := load("")
		if err != nil {
			return nil, err
		}
		s.Lobby = !slices.ContainsFunc(s.own, func(a action) bool { return a.component() < protocol.FirstOwnComponent })
		s.Actions = slices.DeleteFunc(engine.own, func(a action) bool { return !s.Lobby && !a.system() })
	}
	for _, a := range s.own {
		if err := s.add(a); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// add refuses a name that plain JSON, or a client's methods, could not tell
// from another.
func (s *schema) add(a action) error {
	name := pascal(a.Name)
	if s.Lobby && (name == "Input" || name == "State") {
		return errorAt(a.field, "the action name %s is kept for the game's own %s", a.Name, strings.ToLower(name))
	}
	for _, other := range s.Actions {
		if pascal(other.Name) == name || other.Index == a.Index {
			return errorAt(a.field, "action %s clashes with %s; every action needs its own name and index", a.Name, other.field.FullName())
		}
	}
	s.Actions = append(s.Actions, a)
	return nil
}

func readActions(file protoreflect.FileDescriptor) ([]action, error) {
	if file.Syntax() != protoreflect.Proto3 {
		return nil, errorAt(file, `the schema must begin with syntax = "proto3";`)
	}
	var system, service []action
	var components protoreflect.MessageDescriptor
	for _, message := range all(file.Messages()) {
		var err error
		switch {
		case marked(message, "System"):
			system, err = readComponent(message, systemType<<22|1<<16)
		case marked(message, "Components") && components != nil:
			err = errorAt(message, "only one message may be marked @gogs:Components, and %s already is", components.Name())
		case marked(message, "Components"):
			components = message
			service, err = readComponents(message)
		}
		if err != nil {
			return nil, err
		}
	}
	if components == nil {
		return nil, errorAt(file, "no message has the comment // @gogs:Components above it, so the schema has no actions")
	}
	if len(service) == 0 {
		return nil, errorAt(components, "%s lists no component with an action", components.Name())
	}
	return append(system, service...), nil
}

func readComponents(list protoreflect.MessageDescriptor) ([]action, error) {
	var actions []action
	for _, field := range all(list.Fields()) {
		if err := checkListed(field, "component", protocol.LastOwnComponent); err != nil {
			return nil, err
		}
		more, err := readComponent(field.Message(), serviceType<<22|uint32(field.Number())<<16)
		if err != nil {
			return nil, err
		}
		actions = append(actions, more...)
	}
	return actions, nil
}

func readComponent(component protoreflect.MessageDescriptor, base uint32) ([]action, error) {
	var actions []action
	for _, field := range all(component.Fields()) {
		if err := checkListed(field, "action", maxAction); err != nil {
			return nil, err
		}
		message := field.Message()
		if message.ParentFile().Package() == "google.protobuf" {
			return nil, errorAt(field, "action %s must be a message of your own, not %s", field.Name(), message.FullName())
		}
		if clash := message.Fields().ByName("action"); clash != nil {
			return nil, errorAt(clash, "%s cannot have a field called action: plain JSON puts the message's name there", message.Name())
		}
		actions = append(actions, action{
			Index: base | uint32(field.Number()), Name: string(field.Name()),
			FromServer: marked(message, "ServerMessage"), Message: message, field: field,
		})
	}
	return actions, nil
}

func checkListed(field protoreflect.FieldDescriptor, what string, most protoreflect.FieldNumber) error {
	if field.Message() == nil || field.Cardinality() == protoreflect.Repeated {
		return errorAt(field, "%s %s must be a single message", what, field.Name())
	}
	if field.Number() > most {
		return errorAt(field, "%s %s has number %d, and the header holds at most %d", what, field.Name(), field.Number(), most)
	}
	return nil
}
