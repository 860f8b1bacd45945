package gen

import (
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// goFile is the data of a Go template.
type goFile struct {
	Source, Package string
	Actions         []action
	// Lobby means that the package builds on Hovershell's typed client.
	Lobby bool
	// Protocol qualifies the names of package protocol, and Own those of the
	// package that holds the messages.
	Protocol, Own string
}

// emitGo writes a package of messages, actions, client and server, in the
// folder of its name under out.
func emitGo(s *schema, out string) ([]output, error) {
	name := goPackageName(s.file)
	dir := filepath.Join(out, name)
	if absolute, err := filepath.Abs(out); err == nil && filepath.Base(absolute) == name {
		dir = out
	}
	_, err := os.Stat(filepath.Join(dir, "../client/client.go"))
	inCheckout := s.isEngine() && err == nil
	p, err := newGoPackage(s, name, inCheckout)
	if err != nil {
		return nil, err
	}
	outputs, err := p.messageFiles(dir)
	if err != nil {
		return nil, err
	}
	var files []goOutput
	if inCheckout {
		files = engineFiles(s, dir)
	} else if files, err = p.ownFiles(s, name, dir); err != nil {
		return nil, err
	}
	for _, file := range files {
		text, err := p.render(file)
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, output{filepath.Join(file.dir, s.baseName()+"."+file.kind+".go"), text})
	}
	return outputs, nil
}

type goOutput struct {
	dir, kind string
	data      goFile
}

// engineFiles are Hovershell's own: the actions go in package protocol, and the
// typed client in package client. Its server needs no dispatch.
func engineFiles(s *schema, dir string) []goOutput {
	typed := slices.DeleteFunc(slices.Clone(s.own), func(a action) bool { return a.Gameplay() || a.system() })
	return []goOutput{
		{dir, "actions", goFile{Source: s.Source(), Package: "protocol", Actions: s.own}},
		{filepath.Join(dir, "../client"), "client", goFile{Source: s.Source(), Package: "client", Actions: typed, Protocol: "protocol.", Own: "protocol."}},
	}
}

func (p *goPackage) ownFiles(s *schema, name, dir string) ([]goOutput, error) {
	// Package client answers Ping, in its own types.
	own := slices.DeleteFunc(slices.Clone(s.own), action.system)
	data := goFile{Source: s.Source(), Package: name, Actions: own, Lobby: s.Lobby && !s.isEngine(), Protocol: "protocol."}
	return []goOutput{{dir, "actions", data}, {dir, "client", data}, {dir, "server", data}}, checkGoNames(s.file, own)
}

func checkGoNames(file protoreflect.FileDescriptor, actions []action) error {
	declared := strings.Fields("Actions Client Dial Handlers Register ServerHandler")
	for _, a := range actions {
		if name := pascal(a.Name); name == "Dispatch" || name == "Handlers" {
			return errorAt(a.field, "the generated Go needs the name %s; call the action something else", name)
		}
		declared = append(declared, "Action"+pascal(a.Name))
	}
	var types []protoreflect.Descriptor
	for _, message := range all(file.Messages()) {
		types = append(types, message)
	}
	for _, enum := range all(file.Enums()) {
		types = append(types, enum)
	}
	for _, t := range types {
		if name := pascal(string(t.Name())); slices.Contains(declared, name) {
			return errorAt(t, "the generated Go needs the name %s; call the type something else", name)
		}
	}
	return nil
}

func (p *goPackage) render(file goOutput) ([]byte, error) {
	text, err := render("go", file.kind, file.data, template.FuncMap{
		"pascal": pascal,
		"type": func(a action) string {
			ident := p.messages[a.Message.FullName()].GoIdent
			if ident.GoImportPath != ownImportPath {
				return "protocol." + ident.GoName
			}
			return file.data.Own + ident.GoName
		},
	})
	if err != nil {
		return nil, err
	}
	if text, err = format.Source(text); err != nil {
		return nil, fmt.Errorf("format the Go %s: %w", file.kind, err)
	}
	return text, nil
}
