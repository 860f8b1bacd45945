// Command lint refuses a statement that is hidden in the header of an if or a switch.
// A header may declare or assign a value that is then tested, and do nothing else.
// None of golangci-lint's linters has this rule: gocritic's initClause passes any assignment.
//
// It checks every Go file under the current folder, tests too.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	found, err := checkTree(".")
	for _, position := range found {
		fmt.Printf("%s: this header holds a statement that it does not test: give that a line of its own\n", position)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "lint:", err)
	}
	if err != nil || len(found) > 0 {
		os.Exit(1)
	}
}

func checkTree(root string) (found []token.Position, err error) {
	files := token.NewFileSet()
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go"):
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil || ast.IsGenerated(file) {
			return err
		}
		for node := range ast.Preorder(file) {
			if statement := hidden(node); statement != nil {
				found = append(found, files.Position(statement.Pos()))
			}
		}
		return nil
	})
	return found, err
}

// hidden returns the statement in a node's header, if nothing that it assigns is tested.
func hidden(node ast.Node) ast.Stmt {
	header, tests := headerOf(node)
	assignment, assigns := header.(*ast.AssignStmt)
	if !assigns || assignment.Tok != token.DEFINE && assignment.Tok != token.ASSIGN {
		return header
	}
	for _, target := range assignment.Lhs {
		_, variable := target.(*ast.Ident)
		if variable && slices.ContainsFunc(tests, func(test ast.Node) bool { return mentions(test, target) }) {
			return nil
		}
	}
	return header
}

func headerOf(node ast.Node) (header ast.Stmt, tests []ast.Node) {
	switch node := node.(type) {
	case *ast.IfStmt:
		for branch := node; branch != nil; branch, _ = branch.Else.(*ast.IfStmt) {
			tests = append(tests, branch.Cond)
		}
		return node.Init, tests
	case *ast.TypeSwitchStmt:
		return node.Init, []ast.Node{node.Assign}
	case *ast.SwitchStmt:
		if node.Tag != nil {
			tests = append(tests, node.Tag)
		}
		for _, clause := range node.Body.List {
			for _, test := range clause.(*ast.CaseClause).List {
				tests = append(tests, test)
			}
		}
		return node.Init, tests
	}
	return nil, nil
}

func mentions(test ast.Node, variable ast.Expr) (found bool) {
	ast.Inspect(test, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr: // a field of the same name is something else
			found = found || mentions(node.X, variable)
			return false
		case *ast.Ident:
			found = found || node.Name == types.ExprString(variable)
		}
		return !found
	})
	return found
}
