package store

import (
	"fmt"
	"strings"
	"testing"
)

func (f *fixture) follow(who, whom Party) bool {
	stored, err := f.SetFollowed(f.t.Context(), who.ID, whom.ID, true)
	check(f.t, err)
	return stored
}

func TestFollowingHasALimitThatAMergeKeeps(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ada, twin, bob, cy := f.person("ada"), f.person("twin"), f.person("bob"), f.person("cy")
	_, err := f.admin.Exec(`
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1 - 1)
		INSERT INTO players (id, name, name_key, joined, last_seen) SELECT i, 'p' || i, 'p' || i, 0, 0 FROM n;
		INSERT INTO follows SELECT ?2, id FROM players WHERE id < ?1`, MaxFollowed, ada.ID)
	check(t, err)
	if last, again, tooMany := f.follow(ada, twin), f.follow(ada, twin), f.follow(ada, bob); !last || !again || tooMany {
		t.Errorf("stored: the last %v, the last again %v, one more %v", last, again, tooMany)
	}
	f.impose(Sanction{Player: 1})
	if !f.follow(ada, cy) {
		t.Error("a banned account kept its place")
	}
	f.expect(`SELECT count(*), sum(other = 1) FROM follows`, fmt.Sprintf("%d|0", MaxFollowed))
	for _, pair := range [][2]Party{{twin, ada}, {twin, bob}, {twin, cy}, {bob, twin}} {
		f.follow(pair[0], pair[1])
	}
	check(t, f.Merge(t.Context(), twin.ID, ada.ID))
	f.expect(`SELECT name, count(*), sum(player = other) FROM follows JOIN players ON id = player GROUP BY name ORDER BY name`, fmt.Sprintf("ada|%d|0", MaxFollowed), "bob|1|0")
}

func TestTheBannedAndTheDeletedAreNotFollowed(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ada, bob, cy, dee := f.person("ada"), f.person("bob"), f.person("cy"), f.person("dee")
	for _, other := range []Party{bob, cy, dee} {
		f.follow(ada, other)
	}
	f.impose(Sanction{Player: bob.ID})
	check(t, f.Delete(t.Context(), cy.ID))
	if names, err := f.Following(t.Context(), ada.ID); fmt.Sprint(names) != "[dee]" {
		t.Errorf("ada follows %v, %v", names, err)
	}
	exported, err := f.Export(t.Context(), ada.ID)
	check(t, err)
	if !strings.Contains(string(exported), `"following":["bob","dee"]`) {
		t.Errorf("the export is %s", exported)
	}
	check(t, f.Delete(t.Context(), ada.ID))
	f.expect(`SELECT count(*) FROM follows`, "0")
}
