// Package gen turns a .proto schema into clients for Go, JavaScript and C#,
// and into a Go server's handler interface. It needs no protoc.
//
// It writes only files that carry its header, so it cannot touch code that a
// person wrote.
package gen
