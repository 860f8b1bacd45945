package gen

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"text/template"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
)

// csharpReserved are the type names that the file defines or relies on.
const csharpReserved = `Client Connection IMessage WireReader WireWriter Action Array BitConverter Encoding Exception
	GC Task TaskScheduler Uri MemoryStream CancellationToken IDisposable`

func emitCSharp(s *schema, out string) ([]output, error) {
	t, err := collectTypes(s, "C#", csharpReserved)
	if err != nil {
		return nil, err
	}
	options, _ := s.file.Options().(*descriptorpb.FileOptions)
	name := cmp.Or(strings.TrimLeft(pascal(s.baseName()), "0123456789"), "Messages")
	namespace := cmp.Or(options.GetCsharpNamespace(), pascal(string(s.file.Package())), name)
	funcs := t.funcs()
	maps.Copy(funcs, template.FuncMap{
		"namespace": func() string { return namespace },
		"member":    t.csharpMember,
		"element":   func(f protoreflect.FieldDescriptor) string { return t.csharpKind(f).name },
		"wire":      func(f protoreflect.FieldDescriptor) protowire.Type { return t.csharpKind(f).wire },
		"initial":   func(f protoreflect.FieldDescriptor) string { return t.csharpKind(f).initial },
		"isSet": func(f protoreflect.FieldDescriptor) string {
			return fmt.Sprintf(t.csharpKind(f).isSet, t.csharpMember(f))
		},
		"read": func(f protoreflect.FieldDescriptor, reader string) string {
			return fmt.Sprintf(t.csharpKind(f).read, reader)
		},
		"write": func(f protoreflect.FieldDescriptor, value string) string {
			kind := t.csharpKind(f)
			return fmt.Sprintf("writer.Tag(%d, %d).", f.Number(), kind.wire) + fmt.Sprintf(kind.write, value)
		},
	})
	text, err := render("csharp", "file", t, funcs)
	return []output{{oneFile(out, name, ".cs"), text}}, err
}

// csharpMember names a field. A member may not have its class's name, nor hide
// a type or method that the class relies on.
func (t *types) csharpMember(field protoreflect.FieldDescriptor) string {
	name := pascal(string(field.Name()))
	switch name {
	case t.name(field.Parent()), "Encoding", "BitConverter", "WireWriter", "Equals", "GetType", "ToString":
		return name + "_"
	}
	return name
}

// A csharpKind is how one kind of field is written in C#. isSet and write are
// formats for the value, and read is one for the reader.
type csharpKind struct {
	name                        string
	wire                        protowire.Type
	initial, isSet, write, read string
}

func (t *types) csharpKind(field protoreflect.FieldDescriptor) csharpKind {
	varint := func(name, method string) csharpKind {
		return csharpKind{name, protowire.VarintType, "", "%s != 0", method + "(%s)", "unchecked((" + name + ")%s." + method + "())"}
	}
	// Every platform that Unity builds for is little-endian, as protobuf is.
	fixed := func(name, converter string, wire protowire.Type, size int) csharpKind {
		return csharpKind{name, wire, "", "%s != 0", "Fixed(BitConverter.GetBytes(%s))", fmt.Sprintf("BitConverter.To%s(%%s.Fixed(%d), 0)", converter, size)}
	}
	name := t.typeName(field)
	return map[protoreflect.Kind]csharpKind{
		protoreflect.BoolKind:     {"bool", protowire.VarintType, "", "%s", "Signed(%s ? 1 : 0)", "%s.Varint() != 0"},
		protoreflect.Int32Kind:    varint("int", "Signed"),
		protoreflect.Int64Kind:    varint("long", "Signed"),
		protoreflect.Uint32Kind:   varint("uint", "Varint"),
		protoreflect.Uint64Kind:   varint("ulong", "Varint"),
		protoreflect.Sint32Kind:   varint("int", "Zigzag"),
		protoreflect.Sint64Kind:   varint("long", "Zigzag"),
		protoreflect.Fixed32Kind:  fixed("uint", "UInt32", protowire.Fixed32Type, 4),
		protoreflect.Sfixed32Kind: fixed("int", "Int32", protowire.Fixed32Type, 4),
		protoreflect.FloatKind:    fixed("float", "Single", protowire.Fixed32Type, 4),
		protoreflect.Fixed64Kind:  fixed("ulong", "UInt64", protowire.Fixed64Type, 8),
		protoreflect.Sfixed64Kind: fixed("long", "Int64", protowire.Fixed64Type, 8),
		protoreflect.DoubleKind:   fixed("double", "Double", protowire.Fixed64Type, 8),
		protoreflect.EnumKind:     {name, protowire.VarintType, "", "%s != 0", "Signed((int)%s)", "(" + name + ")%s.Signed()"},
		protoreflect.StringKind:   {"string", protowire.BytesType, ` = ""`, "!string.IsNullOrEmpty(%s)", "Bytes(Encoding.UTF8.GetBytes(%s))", "Encoding.UTF8.GetString(%s.Bytes())"},
		protoreflect.BytesKind:    {"byte[]", protowire.BytesType, " = new byte[0]", "%s?.Length > 0", "Bytes(%s)", "%s.Bytes()"},
		protoreflect.MessageKind:  {name, protowire.BytesType, "", "%s != null", "Bytes(WireWriter.Encode(%s))", "%s.Inner().Rest<" + name + ">()"},
	}[field.Kind()]
}
