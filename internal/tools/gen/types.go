package gen

import (
	"cmp"
	"strings"
	"text/template"
	"unicode"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// types are the messages and enums that a schema's actions can carry, named
// for a language in which they share one scope. JavaScript and C# use them;
// Go has protoc-gen-go.
type types struct {
	*schema
	Messages []protoreflect.MessageDescriptor
	Enums    []protoreflect.EnumDescriptor
	names    map[protoreflect.FullName]string
	taken    map[string]bool
	kinds    map[string]bool
}

func collectTypes(s *schema, language, reserved string) (*types, error) {
	t := &types{schema: s, names: map[protoreflect.FullName]string{}, taken: map[string]bool{}, kinds: map[string]bool{}}
	for name := range strings.FieldsSeq(reserved) {
		t.taken[name] = true
	}
	for _, a := range s.Actions {
		if err := t.addMessage(a.Message, language); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (t *types) addMessage(message protoreflect.MessageDescriptor, language string) error {
	if !t.claimName(message) {
		return nil
	}
	t.Messages = append(t.Messages, message)
	for _, field := range all(message.Fields()) {
		if feature := unsupported(field); feature != "" {
			return errorAt(field, "field %s: the %s client cannot do %s", field.Name(), language, feature)
		}
		t.kinds[field.Kind().String()] = true
		if enum := field.Enum(); enum != nil && t.claimName(enum) {
			t.Enums = append(t.Enums, enum)
		}
		if field.Message() != nil {
			if err := t.addMessage(field.Message(), language); err != nil {
				return err
			}
		}
	}
	return nil
}

func unsupported(field protoreflect.FieldDescriptor) string {
	switch {
	case field.IsMap():
		return "a map; use a repeated message with a key and a value"
	case field.HasOptionalKeyword() && field.Message() == nil:
		return "an optional scalar; drop the keyword, or wrap the value in a message"
	case field.ContainingOneof() != nil && !field.ContainingOneof().IsSynthetic():
		return "a oneof; use separate fields, or separate actions"
	case field.Message() != nil && field.Message().ParentFile().Package() == "google.protobuf":
		return string(field.Message().FullName()) + ", whose JSON is special; use a scalar or a message of your own"
	}
	return ""
}

// claimName names a type, and reports whether it is new. Where a game's type
// has the name of one of Hovershell's, it gets its package as a prefix.
func (t *types) claimName(d protoreflect.Descriptor) bool {
	if t.names[d.FullName()] != "" {
		return false
	}
	scope := string(d.ParentFile().Package())
	name := pascal(strings.TrimPrefix(string(d.FullName()), scope+"."))
	for t.taken[name] {
		name = cmp.Or(pascal(scope), "Own") + name
	}
	t.names[d.FullName()], t.taken[name] = name, true
	return true
}

func (t *types) name(d protoreflect.Descriptor) string { return t.names[d.FullName()] }

// typeName returns the name of a field's message or enum, or "" for a scalar.
func (t *types) typeName(field protoreflect.FieldDescriptor) string {
	switch {
	case field.Message() != nil:
		return t.name(field.Message())
	case field.Enum() != nil:
		return t.name(field.Enum())
	}
	return ""
}

// Uses reports whether any field is of one of the kinds, so that a client
// carries code only for those it needs.
func (t *types) Uses(kinds ...string) bool {
	for _, kind := range kinds {
		if t.kinds[kind] {
			return true
		}
	}
	return false
}

func (t *types) funcs() template.FuncMap {
	return template.FuncMap{
		"name": t.name, "typeName": t.typeName, "comment": comment, "pascal": pascal,
		"fields": func(m protoreflect.MessageDescriptor) []protoreflect.FieldDescriptor { return all(m.Fields()) },
		"values": func(e protoreflect.EnumDescriptor) []protoreflect.EnumValueDescriptor { return all(e.Values()) },
	}
}

// pascal turns move_x, or Outer.inner, into MoveX or OuterInner.
func pascal(name string) string {
	var joined strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		joined.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return joined.String()
}
