package snapshot

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// leaves has a line for each value that is not zero, with the path to it.
func leaves(t *testing.T, room *savedRoom) (lines []string) {
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, field := range value {
				walk(path+"."+key, field)
			}
		case []any:
			for i, element := range value {
				walk(fmt.Sprint(path, ".", i), element)
			}
		default:
			if value != nil && !reflect.ValueOf(value).IsZero() {
				lines = append(lines, strings.ToLower(fmt.Sprint(path, " ", value)))
			}
		}
	}
	var tree any
	check(t, json.Unmarshal(must(json.Marshal(room))(t), &tree))
	walk("Room", tree)
	slices.Sort(lines)
	return lines
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}

// Gob drops a renamed field in silence, so the sample lists what it holds. Every field has a value of its own.
func TestARoomSavedUnderSchema8OpensWhole(t *testing.T) {
	var room savedRoom
	check(t, gob.NewDecoder(bytes.NewReader(must(os.ReadFile("testdata/first.gob"))(t))).Decode(&room))
	want := strings.Split(strings.ToLower(strings.TrimSpace(string(must(os.ReadFile("testdata/first.txt"))(t)))), "\n")
	slices.Sort(want)
	if got := leaves(t, &room); !slices.Equal(got, want) {
		t.Errorf("it holds\n%s\nand opened as\n%s", strings.Join(want, "\n"), strings.Join(got, "\n"))
	}
}
