package query

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

const (
	schema = `
		PRAGMA journal_mode = WAL;
		CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT, secret TEXT, likes TEXT);
		INSERT INTO players VALUES (9007199254740993, 'ada', 'hunter2', '["tanks"]'), (2, 'bob', 'swordfish', '[]');
		CREATE VIEW accounts AS SELECT id, name FROM players;
		CREATE VIEW likes AS SELECT name, value AS game FROM players, json_each(players.likes);`
	endless = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) `
)

func open(t testing.TB) (r *Runner, writer *sql.DB, dir string) {
	dir = t.TempDir()
	dsn := "file:" + filepath.ToSlash(filepath.Join(dir, "test.db"))
	writer, err := sql.Open("sqlite", dsn)
	if err == nil {
		_, err = writer.Exec(schema)
	}
	if err != nil {
		t.Fatal(err)
	}
	r = NewRunner(dsn + "?mode=ro&_pragma=temp_store(MEMORY)")
	t.Cleanup(func() {
		r.Close()
		_ = writer.Close()
	})
	return r, writer, dir
}

// patient has no time limit, for tests of the other limits on a slow machine.
func patient(t testing.TB) (r *Runner, writer *sql.DB, dir string) {
	r, writer, dir = open(t)
	r.timeLimit = time.Hour
	return r, writer, dir
}

func TestTheViewsCanBeAskedAnything(t *testing.T) {
	t.Parallel()
	r, _, _ := patient(t)
	for text, want := range map[string]string{
		`select * from accounts order by id desc`:                           `[{"id":9007199254740993,"name":"ada"},{"id":2,"name":"bob"}]`,
		`SELECT count(*) AS n FROM main."Accounts";`:                        `[{"n":2}]`,
		"-- who; really\nselect name from likes /* ; */ ; -- it's the end":  `[{"name":"ada"}]`,
		`select 'a;  --b' AS "x;y", 1.5 f, null n, x'00ff' b, -1e999 i`:     `[{"x;y":"a;  --b","f":1.5,"n":null,"b":"00FF","i":-9e999}]`,
		`select a.name, b.name from accounts a, accounts b where a.id<b.id`: `[{"name":"bob","name:2":"ada"}]`,
		`with players as (select 1) select count(*) n from players, likes`:  `[{"n":1}]`,
		`select value from json_each('[7]')`:                                `[{"value":7}]`,
		endless + `select i from n limit 2`:                                 `[{"i":1},{"i":2}]`,
		`select name from accounts where 0`:                                 `[]`,
		``:                                                                  `[{"view":"accounts","columns":"id, name"},{"view":"likes","columns":"name, game"}]`,
	} {
		table, err := r.Run(t.Context(), text)
		sent, _ := json.Marshal(table)
		var received Table
		if err := errors.Join(err, json.Unmarshal(sent, &received)); err != nil || string(received.Objects()) != want {
			t.Errorf("%s\ngave %s, %v", text, received.Objects(), err)
		}
	}
}

func TestAnythingElseIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	r, _, dir := patient(t)
	other := filepath.Join(dir, "other.db")
	for says, texts := range map[string][]string{
		"no such table": {
			`select secret from players`, `select count(*) from main.players`, `select 1 from accounts where 'x' in players`,
			`with accounts as (select secret from players) select * from accounts`,
			`select count(*) from players natural join (select 'hunter2' secret)`,
			`select data from sqlite_dbpage`, `select * from dbstat`,
		},
		"Only a SELECT": {
			`select sql from sqlite_schema`, `select count(*) from sqlite_master natural join (select 'players' name)`, `select * from sqlite_temp_master`,
			`select * from pragma_table_info('players')`, `select file from pragma_database_list`, `pragma table_info(players)`,
			`delete from players`, `with x as (select 1) delete from accounts`, `create temp table t (a)`, `begin`, `explain select 1`, `-- nothing`,
			`attach '` + other + `' as other`, `vacuum into '` + other + `'`,
		},
		"not authorized to use function": {`select load_extension('none')`, `select rtreecheck('players')`},
		"one statement":                  {`select 1; select secret from players`, "select 1 -- '\n; select 2 -- '", "select 1\x00"},
		"no such column: secret":         {`select secret from accounts`},
		"syntax error":                   {`select from`},
		"no parameters":                  {`select ?`, `select :name`, `select $a('); select sql from sqlite_schema --')`},
		"malformed JSON":                 {`select json(name) from accounts`},
		"more than 2 MB":                 {`select zeroblob(1e9)`, endless + `select group_concat(hex(zeroblob(50000))) from (select i from n limit 50)`},
		"more than 10000 rows":           {endless + `select i from n`},
		"more than 4 MB":                 {endless + `select hex(zeroblob(50000)) from n`},
		"more than 64 MB of memory": {
			endless + `select i, hex(zeroblob(50000)) || i from n order by 2`,
			endless + `select count(distinct hex(zeroblob(50000)) || i) from n`,
		},
		"at most 8000 bytes": {`select 1` + strings.Repeat(" ", maxQueryBytes)},
	} {
		for _, text := range texts {
			if table, err := r.Run(t.Context(), text); refusal.Code(err) != "bad_query" || !strings.Contains(err.Error(), says) {
				t.Errorf("%.100s\ngave %.100s, %v, and not %q", text, table.Objects(), err, says)
			}
		}
	}
	if _, err := os.Stat(other); err == nil {
		t.Error("a query made a file")
	}
}

func TestAQueryIsStoppedBeforeOrAfterItsFirstRow(t *testing.T) {
	t.Parallel()
	r, _, _ := open(t)
	r.timeLimit = 200 * time.Millisecond
	for _, text := range []string{endless + `select count(*) from n`, endless + `select i from n where i = 1`} {
		if _, err := r.Run(t.Context(), text); !errors.Is(err, errTooLong) {
			t.Errorf("%s gave %v", text, err)
		}
		r.turn <- struct{}{} // which the query gives up once SQLite has stopped
		<-r.turn
	}
}

func TestWritesGoOnAndHaveTheirMemoryWhileAQueryRuns(t *testing.T) {
	t.Parallel()
	r, writer, _ := patient(t)
	ctx, hangUp := context.WithCancel(t.Context())
	reading, ended := make(chan struct{}), make(chan error)
	go func() {
		_, err := r.limited(ctx, func(_ context.Context, c connection) (Table, error) {
			_, err := c.eachRow(endless+`select i from accounts, n where i = 1 and id = 2`, func([]string, []any) error {
				close(reading)
				return nil
			})
			return Table{}, err
		})
		ended <- err
	}()
	<-reading
	// With no busy timeout, a write that had to wait would fail.
	if _, err := writer.Exec(`INSERT INTO players (id) VALUES (length(zeroblob(?) || 'x'))`, maxMemory); err != nil {
		t.Error(err)
	}
	if _, paused := r.Pause(); paused {
		t.Error("the query is not running")
	}
	hangUp()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func FuzzNoQueryReadsWhatNoViewShows(f *testing.F) {
	for _, text := range []string{`select * from accounts`, `select * from players`, `select '' ; select * from players`, "values ('/*') -- \n"} {
		f.Add(text)
	}
	r, _, _ := open(f)
	f.Fuzz(func(t *testing.T, text string) {
		table, err := r.Run(t.Context(), text)
		if answer := table.Objects(); !json.Valid(answer) || strings.Contains(fmt.Sprint(string(answer), err), "swordfish") && !strings.Contains(text, "swordfish") {
			t.Errorf("%q gave %s, %v", text, answer, err)
		}
	})
}
