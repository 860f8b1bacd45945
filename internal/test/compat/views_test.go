package compat

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A view is what a host's query gets, with each row as SQL literals.
type view struct {
	columns, rows []string
}

func readViews(t *testing.T, db *sql.DB) map[string]view {
	t.Helper()
	views := map[string]view{}
	for _, name := range texts(t, db, `SELECT name FROM sqlite_schema WHERE type = 'view'`) {
		columns := columnsOf(t, db, name)
		views[name] = view{columns, rowsOf(t, db, name, columns)}
		if len(views[name].rows) == 0 {
			t.Fatalf("the release was given nothing for the view %s", name)
		}
	}
	return views
}

// expectViews allows new columns only after the released ones, where they move
// nothing in a SELECT *.
func expectViews(t *testing.T, db *sql.DB, released map[string]view) {
	t.Helper()
	for name, want := range released {
		if got := columnsOf(t, db, name); !slices.Equal(got[:min(len(got), len(want.columns))], want.columns) {
			t.Errorf("%s has the columns %v, and had %v", name, got, want.columns)
		} else if got := rowsOf(t, db, name, want.columns); !slices.Equal(got, want.rows) {
			t.Errorf("%s %v holds\n%s\nand held\n%s", name, want.columns, strings.Join(got, "\n"), strings.Join(want.rows, "\n"))
		}
	}
}

func columnsOf(t *testing.T, db *sql.DB, view string) []string {
	t.Helper()
	return texts(t, db, `SELECT name FROM pragma_table_info(?) ORDER BY cid`, view)
}

func rowsOf(t *testing.T, db *sql.DB, view string, columns []string) []string {
	t.Helper()
	return texts(t, db, fmt.Sprintf(`SELECT quote(%s) FROM %s ORDER BY 1`, strings.Join(columns, `) || ', ' || quote(`), view))
}

func texts(t *testing.T, db *sql.DB, query string, args ...any) (all []string) {
	t.Helper()
	rows, err := db.Query(query, args...)
	check(t, err)
	defer rows.Close()
	for rows.Next() {
		var text string
		check(t, rows.Scan(&text))
		all = append(all, text)
	}
	check(t, rows.Err())
	return all
}
