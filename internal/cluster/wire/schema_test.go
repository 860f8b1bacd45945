package wire

import (
	"encoding"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "add new fields to the list of this version's")

// A schema has a line for each value that a message can hold, with its JSON path and type.
type schema struct {
	lines    []string
	untagged map[string]bool
}

func (s *schema) add(path string, t reflect.Type) {
	pointer := reflect.PointerTo(t)
	switch kind := t.Kind(); {
	case pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()) || kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		s.lines = append(s.lines, path+" string")
	case pointer.Implements(reflect.TypeFor[json.Marshaler]()):
		s.lines = append(s.lines, path+" any")
	case kind == reflect.Pointer:
		s.add(path, t.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		s.add(path+"[]", t.Elem())
	case kind == reflect.Map:
		s.add(path+"{}", t.Elem())
	case kind == reflect.Struct:
		s.addFields(path, t)
	default:
		s.lines = append(s.lines, path+" "+kind.String())
	}
}

func (s *schema) addFields(path string, t reflect.Type) {
	if t.NumField() == 0 {
		s.lines = append(s.lines, path+" none")
	}
	for field := range t.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case name == "" && field.Anonymous:
			s.add(path, field.Type)
		case name == "-" || !field.IsExported():
		case name == "":
			s.untagged[t.PkgPath()+" "+t.Name()] = true
			s.add(path+"."+field.Name, field.Type)
		default:
			s.add(path+"."+name, field.Type)
		}
	}
}

func todaysSchema() *schema {
	s := &schema{untagged: map[string]bool{}}
	for name, types := range declared {
		for i, t := range types {
			s.add(name+" "+[]string{"in", "out"}[i], t)
		}
	}
	slices.Sort(s.lines)
	s.lines = slices.Compact(s.lines)
	return s
}

func TestEveryFieldHasItsNameInATag(t *testing.T) {
	for name := range todaysSchema().untagged {
		t.Errorf("%s has a field with no JSON name", name)
	}
}

// The list also holds rooms' logs and waiting results to the form in which they were stored.
func TestNoFieldOfThisVersionIsRemovedOrRetyped(t *testing.T) {
	file, today := fmt.Sprintf("testdata/version%d.txt", Version), todaysSchema().lines
	text, err := os.ReadFile(file)
	if err != nil && !*update {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, line := range listed {
		if _, found := slices.BinarySearch(today, line); !found {
			t.Errorf("nodes of this version expect %s", line)
		}
	}
	switch {
	case t.Failed() || len(today) == len(listed):
	case !*update:
		t.Error("there are new fields: run go test ./internal/cluster/wire -update")
	default:
		if err := os.WriteFile(file, []byte(strings.Join(today, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
