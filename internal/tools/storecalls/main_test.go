package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

func TestGeneratedFilesAreFresh(t *testing.T) {
	files, err := generate("../../..")
	if err != nil {
		t.Fatal(err)
	}
	for path, text := range files {
		if old, err := os.ReadFile(path); err != nil || !bytes.Equal(old, text) {
			t.Errorf("%s is stale: run go generate ./internal/people/repository", path)
		}
	}
}

func TestAMethodThatCannotBeACallIsNamed(t *testing.T) {
	for method, cause := range map[string]string{
		"Count(id int64) error":                   "Count must take a context first",
		"Count(ctx context.Context)":              "return an error last",
		"Count(ctx context.Context) (int, error)": "Count must name its arguments and results",
		"io.Closer": "may embed no other",
	} {
		_, err := parseCalls([]byte("package repository; type Calls interface { " + method + " }"))
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", method, err, cause)
		}
	}
}
