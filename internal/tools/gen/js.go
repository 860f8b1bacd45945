package gen

import "google.golang.org/protobuf/reflect/protoreflect"

// jsReserved are the type names that the module defines or relies on.
const jsReserved = `Client Connection Reader Scalar Field Action Socket Encoding Packet Received Options Init
	Array ArrayBuffer DataView Map Set Promise Partial Record Object Uint8Array WebSocket`

func emitJS(s *schema, out string) ([]output, error) {
	t, err := collectTypes(s, "JavaScript", jsReserved)
	if err != nil {
		return nil, err
	}
	funcs := t.funcs()
	funcs["jsType"] = t.jsType
	text, err := render("js", "module", t, funcs)
	return []output{{oneFile(out, s.baseName(), ".js", ".mjs"), text}}, err
}

func (t *types) jsType(field protoreflect.FieldDescriptor) string {
	name := "number"
	switch field.Kind() {
	case protoreflect.MessageKind, protoreflect.EnumKind:
		name = t.typeName(field)
	case protoreflect.StringKind:
		name = "string"
	case protoreflect.BoolKind:
		name = "boolean"
	case protoreflect.BytesKind:
		name = "Uint8Array"
	case protoreflect.Int64Kind, protoreflect.Uint64Kind, protoreflect.Sint64Kind, protoreflect.Fixed64Kind, protoreflect.Sfixed64Kind:
		name = "bigint"
	}
	if field.IsList() {
		return name + "[]"
	}
	if field.Message() != nil {
		return name + " | null"
	}
	return name
}
