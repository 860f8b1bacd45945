package store

import (
	"fmt"
	"testing"
)

func TestANameThatLooksLikeAnotherIsRefused(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, name := range []string{"bob", "Bill", "apex", "tom", "カード"} {
		f.person(name)
	}
	for _, name := range []string{"bоb", "ВОВ", "b0b", "BiII", "арех", "torn", "力ード"} {
		_, err := f.Register(t.Context(), name, false, browser)
		expectError(t, err, ErrNameTaken, "looks too much like")
		expectError(t, f.CheckFree(t.Context(), name), ErrNameTaken, "looks too much like")
	}
	for _, name := range []string{"Боб", "Иван", "Ира", "Νίκος", "李小龙", "李小龍", "محمد", "שרה", "राहुल", "민수", "José", "Jose", "bobby", "bob2"} {
		f.person(name)
	}
}

func TestEarlierLookalikesStayAndAreGuarded(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	_, err := f.admin.Exec(`INSERT INTO players (name, name_key, joined, last_seen) VALUES ('bob', 'bob', 0, 0), ('bоb', 'bоb', 0, 0)`)
	check(t, err)
	check(t, f.Close())
	f = openFixture(t, f.dir)
	f.settle()
	expectError(t, f.CheckFree(t.Context(), "b0b"), ErrNameTaken, "looks too much like")
	check(t, f.RenameAndHold(t.Context(), 2, "Bоb"))
	f.expect(`SELECT name FROM players ORDER BY id`, "bob", "Bоb")
}

func TestANameThatWasGivenUpIsHeldForADay(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ada, eve := f.person("ada"), f.person("eve")
	check(t, f.RenameAndHold(t.Context(), ada.ID, "ava"))
	expectError(t, f.RenameAndHold(t.Context(), eve.ID, "Аda"), ErrNameTaken, "until a moment ago")
	check(t, f.RenameAndHold(t.Context(), ada.ID, "ada"))
	_, err := f.admin.Exec(`UPDATE name_looks SET until = until - 86400`)
	check(t, err)
	check(t, f.Rename(t.Context(), eve.ID, "ava"))
	check(t, f.CheckFree(t.Context(), "eve"))

	for i := range 30 {
		check(t, f.RenameAndHold(t.Context(), ada.ID, fmt.Sprint("hoard", i)))
	}
	f.expect(`SELECT count(*) BETWEEN 2 AND 8 FROM name_looks JOIN players ON id = player WHERE name = 'hoard29'`, "1")
	expectError(t, f.CheckFree(t.Context(), "hoard28"), ErrNameTaken, "until a moment ago")
}
