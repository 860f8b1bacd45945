package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
)

// calls is the interface, with the imports that its arguments and results need.
type calls struct {
	Imports []string
	Methods []method
}

// A method has neither its context nor its error.
type method struct {
	Name          string
	Args, Results []value
}

type value struct{ Name, Type string }

// Field is the value's name in a message's Go type.
func (v value) Field() string {
	if v.Name == "id" {
		return "ID"
	}
	return strings.ToUpper(v.Name[:1]) + v.Name[1:]
}

// ReturnsFile reports whether the answer may have megabytes.
func (m method) ReturnsFile() bool {
	return slices.ContainsFunc(m.Results, func(v value) bool { return v.Type == "[]byte" || v.Type == "query.Table" })
}

func parseCalls(source []byte) (calls, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return calls{}, err
	}
	declared := findInterface(file, "Calls")
	if declared == nil {
		return calls{}, errors.New("there is no interface Calls")
	}
	var found calls
	packages := map[string]bool{}
	for _, field := range declared.Methods.List {
		signature, isMethod := field.Type.(*ast.FuncType)
		if !isMethod {
			return calls{}, errors.New("the interface Calls may embed no other")
		}
		m, err := parseMethod(field.Names[0].Name, signature, packages)
		if err != nil {
			return calls{}, err
		}
		found.Methods = append(found.Methods, m)
	}
	for _, imported := range file.Imports {
		if name := path.Base(strings.Trim(imported.Path.Value, `"`)); packages[name] && name != "context" {
			found.Imports = append(found.Imports, imported.Path.Value)
		}
	}
	if packages["repository"] {
		found.Imports = append(found.Imports, `"github.com/hovershell/hovershell/`+path.Dir(sourcePath)+`"`)
	}
	return found, nil
}

func findInterface(file *ast.File, name string) *ast.InterfaceType {
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name == name {
			declared, _ := spec.Type.(*ast.InterfaceType)
			return declared
		}
	}
	return nil
}

func parseMethod(name string, signature *ast.FuncType, packages map[string]bool) (method, error) {
	args, results := values(signature.Params, packages), values(signature.Results, packages)
	if len(args) == 0 || args[0].Type != "context.Context" || len(results) == 0 || results[len(results)-1].Type != "error" {
		return method{}, fmt.Errorf("%s must take a context first and return an error last", name)
	}
	m := method{name, args[1:], results[:len(results)-1]}
	if slices.ContainsFunc(slices.Concat(m.Args, m.Results), func(v value) bool { return v.Name == "" || v.Name == "_" }) {
		return method{}, fmt.Errorf("%s must name its arguments and results", name)
	}
	return m, nil
}

// values writes each type as another package would, and notes the packages that it names.
func values(list *ast.FieldList, packages map[string]bool) (all []value) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		ast.Inspect(field.Type, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.SelectorExpr:
				packages[types.ExprString(node.X)] = true
				return false
			case *ast.Ident:
				if node.IsExported() {
					node.Name, packages["repository"] = "repository."+node.Name, true
				}
			}
			return true
		})
		written := types.ExprString(field.Type)
		if field.Names == nil {
			all = append(all, value{Type: written})
		}
		for _, name := range field.Names {
			all = append(all, value{name.Name, written})
		}
	}
	return all
}
