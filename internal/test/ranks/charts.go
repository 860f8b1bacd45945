package ranks

import (
	"database/sql"
	"testing"
)

// FillCharts gives every account a long past in tanks, with every other as its rival.
func FillCharts(t testing.TB, db *sql.DB) {
	t.Helper()
	_, err := db.Exec(`
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100)
		INSERT INTO chart_points SELECT id, 'tanks', series, 1790000000 + i * 86400, 1, base + (i + i * i % 23 + i % 31) / slope
		FROM players, n, (SELECT 'rating' AS series, 1000 AS base, 1 AS slope UNION SELECT 'accuracy', 10, 3);
		REPLACE INTO weapon_totals SELECT id, 'tanks', column1, column2, column3 FROM players, (VALUES ('shell', 12345, 2100), ('scatter shot', 3210, 40), ('mine', 980, 0));
		REPLACE INTO rivalries SELECT a.id, 'tanks', b.id, 1, 100 + b.id % 97, 100 + a.id % 89, 12, 1234, 1111, 0 FROM players a, players b WHERE a.id <> b.id`)
	if err != nil {
		t.Fatal(err)
	}
}
