package saved

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

var sample = flag.String("sample", "", "add a sample of today's types, under this name")

// fill gives every field a value of its own, since gob leaves out a zero one.
func fill(v reflect.Value, n *int64) {
	*n = *n%100 + 1
	switch {
	case !v.CanSet():
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(*n, 0).UTC()))
	case v.Type() == reflect.TypeFor[netip.Prefix]():
		v.Set(reflect.ValueOf(netip.MustParsePrefix("192.0.2.1/32")))
	case v.CanInt():
		v.SetInt(*n)
	case v.CanUint():
		v.SetUint(uint64(*n))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.String:
		v.SetString(fmt.Sprint("text", *n))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), n)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), n)
	case v.Kind() == reflect.Array:
		fill(v.Index(1), n)
	default:
		for i := range v.NumField() {
			fill(v.Field(i), n)
		}
	}
}

// leaves has a line for each value that is not zero, with the path to it.
func leaves(t *testing.T, room *Room) (lines []string) {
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
				lines = append(lines, fmt.Sprint(path, " ", value))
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

// Gob drops a renamed field in silence, so each sample lists what it holds.
func TestRoomsThatEarlierVersionsSavedOpenWhole(t *testing.T) {
	if *sample != "" {
		var room Room
		fill(reflect.ValueOf(&room).Elem(), new(int64))
		check(t, os.WriteFile("testdata/"+*sample+".gob", must(Encode(&room))(t), 0o644))
		check(t, os.WriteFile("testdata/"+*sample+".txt", []byte(strings.Join(leaves(t, &room), "\n")+"\n"), 0o644))
	}
	files := must(filepath.Glob("testdata/*.gob"))(t)
	if len(files) == 0 {
		t.Fatal("there are no samples")
	}
	for _, file := range files {
		room := must(Decode[Room](must(os.ReadFile(file))(t)))(t)
		got := strings.Join(leaves(t, room), "\n") + "\n"
		if want := string(must(os.ReadFile(strings.TrimSuffix(file, "gob") + "txt"))(t)); got != want {
			t.Errorf("%s holds\n%s\nand opened as\n%s", file, want, got)
		}
	}
}
