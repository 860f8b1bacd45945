package gen

import (
	"cmp"
	"fmt"
	"go/token"
	"path"
	"strings"

	gengo "google.golang.org/protobuf/cmd/protoc-gen-go/internal_gengo"
	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/pluginpb"
)

// goPackageName comes from go_package, or else from the package or file name.
func goPackageName(file protoreflect.FileDescriptor) string {
	option, _ := file.Options().(*descriptorpb.FileOptions)
	name := cmp.Or(option.GetGoPackage(), string(file.Package().Name()), baseName(file))
	name = strings.ToLower(pascal(name[strings.LastIndexAny(name, "/;")+1:]))
	if !token.IsIdentifier(name) || name == "main" {
		return "messages"
	}
	return name
}

// A goPackage is a schema as protoc-gen-go sees it. The files that the schema
// imports join its package, apart from Google's and Hovershell's.
type goPackage struct {
	plugin *protogen.Plugin
	// messages are found by the names that the schema gave them.
	messages map[protoreflect.FullName]*protogen.Message
}

// ownImportPath stands for the generated package, whose real path no file needs.
const ownImportPath = "./own"

func newGoPackage(s *schema, name string, inCheckout bool) (*goPackage, error) {
	request := &pluginpb.CodeGeneratorRequest{}
	var sources []protoreflect.FileDescriptor
	var mappings []string
	seen := map[string]bool{}
	var add func(protoreflect.FileDescriptor)
	add = func(file protoreflect.FileDescriptor) {
		if seen[file.Path()] {
			return
		}
		seen[file.Path()] = true
		for _, imported := range all(file.Imports()) {
			add(imported.FileDescriptor)
		}
		described := protodesc.ToFileDescriptorProto(file)
		if file == s.file && !inCheckout {
			renameEngineCopy(described)
		}
		if file == s.file || file.Path() != engineFile && !strings.HasPrefix(file.Path(), "google/protobuf/") {
			request.FileToGenerate = append(request.FileToGenerate, described.GetName())
			mappings = append(mappings, fmt.Sprintf("M%s=%s;%s", described.GetName(), ownImportPath, name))
		}
		request.ProtoFile, sources = append(request.ProtoFile, described), append(sources, file)
	}
	add(s.file)
	request.Parameter = new(strings.Join(mappings, ","))
	plugin, err := protogen.Options{}.New(request)
	if err != nil {
		return nil, fmt.Errorf("generate Go: %w", err)
	}
	p := &goPackage{plugin: plugin, messages: map[protoreflect.FullName]*protogen.Message{}}
	for i, file := range request.GetProtoFile() {
		p.index(sources[i].Messages(), plugin.FilesByPath[file.GetName()].Messages)
	}
	return p, nil
}

func (p *goPackage) index(sources protoreflect.MessageDescriptors, messages []*protogen.Message) {
	for i, message := range messages {
		p.messages[sources.Get(i).FullName()] = message
		p.index(sources.Get(i).Messages(), message.Messages)
	}
}

// renameEngineCopy renames a copy of Hovershell's schema. A Go program may register a
// file or a message name only once, and the client brings in the original.
func renameEngineCopy(file *descriptorpb.FileDescriptorProto) {
	if file.GetName() == engineFile {
		file.Name = new("copy/" + engineFile)
	}
	if file.GetPackage() != enginePackage {
		return
	}
	file.Package = new(enginePackage + ".copy")
	for messages := file.GetMessageType(); len(messages) > 0; {
		for _, field := range messages[0].GetField() {
			if name, ours := strings.CutPrefix(field.GetTypeName(), "."+enginePackage+"."); ours {
				field.TypeName = new("." + file.GetPackage() + "." + name)
			}
		}
		messages = append(messages[1:len(messages):len(messages)], messages[0].GetNestedType()...)
	}
}

func init() {
	gengo.GenerateVersionMarkers = false // there is no protoc to name
}

// messageFiles returns what protoc-gen-go writes.
func (p *goPackage) messageFiles(dir string) ([]output, error) {
	var outputs []output
	for _, file := range p.plugin.Files {
		if !file.Generate {
			continue
		}
		text, err := gengo.GenerateFile(p.plugin, file).Content()
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, output{path.Join(dir, baseName(file.Desc)+".pb.go"), text})
	}
	return outputs, nil
}
