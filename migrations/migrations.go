// Package migrations holds the database schema as numbered SQL files in goose's
// format. They only go forward: a released file is never edited, and a change
// to the schema is a new file.
package migrations

import "embed"

// Files are the migrations, applied in the order of their numbers.
//
//go:embed *.sql
var Files embed.FS
