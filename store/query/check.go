package query

import (
	"context"
	"regexp"
	"strings"
)

var (
	quotedOrComment = regexp.MustCompile("(?s)'[^']*'|\"[^\"]*\"|`[^`]*`|" + `\[[^\]]*\]|--[^\n]*|/\*.*?(?:\*/|$)`)
	selectStart     = regexp.MustCompile(`(?i)^\s*(select|with|values)\b`)
)

// checkText refuses all but one SELECT. The driver would run a whole script.
func checkText(text string) error {
	if len(text) > maxQueryBytes {
		return refuse("A query is at most %d bytes, and that one has %d.", maxQueryBytes, len(text))
	}
	bare := quotedOrComment.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '-' || match[0] == '/' {
			return " "
		}
		return "''"
	})
	switch {
	case !selectStart.MatchString(bare):
		return errNotSelect
	case strings.ContainsAny(strings.TrimRight(bare, "; \t\r\n"), ";\x00"):
		return refuse("Give one statement at a time.")
	}
	return nil
}

// viewsAsTables makes an empty table for each view whose name is in the text.
const viewsAsTables = `
	SELECT format('CREATE TABLE "%w" (%s);', v.name, (SELECT group_concat(format('"%w"', name)) FROM pragma_table_info(v.name)))
	FROM sqlite_schema v WHERE type = 'view' AND instr(lower(?), lower(v.name))`

// checkReads refuses a query that reads anything but views, by compiling it in a database that has nothing else.
//
// The authorizer cannot tell. It is asked about the tables under a view as about any others. It is given the
// view's name, but a CTE can have that name too, and it is not asked at all about the columns of a NATURAL JOIN.
func checkReads(ctx context.Context, database connection, text string) error {
	var schema strings.Builder
	_, err := database.eachRow(viewsAsTables, func(_ []string, cells []any) error {
		schema.WriteString(cells[0].(string))
		return nil
	}, text)
	if err != nil {
		return err
	}
	return withConnection(ctx, ":memory:", func(empty connection) error {
		if _, err := empty.ExecContext(ctx, schema.String()); err != nil {
			return err
		}
		if err := empty.allowOnlySelect(); err != nil {
			return err
		}
		// Every database has sqlite_schema, which starts at page 1.
		_, err := empty.eachRow("EXPLAIN "+text, func(_ []string, step []any) error {
			if step[1] == "OpenRead" && step[3] == int64(1) {
				return errNotSelect
			}
			return nil
		})
		return explain(err)
	})
}
